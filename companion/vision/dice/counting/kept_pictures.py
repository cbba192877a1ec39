"""Keeps pictures and short clips of throws that went wrong, for a bug report. They stay in the data folder."""

import contextlib
import io
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

# Of each kind of file.
MOST_KEPT = {".jpg": 50, ".mjpeg": 10}


class KeptPictures:
    def __init__(self, folder: Path, most: Mapping[str, int] = MOST_KEPT) -> None:
        self._folder, self._most = folder, most

    def keep(self, data: bytes, name: str) -> None:
        """Named by a count and not by the time, as a Pi's clock jumps."""
        with contextlib.suppress(OSError):  # a full disk must not stop the race
            self._folder.mkdir(exist_ok=True)
            kept, kind = self.kept(), Path(name).suffix
            number = int(kept[-1].name[:8]) + 1 if kept else 1
            new = self._folder / f"{number:08}_{name}"
            try:
                new.write_bytes(data)
            except OSError:
                new.unlink()  # or empty files would push out the good ones
                raise
            for oldest in [path for path in kept if path.suffix == kind][: 1 - self._most[kind]]:
                oldest.unlink()

    def kept(self) -> list[Path]:
        return sorted(self._folder.glob(f"{'[0-9]' * 8}_*"))

    def as_zip(self, set_up: Iterable[Path] = ()) -> bytes:
        """With the pictures of the camera's set-up, from which `read-dice --taught` learns the same."""
        data = io.BytesIO()
        files = [*((path, path.name) for path in self.kept()), *((path, f"set-up/{path.name}") for path in set_up)]
        with zipfile.ZipFile(data, "w", strict_timestamps=False) as archive:
            for path, name in files:
                with contextlib.suppress(FileNotFoundError):  # made way for a newer one just now
                    archive.write(path, name)
        return data.getvalue()
