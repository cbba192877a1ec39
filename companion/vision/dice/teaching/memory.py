"""Where the camera keeps what it has learnt for each game, with the pictures that it was shown."""

import logging
import math
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.errors import N_, Refused
from companion.storage.data_folder import write_durably
from companion.vision.dice.pictures import as_jpeg
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.knowledge_file import Area, as_bytes, from_bytes
from companion.vision.dice.teaching.teaching import Showing

log = logging.getLogger(__name__)

_FILE = "learnt.npz"


class Memory:
    """One game's. `knowledge` is for the `area` of the camera's picture that is watched now."""

    def __init__(self, folder: Path, area: Area) -> None:
        self.folder, self._area = folder, area
        self.knowledge: Knowledge | None = None
        self.damaged = False
        try:
            knowledge, then = from_bytes((folder / _FILE).read_bytes())
            self.knowledge = knowledge if then == area else knowledge.enlarged(math.sqrt(_size(then) / _size(area)))
        except FileNotFoundError:
            pass
        except (OSError, ValueError):
            self.damaged = True
        self._saved = self.knowledge

    def taught(self, knowledge: Knowledge, showings: Sequence[Showing]) -> None:
        """Raises OSError if it cannot be kept. It is then still used until the next start."""
        self.knowledge, self.damaged = knowledge, False
        self.folder.mkdir(parents=True, exist_ok=True)
        self._write(knowledge)
        with suppress(OSError):  # the pictures are only for a bug report
            (labels := self.folder / "labels.csv").unlink(missing_ok=True)
            rows = ["file,faces"]
            for number, showing in enumerate(showings):
                (self.folder / f"{number}.jpg").write_bytes(as_jpeg(showing.picture, 1280, quality=92))
                rows.append(f"{number}.jpg,{' '.join(map(str, showing.faces))}")
            labels.write_text("\n".join(rows) + "\n")

    def save(self) -> None:
        """What has been learnt in play."""
        if self.knowledge and self.knowledge is not self._saved:
            try:
                self._write(self.knowledge)
            except OSError as error:
                self._saved = self.knowledge
                log.warning("Cannot keep what the camera has learnt: %s", error)

    def forget(self) -> None:
        self.knowledge, self.damaged = None, False
        shutil.rmtree(self.folder, ignore_errors=True)
        if (self.folder / _FILE).exists():
            raise Refused(N_("The disk cannot be written to, so the camera forgets this only until the next start."))

    def _write(self, knowledge: Knowledge) -> None:
        write_durably(self.folder / _FILE, as_bytes(knowledge, self._area))
        self._saved = knowledge


def _size(area: Area) -> float:
    left, top, right, bottom = area
    return (right - left) * (bottom - top)
