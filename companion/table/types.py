"""The shape of the table's own JSON, whichever game is on. The page's own types are derived from these."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, Struct, UnsetType

from companion.games.colours import Rhythm
from companion.games.final_totals import Count
from companion.games.interface import Question
from companion.games.moments import Moment
from companion.games.people import Standing
from companion.table.preferences import Preferences


class Latest(Struct, frozen=True):
    seq: int
    moments: Sequence[Moment]


class Merged(Struct, frozen=True):
    """Two entries that entry `seq` took for one throw, and that can still be made two."""

    seq: int
    text: str


class Awarded(Struct, frozen=True):
    """One of the evening's awards, in the table's language."""

    kind: str
    title: str
    deed: str
    winner: str


class Common(Struct, frozen=True):
    """The table's part of a snapshot. The game's page goes beside it, in the same object."""

    seq: int
    entry_id: str
    game: str
    number: int
    lights: Mapping[str, str]
    lights_in_lanes: Mapping[str, str]
    rhythms: Mapping[str, Rhythm]
    questions: Sequence[Question]
    latest: Latest
    can_undo: bool
    undo: str
    redo: str
    taken_back: Sequence[str]
    merged: Merged | None
    practice: bool
    echoed: bool
    rolling: bool
    preferences: Preferences
    totals: Count | None
    awards: Sequence[Awarded]


class AsOf(Struct, frozen=True):
    """Goes beside each report."""

    seq: int


class Placing(Struct, frozen=True):
    rank: int
    horse: str


class Outline(Struct, frozen=True, omit_defaults=True):
    number: int
    game: str
    began: float
    over: bool
    winners: Sequence[str | None]
    orders: Sequence[Sequence[Placing]]
    standings: Sequence[Standing]
    numbered: bool | UnsetType = UNSET  # whether the table's own names for horses apply
    unreadable: bool = False
    provisional: bool = False  # the standings lack a fact that may change their order
    untouched: bool = False  # nothing was entered but who plays


class Format(Struct, frozen=True):
    """Goes beside the outline and the game's details in an export."""

    format: int


class HistoryPage(Struct, frozen=True):
    games: Sequence[Outline]
    more: bool
