"""The focus of a Pi camera: left to search until dice have been read, and then fixed."""

import re
from contextlib import suppress
from pathlib import Path

from companion.storage.data_folder import write_durably

_POSITION = re.compile(rb"^LensPosition=([0-9.]+)$", re.MULTILINE)
_MOST_DIOPTRES = 100


class Lens:
    """A searching lens starts a scan just as the dice settle. Positions are in dioptres, and None is to search."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._reported: float | None = None
        self.fixed: float | None = None
        self._before: float | None = None
        with suppress(OSError, ValueError):
            self.fixed = position if 0 <= (position := float(path.read_text())) <= _MOST_DIOPTRES else None

    @property
    def options(self) -> list[str]:
        """For rpicam-vid, which passes over them for a lens that cannot focus."""
        if self.fixed is None:
            return ["--metadata", "/dev/stderr", "--metadata-format", "txt"]
        return ["--lens-position", f"{self.fixed:g}"]

    def hear(self, log: bytes) -> None:
        """Its last line may be cut short."""
        with suppress(IndexError, ValueError):
            self._reported = float(_POSITION.findall(log.rpartition(b"\n")[0])[-1])

    def fix(self, *, for_good: bool) -> None:
        """Where it is now. Only set-up says that the camera will stay where it is after tonight."""
        self.fixed = self._reported if self.fixed is None else self.fixed
        self._before = None
        if for_good and self.fixed is not None:
            with suppress(OSError):
                write_durably(self._path, f"{self.fixed:g}\n".encode())

    def search(self) -> None:
        """For a set-up, which ends with `fix` or with `go_back`."""
        self._before = self._before if self.fixed is None else self.fixed
        self.fixed = self._reported = None

    def go_back(self) -> None:
        """To where it was before a set-up that has come to nothing."""
        self.fixed, self._before = self._before, None

    def forget(self) -> None:
        self.fixed = self._reported = self._before = None
        with suppress(OSError):
            self._path.unlink()
