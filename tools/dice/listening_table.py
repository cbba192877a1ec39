"""Shows rendered frames to the daemon's own camera code, and notes what that tells the table."""

import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from companion.devices.camera.lens import Lens
from companion.devices.camera.phone_watch import PhoneWatch
from companion.devices.camera.sent_frames import SentFrame, SentFrames
from companion.storage.journal import Journal
from companion.table.recent_throws import CAMERA
from companion.table.table import Table, fresh_id
from companion.table.throws import Ruling, Sighting, doubt_of
from companion.vision.dice.counting.kept_pictures import KeptPictures
from companion.vision.dice.counting.throw_reporter import ThrowReporter
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.memory import Memory
from tools.dice.footage import Frame

# Seconds to decode a camera's JPEG, which the daemon spends on each frame that it takes.
_DECODING = 0.0012


class Told(NamedTuple):
    """Where the game has a marked die, its face is first. Else they are sorted."""

    seconds: float
    faces: tuple[int, ...]
    sure: bool
    partial: bool


class ListeningTable(Table):
    """It answers no question, so no face is learnt after set-up."""

    def __init__(self, folder: Path, game: str, knowledge: Knowledge | None) -> None:
        self.now, self.told = 0.0, list[Told]()
        super().__init__(Journal(folder / "journal"), lambda: self.now)
        self.submit({"id": fresh_id(), "type": "new-game", "game": game}, "page")
        if knowledge:
            Memory(folder / game, (0, 0, 1, 1)).taught(knowledge, [])
        self.reporter = ThrowReporter(
            self, folder, KeptPictures(folder / "kept"), Lens(folder / "focus"), lambda _: None
        )

    def see(self, sighting: Sighting, source: str = CAMERA) -> Ruling:
        follows_doubt, marked = bool(self.told) and not self.told[-1].sure, self.snapshot.game.dice.marked
        doubt = doubt_of(sighting.doubt, partial=sighting.partial, follows_doubt=follows_doubt)
        faces = sighting.faces if marked else tuple(sorted(sighting.faces))
        sure = not doubt and (sighting.marked_first or not marked)
        self.told.append(Told(sighting.taken or self.now, faces, sure, sighting.partial))
        return super().see(sighting, source)

    def watch_a_camera(self, frames: Iterable[Frame], slower: float = 0) -> None:
        """A machine that is `slower` times slower than this one drops the frames that come while it is busy."""
        free = 0.0
        for picture, self.now in frames:
            if self.now + 1 / 30 > free and self.reporter.wants(self.now):
                started = time.process_time()
                self.reporter.look(picture, self.now)
                free = max(free, self.now) + (time.process_time() - started + _DECODING) * slower

    def watch_a_phone(self, arrivals: Iterable[tuple[float, SentFrame]]) -> None:
        sent = SentFrames(self.clock)
        watch = PhoneWatch(self, sent, self.reporter, lambda _: None)
        for self.now, frame in arrivals:
            sent.put(frame)
            watch.step(0)


@contextmanager
def listening_table(game: str, knowledge: Knowledge | None) -> Iterator[ListeningTable]:
    with tempfile.TemporaryDirectory() as folder, closing(ListeningTable(Path(folder), game, knowledge)) as table:
        yield table
