"""Where sound is kept."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Places:
    piper: Path
    voices: Path
    recordings: Path
    clips: Path

    @classmethod
    def of(cls, folder: Path, voices: str | None = None, *, scratch: Path | None = None) -> "Places":
        """In a data folder. With `scratch`, as in a demo, clips go there and the folder is only read."""
        own = Path(voices).expanduser() if voices else folder / "voices"
        return cls(folder / "piper", own, folder / "sounds", (scratch or folder) / "clips")
