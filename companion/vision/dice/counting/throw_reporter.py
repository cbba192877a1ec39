"""Watches the tray in each frame, tells the table of each throw, and learns from what the table makes of it."""

import contextlib
import math
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

import msgspec
from msgspec.structs import astuple

from companion.errors import N_, Message, Refused
from companion.table.commands import Choose
from companion.table.preferences import Tray
from companion.table.recent_throws import CAMERA
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.table.throws import Sighting, Verdict
from companion.vision.dice.advice import advise
from companion.vision.dice.counting.kept_pictures import KeptPictures
from companion.vision.dice.counting.outcomes import Outcome, Outcomes, Report, true_faces
from companion.vision.dice.counting.recorder import Recorder
from companion.vision.dice.finding.marked_die import learn_look, marked_first, numeral_faces
from companion.vision.dice.finding.reader import Reader
from companion.vision.dice.pictures import Picture, as_jpeg
from companion.vision.dice.reading import DiceAtRest, Die, Expected, Reading
from companion.vision.dice.teaching import set_up
from companion.vision.dice.teaching.changes import Changes
from companion.vision.dice.teaching.memory import Memory
from companion.vision.dice.teaching.taught_reader import TaughtReader
from companion.vision.dice.teaching.teacher import Teacher
from companion.vision.dice.watching.throws import ReadsDice, ThrowWatcher
from companion.vision.dice.watching.tray_states import EMPTY, TAKEN

_PREVIEW_SIDE = 640
_KEPT_SIDE = 1280
# Seconds of a clip before a throw is reported or keyed, and after.
_BEFORE, _BEFORE_KEYED, _AFTER = 3.0, 6.0, 1.0
SLOW = Message(N_("The camera cannot keep up. Let the dice lie until they are called."))
_DAMAGED = Message(N_("What the camera had learnt cannot be read. Teach it again."))


@dataclass(frozen=True)
class Seen:
    picture: Picture
    tray: Picture
    corner: tuple[int, int]
    reading: Reading


class _Eyes:
    """All that is one game's, for one marked area of the picture."""

    def __init__(self, reader: Reader, snapshot: Snapshot, folder: Path) -> None:
        self.view = snapshot.game.name, snapshot.preferences.tray
        self.memory, self.changes = Memory(folder / snapshot.game.name, astuple(self.view[1])), Changes()
        self._reader, self._dice = reader, len(snapshot.game.dice.faces)
        self._taught: TaughtReader | None = None
        self.numerals: tuple[int, ...] = ()
        self.start_over()

    def read(self, picture: Picture, expected: Expected) -> Reading:
        return self._as_taught().read(picture, replace(expected, numerals=self.numerals))

    def glance(self, picture: Picture, expected: Expected) -> Reading:
        return self._as_taught().glance(picture, expected)

    def _as_taught(self) -> ReadsDice:
        if not (knowledge := self.memory.knowledge):
            return self._reader
        if not self._taught or self._taught.knowledge is not knowledge:
            self._taught = TaughtReader(self._reader, knowledge)
        return self._taught

    def start_over(self) -> None:
        """Whatever lies in the tray now is no throw."""
        self.watcher = ThrowWatcher(self, dice=self._dice)


class Focus(Protocol):
    """The camera's lens, which is held still once dice have been read."""

    def search(self) -> None: ...
    def fix(self, *, for_good: bool) -> None: ...
    def go_back(self) -> None: ...
    def forget(self) -> None: ...


