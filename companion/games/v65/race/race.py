"""One trotting race, followed from the dice and from what the table says of cards, blocking and finishes."""

from functools import cached_property, lru_cache, reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.games.colours import PlayerColour
from companion.games.commands import Reason
from companion.games.interface import Question
from companion.games.v65.commands import Effect
from companion.games.v65.race.forms import TROT_DIE, Form, fields_moved
from companion.persistent_list import PersistentList


# The game's state is made of Structs because a start replays every throw, and a Struct is far quicker to copy.
class Trotter(Struct, frozen=True):
    """`progress` is along the inner lane. `rounds` counts the turns that have come to it, used or missed.

    `gap` is the part of its progress that no move made: how far short of the line it was when it was declared home.
    """

    name: str
    form: Form
    colour: PlayerColour
    progress: int = 0
    rounds: int = 0
    misses: int = 0
    out: bool = False
    gap: int = 0


class Dice(Struct, frozen=True):
    """A throw belongs to whichever horse has the turn. A miss or a disqualification acts from its place."""

    trot: int | None
    plain: int | None = None
    doubt: Reason | None = None
    card: tuple[int, Effect | None] | None = None
    serial: int = 0  # stays with it through corrections


class Word(Struct, frozen=True):
    """The table's word on a horse. `value` is the fields of an adjustment, or the place of a finish.

    The fields of a trot card name the serial of its `throw`, and go where that goes. From "board" until "follow",
    which name no horse, the race is on the board alone.
    """

    kind: Literal["adjust", "skip", "home", "not-home", "out", "back", "board", "follow"]
    lane: int = 0
    value: int = 0
    throw: int = 0


Event = Dice | Word


class LogEntry(Struct, frozen=True):
    horse: str
    trot: int | None
    plain: int | None
    fields: int
    card: tuple[int, Effect | None] | None


class Move(Struct, frozen=True, dict=True):
    """Like moves are one object, so that a correction makes few new ones. Hence its `dice` have no serial."""

    lane: int
    horse: str
    dice: Dice
    fields: int

    @cached_property
    def entry(self) -> LogEntry:
        """In the race's log, which every snapshot repeats."""
        return LogEntry(self.horse, self.dice.trot, self.dice.plain, self.fields, self.dice.card)


class Race(Struct, frozen=True):
    """`arriving` holds the horses that the dice have put over the line, until the table confirms each as `home`.

    `throws` has the event behind each of the `moves`. `origin` is where the horse of the last one stood before it.
    `on_board`, no throws are followed: nobody has the turn, progress means nothing, and the `length` may be 0.
    """

    length: int
    trotters: tuple[Trotter, ...]
    equal_throws: bool = False
    on_board: bool = False
    turn: int | None = 0
    moves: PersistentList[Move] = PersistentList()
    throws: PersistentList[Dice] = PersistentList()
    origin: int = 0
    arriving: tuple[int, ...] = ()
    home: tuple[int, ...] = ()
    questions: PersistentList[Question] = PersistentList()
    cards_drawn: PersistentList[int] = PersistentList()  # the rolls that called for a trot card, and have none yet

    @property
    def by_merit(self) -> bool:
        """Whether equal throws decide the places. On the board, the table has seen to that before it gives them."""
        return self.equal_throws and not self.on_board

    @property
    def racing(self) -> tuple[int, ...]:
        done = self.home + self.arriving
        return tuple([lane for lane, trotter in enumerate(self.trotters) if lane not in done and not trotter.out])

    @property
    def finished(self) -> bool:
        """The last horse need not trot home alone, unless it is still owed a throw that could beat those ahead."""
        if self.arriving or len(self.racing) > 1:
            return False
        rounds = max((self.trotters[lane].rounds for lane in self.home), default=0)
        return not (self.by_merit and any(self.trotters[lane].rounds < rounds for lane in self.racing))

    @property
    def could_be_won(self) -> bool:
        """Whether the next throw may take the first horse to the line."""
        if self.turn is None or self.home or self.arriving:
            return False
        trotter = self.trotters[self.turn]
        return trotter.progress + fields_moved(trotter.form, max(TROT_DIE)) >= self.length

    @property
    def order(self) -> tuple[int, ...]:
        """The horses whose places are sure, without the disqualified."""
        return (*self.home, *self.racing) if self.finished else self.home

    @property
    def running_order(self) -> tuple[int, ...]:
        """Every lane: those home, those at the line, the others by their progress, and last the disqualified."""
        rest = (lane for lane in range(len(self.trotters)) if lane not in self.home + self.arriving)
        way = 0 if self.on_board else -1
        behind = sorted(rest, key=lambda lane: (self.trotters[lane].out, way * self.trotters[lane].progress))
        return *self.home, *self.arriving, *behind

    @property
    def cards_due(self) -> tuple[int, ...]:
        """The rolls whose trot card has not been entered, for horses that are still racing."""
        racing = () if self.finished else self.racing
        return tuple(roll for roll in self.cards_drawn if self.moves[roll - 1].lane in racing)

    @property
    def fresh_rolls(self) -> tuple[int, ...]:
        """The rolls of the last round, one for each horse at most. Mending one gives no later throw to another."""
        lanes: dict[int, int] = {}
        roll = 0 if self.on_board else len(self.moves)
        while roll and (lane := self.moves[roll - 1].lane) not in lanes:
            lanes[lane], roll = roll, roll - 1
        return tuple(sorted(lanes.values()))


