"""Keeps pictures of doubtful and corrected throws for a bug report. They stay in the data folder."""

import contextlib
import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import astuple

from companion.games.commands import Throw
from companion.games.moments import Kind
from companion.table.snapshot import Snapshot

MAX_KEPT = 50


@dataclass(frozen=True)
class Shot:
    jpeg: bytes
    faces: tuple[int, ...]


class KeptPictures:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._counted: dict[int, tuple[Shot, Throw]] = {}  # this race's sure throws, by their rolls' ids
        self._seq = 0

    def counted(self, roll_id: int, shot: Shot, throw: Throw) -> None:
        self._counted[roll_id] = shot, throw

    def follow(self, snapshot: Snapshot) -> None:
        """Keeps the picture of any camera throw that the table has since overruled."""
        kinds = {moment.kind for news in snapshot.recent if news.seq > self._seq for moment in news.moments}
        self._seq = snapshot.seq
        if kinds & {Kind.CORRECTED, Kind.STRUCK, Kind.UNDO}:
            for roll_id, (shot, read) in list(self._counted.items()):
                place = snapshot.play.place_of(roll_id)
                now = snapshot.state.thrown(place) if place else None
                if not (now and now.repeats(read)):
                    self.keep(shot, f"corrected-to-{astuple(now)[0]}" if now else "taken-back")
                    del self._counted[roll_id]
        if Kind.LINE_UP in kinds:
            self._counted = {}

    def keep(self, shot: Shot, why: str) -> None:
        """Named by a count and not by the time, as a Pi's clock jumps."""
        with contextlib.suppress(OSError):  # a full disk must not stop the race
            self._folder.mkdir(exist_ok=True)
            kept = self.kept()
            for oldest in kept[: max(0, len(kept) + 1 - MAX_KEPT)]:
                oldest.unlink()
            number = int(kept[-1].name[:8]) + 1 if kept else 1
            faces = "-".join(map(str, shot.faces[:10]))
            (self._folder / f"{number:08}_read-{faces}_{why}.jpg").write_bytes(shot.jpeg)

    def kept(self) -> list[Path]:
        return sorted(self._folder.glob(f"{'[0-9]' * 8}_*.jpg"))

    def as_zip(self) -> bytes:
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", strict_timestamps=False) as archive:
            for path in self.kept():
                with contextlib.suppress(FileNotFoundError):  # made way for a newer one just now
                    archive.write(path, path.name)
        return data.getvalue()
