"""Stories, the facts that are worth a remark. A game finds them and lists their phrasings; the caller does the rest."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from companion.games.speech import Phrase, Wording

State = TypeVar("State")

# For each kind of story, the ways of telling it. A pair is the singular and the plural, by the story's `count`.
# {horse}, {rival} and {third} are its horses in order, {horses} all of them, and {rivals} all but the first.
# {player} and {other} are its players in order, and {players} all of them. Nobody's gender is known.
Phrasings = Mapping[str, tuple[str | tuple[str, str], ...]]


@dataclass(frozen=True)
class Story:
    """One fact that is worth a remark, with a weight from 0 to 10. It is told once in a race."""

    kind: str
    weight: float
    lanes: tuple[int, ...] = ()
    count: int = 0
    occasion: int = 0  # tells it from an earlier story of the same kind, horses and players
    players: tuple[str, ...] = ()
    values: Mapping[str, Phrase | str | int] = field(default_factory=dict)  # whatever else its phrasings name
    topic: str = ""  # of the stories that share a topic and an occasion, only one is told
    race: int | None = None  # that it counts for, if not the present one
    belated: bool = False  # told as news from the last race
    insists: bool = False  # on a little more time than other stories get
    half: int | None = None  # of the race, 0 or 1, for a kind so common that the first half would use it up
    routine: bool = False  # as the running order is: its phrasings do not wear out, though no sentence comes twice
    in_show: bool = False  # such stories are told in the order found, none is left out, and lighter ones wait
    unveils: str = ""  # what the TV holds back until this is told

    @property
    def subject(self) -> Hashable:
        return (self.topic, self.occasion) if self.topic else (self.kind, self.lanes, self.players, self.occasion)


@dataclass(frozen=True)
class Commentary(Generic[State]):
    phrasings: Phrasings
    races: int  # in an evening, over which they must last
    horse: Callable[[State, int, Wording], Phrase | str]  # the name of the one in this lane
    stories: Callable[[State, Wording], Iterable[Story]]  # those that are true now
    # What may happen next: its chance, the state to tell it in, and its story.
    prospects: Callable[[State, Wording], Iterable[tuple[float, State, Story]]]
    # For a game with more stories than phrasings: a phrasing is then heard once in so many races.
    ration: int | None = None
    shuffle: Callable[[State], int] = lambda state: 0  # a number that differs from one evening to the next
    # For some kinds of story, a few words that may follow the call of a throw, if that moved the story's first horse.
    tags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