def on_the_board(race: Race) -> Race:
    """All that waited for an answer about the dice is let go."""
    return replace(
        race, on_board=True, turn=None, arriving=(), questions=PersistentList(), cards_drawn=PersistentList()
    )


def advance(race: Race, event: Event) -> Race:
    """After a correction, a throw may find no horse left to take it. It then does not count."""
    if isinstance(event, Word) and event.kind != "skip":
        race = _obey(race, event)
        if race.on_board or race.turn in race.racing:
            return race
        return _pass_turn(race, -1 if race.turn is None else race.turn)
    if race.turn is None or race.finished:
        return race
    lane = race.turn
    race = _changed(race, lane, replace(race.trotters[lane], rounds=race.trotters[lane].rounds + 1, gap=0))
    return _pass_turn(_throw(race, lane, event) if isinstance(event, Dice) else race, lane)


def _throw(race: Race, lane: int, dice: Dice) -> Race:
    trotter = race.trotters[lane]
    move = _move(lane, trotter.name, trotter.form, replace(dice, serial=0))
    race = _moved(race, lane, move.fields)
    race = replace(race, moves=race.moves.plus(move), throws=race.throws.plus(dice), origin=trotter.progress)
    if dice.doubt:
        race = replace(race, questions=race.questions.plus(Question(len(race.moves), dice.doubt)))
    if dice.plain in (1, 6) and dice.card is None:
        race = replace(race, cards_drawn=race.cards_drawn.plus(len(race.moves)))
    effect = dice.card and dice.card[1]
    if effect == "miss":
        return _changed(race, lane, replace(race.trotters[lane], misses=race.trotters[lane].misses + 1))
    return _obey(race, Word("out", lane)) if effect == "out" else race


@lru_cache(1024)
def _move(lane: int, horse: str, form: Form, dice: Dice) -> Move:
    return Move(lane, horse, dice, fields_moved(form, dice.trot) if dice.trot else 0)


def _obey(race: Race, word: Word) -> Race:
    lane, trotter = word.lane, race.trotters[word.lane]
    if word.kind == "adjust":
        return _moved(race, lane, word.value)
    if word.kind == "back":
        return _moved(_changed(race, lane, replace(trotter, out=False)), lane, 0)
    if word.kind == "board":
        return on_the_board(race)
    if word.kind == "follow":
        return reduce(lambda race, lane: _moved(race, lane, 0), race.racing, replace(race, on_board=False))
    if word.kind == "not-home":
        short = max(0, min(trotter.progress - trotter.gap, race.length - 1))
        return replace(_changed(race, lane, replace(trotter, progress=short, gap=0)), home=_without(race.home, lane))
    # A place that is mended after the finish must not put the last horse back on the track.
    home = _without(race.order, lane)
    race = replace(race, arriving=_without(race.arriving, lane))
    if word.kind == "out":
        return replace(_changed(race, lane, replace(trotter, out=True)), home=home)
    gap = max(0, race.length - trotter.progress)
    race = _changed(race, lane, replace(trotter, out=False, progress=trotter.progress + gap, gap=trotter.gap + gap))
    place = word.value - 1 if word.value else len(home)
    if race.by_merit and not word.value:
        merit = [(trotter.rounds, -trotter.progress) for trotter in race.trotters]
        place = sum(merit[other] <= merit[lane] for other in home)
    return replace(race, home=(*home[:place], lane, *home[place:]))


def _moved(race: Race, lane: int, fields: int) -> Race:
    trotter = replace(race.trotters[lane], progress=max(0, race.trotters[lane].progress + fields))
    race = _changed(race, lane, trotter)
    if race.on_board:
        return race
    if trotter.progress >= race.length:
        return replace(race, arriving=(*race.arriving, lane)) if lane in race.racing else race
    if lane in race.arriving or lane in race.home:
        # Moving a horse back from the line also takes back its finish.
        return replace(race, arriving=_without(race.arriving, lane), home=_without(race.home, lane))
    return race


def _without(lanes: tuple[int, ...], lane: int) -> tuple[int, ...]:
    return tuple(other for other in lanes if other != lane)


def _pass_turn(race: Race, after: int) -> Race:
    while racing := race.racing:
        after = next((lane for lane in racing if lane > after), racing[0])
        trotter = race.trotters[after]
        if not trotter.misses:
            return replace(race, turn=after)
        race = _changed(race, after, replace(trotter, misses=trotter.misses - 1, rounds=trotter.rounds + 1))
    return replace(race, turn=None)


def _changed(race: Race, lane: int, trotter: Trotter) -> Race:
    return replace(race, trotters=(*race.trotters[:lane], trotter, *race.trotters[lane + 1 :]))
