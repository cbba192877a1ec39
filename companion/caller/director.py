"""Decides what the caller says next, and when to cut a line short. It is told the time and never asks."""

import math
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from companion.caller import common_calls
from companion.games.moments import Kind, Moment
from companion.games.speech import Call, Phrase, Wording
from companion.table.snapshot import Snapshot

# Seconds. A line may run this far past the next roll, and colour is cut when a call has waited CUT.
OVERRUN = 0.45
CUT = 0.8
# A total older than this would mislead more than it told. Only rolls keyed in a rush get so old.
STALE_TOTAL = 8.0
# A call that yields lets the totals go first for this long.
_YIELD = 3.0
_FIRST_PACE = 1.0

Duration = Callable[[tuple[Phrase, ...]], float]


@dataclass(frozen=True)
class Cue:
    """A moment that has yet to be called. Its words are chosen only when its turn comes, so they are true then."""

    moment: Moment
    at: float


@dataclass(frozen=True)
class Line:
    """One utterance: a required call if it has a cue, and colour otherwise."""

    phrases: tuple[Phrase, ...]
    cue: Cue | None = None
    urgent: bool = False
    bell: bool = False

    @property
    def shown(self) -> str:
        return " ".join(phrase.shown for phrase in self.phrases)

    @property
    def spoken(self) -> str:
        return " ".join(phrase.spoken for phrase in self.phrases)


@dataclass(frozen=True)
class Director:
    snapshot: Snapshot
    wording: Wording
    cues: tuple[Cue, ...] = ()
    roll_times: tuple[float, ...] = ()
    # Subjects raised and lines said in this race.
    spent: frozenset[Hashable] = frozenset()
    # How often each kind of remark has come up tonight, which turns its phrasings over.
    turns: Counter[str] = field(default_factory=Counter)
    remarked_at: float = -math.inf
    remarked_on: int = 0


def hear(director: Director, snapshot: Snapshot, wording: Wording) -> Director:
    news = [happening for happening in snapshot.recent if happening.seq > director.snapshot.seq]
    for happening in news:
        kinds = {moment.kind for moment in happening.moments}
        if Kind.LINE_UP in kinds:
            director = replace(director, cues=(), spent=frozenset(), roll_times=())
        if Kind.ROLL in kinds:
            director = replace(director, roll_times=(*director.roll_times[-5:], happening.at))
        # A crossing that was undone and made again is still called once.
        waiting = tuple(
            cue for cue in director.cues if cue.moment not in happening.moments or cue.moment.kind == Kind.UNDO
        )
        director = replace(director, cues=(*waiting, *(Cue(moment, happening.at) for moment in happening.moments)))
    director = replace(director, snapshot=snapshot, wording=wording)
    return replace(director, cues=tuple(cue for cue in director.cues if _call(director, cue)))


def next_line(director: Director, now: float, duration: Duration) -> tuple[Director, Line | None]:
    """What to say now that the voice is free."""
    cues = [cue for cue in director.cues if cue.moment.kind != Kind.ROLL or now - cue.at <= STALE_TOTAL]
    calls = [(cue, call) for cue in cues if (call := _call(director, cue))]
    if not calls:
        return _remark(replace(director, cues=()), now, duration)
    cue, call = min(calls, key=lambda entry: (not entry[1].urgent, entry[1].yields and now - entry[0].at < _YIELD))
    others = [entry for entry in calls if entry[0] is not cue]
    room = _room(director, now) - sum(duration(other.brief) for _, other in others)
    hurried = any(other.moment.kind == Kind.ROLL for other, _ in others)
    full = director.snapshot.preferences.commentary == "full" and not hurried and duration(call.full) <= room
    line = Line(call.full if full else call.brief, cue, call.urgent, call.bell)
    return replace(director, cues=tuple(other for other, _ in others)), line


def cut_at(director: Director, line: Line) -> float:
    """When the line being spoken must stop for what is waiting."""
    if not line.urgent and any((call := _call(director, cue)) and call.urgent for cue in director.cues):
        return -math.inf
    if line.cue and not _gives_way(line):
        # A result that a correction has overturned is not read to its end.
        return math.inf if _call(director, line.cue) or line.cue.moment.kind != Kind.FINISH else -math.inf
    return min((cue.at + CUT for cue in director.cues), default=math.inf)


def cut_short(director: Director, line: Line) -> Director:
    """A required call that was not heard to its end is said again."""
    return replace(director, cues=(line.cue, *director.cues)) if line.cue and not _gives_way(line) else director


def _gives_way(line: Line) -> bool:
    """Colour and announcements between races are dropped for news. Said again, they would be cut again, for ever."""
    return line.cue is None or line.cue.moment.kind == Kind.LINE_UP


def _call(director: Director, cue: Cue) -> Call | None:
    return common_calls.call(director.snapshot, cue.moment, director.wording)


def _room(director: Director, now: float) -> float:
    """Seconds until a line begun now would be in the way of the next total."""
    if director.snapshot.status != "running":
        return math.inf
    times = director.roll_times
    if not times:
        return _FIRST_PACE + OVERRUN
    gaps = [later - earlier for earlier, later in pairwise(times)]
    since = now - times[-1]
    pace = median(gaps) if gaps else _FIRST_PACE
    # The longer a lull has lasted, the longer it is likely to go on.
    return max(pace - since, (since - pace) / 2) + OVERRUN


def _remark(director: Director, now: float, duration: Duration) -> tuple[Director, Line | None]:
    snapshot = director.snapshot
    latest = snapshot.recent[-1]
    if snapshot.preferences.commentary != "full" or latest.seq == director.remarked_on or latest.at == -math.inf:
        return director, None
    room = _room(director, now)
    for remark in sorted(
        snapshot.game.speech.remarks(snapshot.state, director.wording), key=lambda remark: -remark.weight
    ):
        # The smaller the news, the longer the quiet that it needs. A caller who never stops is not listened to.
        if now - director.remarked_at < 2 * (7 - remark.weight) + 1 or (remark.kind, remark.subject) in director.spent:
            continue
        lengths = {phrase: duration((phrase,)) for phrase in remark.phrasings if phrase.shown not in director.spent}
        fitting = {phrase: length for phrase, length in lengths.items() if length <= room}
        if not fitting:
            continue
        fullest = [phrase for phrase, length in fitting.items() if length >= 0.6 * max(fitting.values())]
        phrase = fullest[director.turns[remark.kind] % len(fullest)]
        return replace(
            director,
            spent=director.spent | {(remark.kind, remark.subject), phrase.shown},
            turns=director.turns + Counter([remark.kind]),
            remarked_at=now + fitting[phrase],
            remarked_on=latest.seq,
        ), Line((phrase,))
    return director, None
