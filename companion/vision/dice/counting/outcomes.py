"""What the table made of the camera's throws: which it let stand, answered or overruled, and which it had to key."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

from companion.games.commands import Throw
from companion.games.interface import GameDice
from companion.games.moments import Kind
from companion.table.snapshot import Snapshot
from companion.vision.dice.reading import Die

# A throw counts as confirmed when so many more have followed it. It is forgotten after the second number.
_CONFIRMED_AFTER, _REMEMBERED = 3, 100
# Seconds for which the camera may yet report a throw that a quick finger has keyed.
_CAMERA_LATE = 1.5


@dataclass(frozen=True)
class Report:
    """`throw` is None if it was asked about. The marked die is first, if `sorted`."""

    at: float
    dice: tuple[Die, ...]
    sorted: bool
    throw: Throw | None
    jpeg: bytes


@dataclass(frozen=True)
class Outcome:
    """`truth` is what the table says was thrown. A missed throw has no report."""

    kind: Literal["confirmed", "answered", "corrected", "taken-back", "missed"]
    at: float
    report: Report | None = None
    truth: Throw | None = None


class Outcomes:
    def __init__(self, snapshot: Snapshot) -> None:
        self._reports: dict[int, Report] = {}  # by their rolls' ids
        self._confirmed: set[int] = set()
        self._keyed: dict[int, float] = {}
        self._seq, self._race = snapshot.seq, (snapshot.play.number, snapshot.state.number)

    def reported(self, roll_id: int, report: Report | None) -> None:
        """With None, the camera saw a throw that had been keyed already."""
        self._keyed.pop(roll_id, None)
        if report:
            self._reports = dict(list((self._reports | {roll_id: report}).items())[-_REMEMBERED:])

    def follow(self, snapshot: Snapshot, now: float) -> list[Outcome]:
        late = [roll_id for roll_id, at in self._keyed.items() if now - at > _CAMERA_LATE]
        found = [Outcome("missed", self._keyed.pop(roll_id)) for roll_id in late]
        if snapshot.seq != self._seq:
            found += self._changes(snapshot, now)
            self._seq = snapshot.seq
        return found

    def _changes(self, snapshot: Snapshot, now: float) -> Iterator[Outcome]:
        if self._race != (race := (snapshot.play.number, snapshot.state.number)):
            self._race, self._reports, self._confirmed = race, {}, set()
        for news in snapshot.recent:
            thrown = any(moment.kind in (Kind.ROLL, Kind.INSERTED) for moment in news.moments)
            if thrown and news.seq > self._seq and news.seq not in self._reports and snapshot.camera_plays:
                self._keyed[news.seq] = now
        for roll_id, report in list(self._reports.items()):
            place = snapshot.play.place_of(roll_id)
            truth = snapshot.state.thrown(place) if place else None
            if report.throw and truth and truth.repeats(report.throw):
                if place and place <= snapshot.state.throws - _CONFIRMED_AFTER and roll_id not in self._confirmed:
                    self._confirmed.add(roll_id)
                    yield Outcome("confirmed", report.at, report, truth)
            elif truth or not place:
                del self._reports[roll_id]
                if report.throw:
                    yield Outcome("corrected" if truth else "taken-back", report.at, report, truth)
                elif truth:
                    yield Outcome("answered", report.at, report, truth)


def true_faces(report: Report, truth: Throw, dice: GameDice[Any]) -> list[tuple[Die, int]]:
    """Each die whose face the table's word settles. A total does so only if one way of mending the reading is least."""
    if len(report.dice) != len(dice.faces) or not report.sorted:
        return []

    def fits(faces: tuple[int, ...]) -> bool:
        return dice.throw.showing(faces).repeats(truth)

    def cost(faces: tuple[int, ...]) -> int:
        return sum(1 if die.doubt else 3 for die, face in zip(report.dice, faces, strict=True) if die.face != face)

    ways = sorted(filter(fits, product(*map(set, dice.faces))), key=cost)
    if not ways or (len(ways) > 1 and cost(ways[0]) == cost(ways[1])):
        return []
    best = ways[0]

    def settled(at: int) -> bool:
        return not any(fits((*best[:at], face, *best[at + 1 :])) for face in dice.faces[at] if face != best[at])

    return [(die, best[at]) for at, die in enumerate(report.dice) if settled(at) and die.doubt in (None, "face")]
