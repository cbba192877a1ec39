"""The three levels at which the caller speaks, and which of them a line gets."""

from dataclasses import dataclass
from typing import Literal

from companion.games.moments import Kind, Moment
from companion.games.track import Track

Level = Literal["calm", "lively", "shouting"]

# The least tension for each, and for shouting big news.
_LIVELY, _SHOUTING, _SHOUTING_NEWS = 0.3, 0.66, 0.5
_BUSINESS = frozenset(
    {Kind.QUESTION, Kind.ANSWERED, Kind.CORRECTED, Kind.STRUCK, Kind.INSERTED, Kind.MERGED, Kind.UNDO, Kind.REDO}
)
_NEWS = frozenset({Kind.START, Kind.CROSSING, Kind.ALERT, Kind.GAME_OVER})


@dataclass(frozen=True)
class Delivery:
    """Pace and pitch are multiples of the voice's own, and loudness is a share of its loudest."""

    pace: float
    pitch: float
    loudness: float


DELIVERIES: dict[Level, Delivery] = {
    "calm": Delivery(1.0, 1.0, 0.66),
    "lively": Delivery(1.08, 1.18, 0.82),
    "shouting": Delivery(1.16, 1.4, 1.0),
}


def tension(track: Track) -> float:
    """From 0 at the gate to 1 for a dead heat at the line. Once a horse is home, only places are at stake."""
    first, second, *_ = [*sorted((runner.space / track.finish for runner in track.runners), reverse=True), 0.0, 0.0]
    if track.winner or first >= 1:
        return 0.25
    closeness = max(0.0, 1 - 4 * (first - second))
    return round(max(0.0, first) ** 2 * (0.6 + 0.4 * closeness), 2)


def level_at(tense: float, *, news: bool = False) -> Level:
    """Big news is never told calmly."""
    if tense >= (_SHOUTING_NEWS if news else _SHOUTING):
        return "shouting"
    return "lively" if tense >= _LIVELY or news else "calm"


def level_of_call(moment: Moment, track: Track) -> Level:
    """The winner is shouted home. Questions and corrections are calm, however close the race."""
    first = next(iter(track.order), None)
    won = first and first.horse == moment.horse and (first.horse == track.winner or 0 < track.finish <= first.space)
    if won and moment.kind in (Kind.ROLL, Kind.HOME, Kind.FINISH):
        return "shouting"
    if moment.kind in _BUSINESS:
        return "calm"
    return level_at(tension(track), news=moment.kind in _NEWS or (moment.kind == Kind.ROLL and moment.bonus > 0))