class ThrowReporter:
    """The camera's thread calls `look`. The other methods are for any thread."""

    def __init__(
        self, table: Table, folder: Path, kept: KeptPictures, lens: Focus, say: Callable[[Message], None]
    ) -> None:
        self._table, self._reader, self._folder, self._kept, self._lens = table, Reader(), folder, kept, lens
        self._say, self._lock = say, threading.RLock()
        self._eyes, self._outcomes = _Eyes(self._reader, table.snapshot, folder), Outcomes(table.snapshot)
        self._recorder, self._said = Recorder(), set[str]()
        self.teacher: Teacher | None = None  # of the latest set-up
        self._stage, self._focusing = _stage(table.snapshot), False
        self.seen: Seen | None = None
        self._throws: deque[dict[str, Any]] = deque(maxlen=12)

    @property
    def teaching(self) -> Teacher | None:
        return teacher if (teacher := self.teacher) and not teacher.over else None

    @property
    def trouble(self) -> Message | None:
        eyes = self._eyes
        if eyes.watcher.lagging and not self.teaching:
            return SLOW
        return _DAMAGED if eyes.memory.damaged else set_up.OTHER_DICE if eyes.changes.other_dice else None

    def wants(self, at: float) -> bool:
        """Whether a frame of this time is worth decoding."""
        return self._eyes.watcher.wants(at)

    def look(self, picture: Picture, at: float, taken: float | None = None) -> None:
        """`taken` is the time on the table's clock, for a frame that may have been held up."""
        with self._lock:
            snapshot = self._table.snapshot
            eyes, (tray, corner) = self._eyes_for(snapshot), _crop(picture, snapshot.preferences.tray)
            self._give_way(snapshot)
            if teacher := self.teaching:
                teacher.look(tray, at)
                self.seen = Seen(picture, tray, corner, Reading(()))
                if teacher.learnt:
                    self._lens.fix(for_good=True)
                    eyes.changes, self._said, self._focusing = Changes(), set(), False
                return
            if self._focusing:
                self._lens.go_back()
                self._focusing = False
            for outcome in self._outcomes.follow(snapshot, at):
                self._follow(outcome, snapshot)
            eyes.numerals = numeral_faces(snapshot.game.dice, snapshot.preferences.marked_die)
            throw = eyes.watcher.feed(tray, at)
            self.seen = Seen(picture, tray, corner, eyes.watcher.reading)
            if throw:
                self._tell(throw, tray if throw.picture is None else throw.picture, at, taken)
            elif eyes.watcher.state in (TAKEN, EMPTY):
                self._table.dice_taken()
            if (snapshot.status == "running" and snapshot.camera_plays) or snapshot.practice:
                self._recorder.take(tray, at, moving=eyes.watcher.moving)
                self.mention(self.trouble)
            else:
                eyes.memory.save()  # a slow card would hold up a race

    def mention(self, news: Message | None) -> None:
        """Once, until the next set-up."""
        if news and news.template not in self._said:
            self._said.add(news.template)
            self._say(news)

    def lose_sight(self) -> None:
        """The frames have stopped."""
        with self._lock:
            self._eyes.start_over()
            self._eyes.memory.save()
            self.seen = None

    def teach(self) -> None:
        with self._lock:
            snapshot = self._table.snapshot
            eyes = self._eyes_for(snapshot)
            self.teacher = Teacher(self._reader, snapshot.game.dice, eyes.memory, self._say)
            eyes.start_over()
            self._lens.search()
            self._stage, self._focusing = _stage(snapshot), True

    def forget(self) -> None:
        """All that was learnt for this game."""
        with self._lock:
            eyes = self._eyes_for(self._table.snapshot)
            if teacher := self.teaching:
                teacher.cancel()
            eyes.changes, self.teacher = Changes(), None
            self._lens.forget()
            eyes.memory.forget()

    def preview(self) -> dict[str, Any]:
        """For the set-up page."""
        if (seen := self.seen) is None:
            return {}
        jpeg = as_jpeg(seen.picture, _PREVIEW_SIDE, quality=70)
        return self.findings() | {"jpeg": jpeg, "advice": advise(seen.tray, seen.reading)}

    def findings(self) -> dict[str, Any]:
        """Places are fractions of the picture's width and height."""
        if (seen := self.seen) is None:
            return {}
        (height, width), (rows, columns), (left, top) = seen.picture.shape[:2], seen.tray.shape[:2], seen.corner
        knowledge = self._eyes.memory.knowledge
        floor = knowledge.bare.outline if knowledge and knowledge.bare else []

        def placed(die: Die) -> dict[str, object]:
            x, y, size = map(float, (left + die.x, top + die.y, die.size))  # NumPy's own would be sent as whole numbers
            return {"x": x / width, "y": y / height, "size": size / width}

        return {
            "dice": [placed(die) | {"face": die.face, "doubt": die.doubt} for die in seen.reading.dice],
            "floor": [((left + x * columns) / width, (top + y * rows) / height) for x, y in floor],
            "taught": bool(knowledge),
            "throws": list(self._throws),
        }

    def learn_marked_die(self) -> None:
        snapshot = self._table.snapshot
        look = learn_look(self.seen.reading, snapshot.game.dice.faces[0]) if self.seen else None
        if look is None:
            raise Refused(N_("Put that die alone in the tray, and try again."))
        self._table.give(Choose(msgspec.structs.replace(snapshot.preferences, marked_die=look)), CAMERA)

    def _eyes_for(self, snapshot: Snapshot) -> _Eyes:
        if self._eyes.view != (snapshot.game.name, snapshot.preferences.tray):
            self._eyes.memory.save()
            if teacher := self.teaching:
                teacher.cancel()
            # An old verdict would seem to be about these dice.
            self._eyes, self.teacher, self._said = _Eyes(self._reader, snapshot, self._folder), teacher, set()
            self._stage = _stage(snapshot)
        return self._eyes

    def _give_way(self, snapshot: Snapshot) -> None:
        """Real play ends a set-up, during which no throw counts, and clears away the verdict of one that is over."""
        before, self._stage = self._stage, _stage(snapshot)
        if before != self._stage and snapshot.status != "waiting" and not snapshot.rolling:
            if teacher := self.teaching:
                teacher.cancel()
            self.teacher = teacher

    def _tell(self, rest: DiceAtRest, tray: Picture, at: float, taken: float | None) -> None:
        snapshot = self._table.snapshot
        dice, look = snapshot.game.dice, snapshot.preferences.marked_die
        pair = marked_first(rest.dice, dice.faces[0], look) if dice.marked else None
        faces = tuple(die.face for die in pair or rest.dice)
        self._throws.append({"faces": faces, "doubt": rest.doubt, "marked": faces[0] if pair else None})
        with contextlib.suppress(Refused):  # the race has all the throws that it can hold
            ruling = self._table.see(Sighting(faces, rest.doubt, pair is not None, rest.partial, taken))
            counted, jpeg = ruling.verdict is Verdict.COUNTED, as_jpeg(tray, _KEPT_SIDE, quality=90)
            throw = dice.throw.showing(faces) if counted else None
            report = Report(at, pair or rest.dice, bool(pair or not dice.marked), throw, jpeg)
            if ruling.verdict is Verdict.ASKED or (rest.doubt and snapshot.practice):
                self._kept.keep(jpeg, _name(report, rest.doubt or "asked", ".jpg"))
            if ruling.roll_id:
                self._outcomes.reported(ruling.roll_id, None if ruling.verdict is Verdict.ECHO else report)
        if rest.sure:
            self._lens.fix(for_good=False)
        self._notice(rest, tray)

    def _notice(self, rest: DiceAtRest, tray: Picture) -> None:
        memory = self._eyes.memory
        if memory.knowledge:
            notice, bare = self._eyes.changes.follow(rest, tray, memory.knowledge.bare)
            memory.knowledge = replace(memory.knowledge, bare=bare) if bare else memory.knowledge
            self.mention(notice)
            if notice is set_up.MOVED:
                self._lens.forget()

    def _follow(self, outcome: Outcome, snapshot: Snapshot) -> None:
        report, memory = outcome.report, self._eyes.memory
        if outcome.kind in ("corrected", "taken-back", "missed"):
            why = f"corrected-to-{astuple(outcome.truth)[0]}" if outcome.truth else outcome.kind
            if report:
                self._kept.keep(report.jpeg, _name(report, why, ".jpg"))
            if clip := self._recorder.clip(outcome.at - (_BEFORE if report else _BEFORE_KEYED), outcome.at + _AFTER):
                self._kept.keep(clip, _name(report, why, ".mjpeg"))
        settled = true_faces(report, outcome.truth, snapshot.game.dice) if report and outcome.truth else ()
        overruled = set[int]()  # the two dice of one wrong answer must not bear each other out
        for die, face in settled:
            if memory.knowledge and die.sample and not die.foreign and face not in overruled:
                contested, waiting = die.disputed or face != die.face, memory.knowledge.unconfirmed
                sample = replace(die.sample, face=face, misread=contested or die.sample.misread)
                memory.knowledge = memory.knowledge.learning(sample, contested=contested)
                if memory.knowledge.unconfirmed != waiting:
                    overruled.add(face)


def _stage(snapshot: Snapshot) -> tuple[int, int, str, int]:
    return snapshot.play.number, snapshot.state.number, snapshot.status, snapshot.state.throws


def _name(report: Report | None, why: str, suffix: str) -> str:
    faces = sorted(die.face for die in report.dice[:10]) if report else ()
    return f"read-{'-'.join(map(str, faces))}_{why}{suffix}" if report else f"{why}{suffix}"


def _crop(picture: Picture, tray: Tray) -> tuple[Picture, tuple[int, int]]:
    height, width = picture.shape[:2]
    left, top = int(tray.left * width), int(tray.top * height)
    return picture[top : math.ceil(tray.bottom * height), left : math.ceil(tray.right * width)], (left, top)
