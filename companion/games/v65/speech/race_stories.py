"""What is worth telling of a trotting race. The dice give only each horse's allowance, so no narrow lead is told."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from companion.games.speech import Phrase
from companion.games.v65 import commands as asked
from companion.games.v65.race.forms import TROT_DIE
from companion.games.v65.race.race import Race, Word
from companion.games.v65.race.race_log import RaceLog, apply

SURE_GAP, CLEAR_LEAD, TAILED_OFF = 2, 5, 5
# Fields from home at which the stretch begins.
_STRETCH = 10


@dataclass(frozen=True)
class Story:
    """It is told once a race for each `subject` of its `topic`, which is its kind unless kinds exclude each other."""

    kind: str
    weight: float
    values: Mapping[str, Phrase | str | int] = field(default_factory=dict)
    subject: Hashable = None
    topic: str = ""
    late: bool = False  # in the second half of the race
    race: int | None = None  # that it counts for, if not the present one


def race_stories(log: RaceLog, lap: int | None) -> Iterator[Story]:
    race = log.race
    if not race.moves or race.home or race.arriving or race.finished:
        return
    yield from _incident(log)
    # A card that is not entered may have changed anything.
    if len(race.moves) in race.cards_due:
        return
    left = race.length - _front(race)
    if left <= _STRETCH < _front(race):
        yield Story("stretch", 8.5)
    elif lap and left <= lap < race.length:
        yield Story("last-lap", 8.5)
    # In mid-round some horses have had one throw more.
    if len({race.trotters[lane].rounds for lane in race.racing}) == 1:
        yield from _running_order(race)


def foreseen_stories(log: RaceLog, lap: int | None) -> Iterator[Story]:
    """What a card, a block or the next throw would bring."""
    race = log.race
    if race.finished or race.home or race.turn is None or len(log.events) >= asked.MAX_EVENTS:
        return
    for lane in dict.fromkeys((*(move.lane for move in race.moves.after(max(0, len(race.moves) - 1))), race.turn)):
        yield from (_about(race, kind, 0, lane) for kind in ("gallop", "blocked", "spurt", "urged"))
    for trot in sorted(set(TROT_DIE)):
        yield from race_stories(apply(log, asked.Roll(trot))[0], lap)


def _front(race: Race) -> int:
    return max(trotter.progress for trotter in race.trotters if not trotter.out)


def _about(race: Race, kind: str, weight: float, *lanes: int, subject: Hashable = None, topic: str = "") -> Story:
    names = dict(zip(("horse", "rival", "third"), (race.trotters[lane].name for lane in lanes), strict=False))
    return Story(kind, weight, names, subject, topic, 2 * _front(race) >= race.length)


def _incident(log: RaceLog) -> Iterator[Story]:
    """Fields just won or lost, as the track would see it. A horse put back from the line was only miscounted."""
    race, word = log.race, log.events[-1]
    if not (isinstance(word, Word) and word.kind == "adjust" and word.value and word.lane in log.races[-2].racing):
        return
    last = race.moves[-1]
    by_card = last.lane == word.lane and last.dice.card and last.dice.card[0] == word.value
    # The box's keys do not tell a card from a block. One field is taken for a block, and more for a card.
    by_card = by_card or (word.throw > 0 and last.dice.plain is None and abs(word.value) > 1)
    kind = (("gallop", "spurt") if by_card else ("blocked", "urged"))[word.value > 0]
    yield _about(race, kind, 9, word.lane, subject=(word.lane, len(race.moves)))


def _running_order(race: Race) -> Iterator[Story]:
    order = sorted(race.racing, key=lambda lane: -race.trotters[lane].progress)
    gaps = [race.trotters[one].progress - race.trotters[next_].progress for one, next_ in pairwise(order)]
    first, second, third, *_ = [*gaps, CLEAR_LEAD, CLEAR_LEAD]
    if race.trotters[order[0]].rounds < 2:
        return
    # One call of the order in each sixth of the race, the fullest that is sure.
    about = partial(_about, race, subject=6 * _front(race) // race.length, topic="order")
    if len(order) > 2 and min(first, second) >= SURE_GAP and third:
        yield about("three", 8.3, *order[:3])
    if first >= CLEAR_LEAD:
        yield about("clear", 8.2, order[0])
    if first >= SURE_GAP and second:
        yield about("two", 8.1, *order[:2])
    if first >= SURE_GAP:
        yield about("leader", 8, order[0])
    elif second >= SURE_GAP:
        yield about("duel", 8, *order[:2])
    else:
        yield about("bunch", 8, *order[:3])
    if len(order) > 2 and gaps[-1] >= TAILED_OFF:
        yield _about(race, "trailing", 5, order[-1], subject=order[-1])
