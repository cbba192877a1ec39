"""What a game gives the companion: its rules, its dice and its views, and whichever extras it has."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from companion.errors import N_, Message
from companion.games.awards import Award
from companion.games.board_photo import BoardPhoto
from companion.games.colours import TokenColour
from companion.games.commands import Command, Confirm, NewGame, OldMeaning, Reason, Throw
from companion.games.final_totals import Count
from companion.games.moments import Moment, Moments
from companion.games.people import Standing
from companion.games.screens import Briefing, GameScreen, Prompt, Row
from companion.games.speech import Call, Phrase, Wording
from companion.games.spreadsheet import Cell
from companion.games.stories import Commentary
from companion.games.track import Runner, Track

Status = Literal["waiting", "running", "finished"]


@dataclass(frozen=True)
class Question:
    """A throw that waits for the table's answer, while play may go on."""

    roll: int
    reason: Reason


class GameState(Protocol):
    """What shared code reads of a game's frozen state. All of it is about the present race."""

    @property
    def number(self) -> int: ...

    @property
    def status(self) -> Status: ...

    @property
    def questions(self) -> tuple[Question, ...]:
        """Oldest first."""

    @property
    def throws(self) -> int:
        """How many there have been, doubted ones included."""

    def thrown(self, roll: int) -> Throw | None:
        """What a roll showed, counting from 1. None while it is in doubt."""


State = TypeVar("State", bound=GameState)
Details = TypeVar("Details", bound=Struct, covariant=True)


@dataclass(frozen=True)
class GameRules(Generic[State]):
    commands: tuple[type[Command], ...]  # among them NewGame, Next, Doubt, Strike and a Throw
    begin: Callable[[Any], State]  # from its NewGame
    apply: Callable[[State, Command], tuple[State, Moments]]  # raises Refused
    changes: Callable[[State, State], Moments]  # what the table must do and hear after an undo
    press: Callable[[State, str], Command | Confirm | None]  # what a key of the button box means just now
    # The state after an undo: the earlier one, with whatever was done since that is not undoable.
    rewind: Callable[[State, State], State] = lambda state, earlier: earlier
    # For a command whose sender saw an earlier state. `aim` spells out what it leaves to that state, such as its race.
    # `subject` is what it acts on or overwrites: if that has changed since, the command is refused.
    aim: Callable[[State, Command], Command] = lambda state, command: command
    subject: Callable[[State, Command], object] = lambda state, command: None
    # A few words for one of its own undoable commands, given the state before it.
    describe: Callable[[State, Command, Wording], Phrase | None] = lambda state, command, wording: None
    old_meanings: tuple[type[OldMeaning], ...] = ()
    # What a command would void, drop or delete, given the states before and after it. Its sender is asked first.
    loses: Callable[[State, Command, State], Message | None] = lambda before, command, after: None
    # A new game with this one's players and ways. Without it, one with none.
    same_again: Callable[[State], NewGame] | None = None


@dataclass(frozen=True)
class GameDice(Generic[State]):
    faces: tuple[tuple[int, ...], ...]  # of each die
    throw: type[Throw]
    marked: str | None = None  # the first die's name, if it must be told from the other
    remedy: str = N_("Press the total, or throw again.")
    wanted: Callable[[State], bool] = lambda state: True  # whether a running race has a horse to throw for
    held_up: Callable[[State], bool] = lambda state: False  # whether automatic dice should wait for the table
    could_win: Callable[[State], bool] = lambda state: False  # whether the next throw may end in a winner
    # For a throw that names its horse: the roll that has had its turn already, if any.
    entered_as: Callable[[State, Any], int | None] = lambda state, throw: None


@dataclass(frozen=True)
class Record(Generic[Details]):
    """A game for the history. `details` and `rows` are its two exports."""

    over: bool
    orders: tuple[tuple[tuple[int, str], ...], ...]  # for each race begun, each placed horse's rank and name
    standings: tuple[Standing, ...]
    details: Details
    rows: tuple[tuple[Cell, ...], ...]
    provisional: bool = False  # the standings lack a fact that may change their order

    @property
    def winners(self) -> tuple[str | None, ...]:
        return tuple(order[0][1] if order else None for order in self.orders)


@dataclass(frozen=True)
class GameViews(Generic[State]):
    """The page's types are derived from the return annotations of `page`, `record` and each report."""

    page: Callable[[State], Struct]  # its part of the snapshot: `race`, `step`, and what its page needs
    track: Callable[[State], Track]
    record: Callable[[State], Record[Struct]]
    # One of its races again, step by step.
    rerun: Callable[[State, int], Iterable[tuple[State, Moments]]] = lambda state, race: ()
    # Figures too slow for the snapshot, by name, given whether the table wants odds shown.
    reports: Mapping[str, Callable[[State, bool], Struct]] = field(default_factory=dict)
    # The same for one race so far, given its number. They are asked for as NAME-NUMBER.
    race_reports: Mapping[str, Callable[[State, int], Struct]] = field(default_factory=dict)

    def report(self, state: State, name: str, show_odds: bool) -> Struct | None:
        kind, _, race = name.rpartition("-")
        if kind in self.race_reports and race in map(str, range(1, state.number + 1)):
            return self.race_reports[kind](state, int(race))
        return self.reports[name](state, show_odds) if name in self.reports else None


@dataclass(frozen=True)
class Speech(Generic[State]):
    call: Callable[[State, Moment, Wording], Call | None]  # None if nothing need be said, or it is no longer true
    # For a voice to make ahead, the most needed first: every piece of a brief call from this state on,
    repertoire: Callable[[State, Wording], Iterable[Phrase]] = lambda state, wording: ()
    # and the full calls that there may soon be time for.
    likely_calls: Callable[[State, Wording], Iterable[Phrase]] = lambda state, wording: ()
    commentary: Commentary[State] | None = None
    gait: Literal["gallop", "trot"] = "gallop"  # the sound of its hooves
    # Where to put a figure that an undo or a redo has moved, given that move.
    figure: Callable[[State, Moment, Wording], Phrase | None] = lambda state, move, wording: None
    awards: Callable[[State, Wording], Iterable[Award]] = lambda state, wording: ()  # once the game is over
    # What the caller calls each horse that the table has not named, if that is not just its number.
    horse_names: Callable[[Wording], Mapping[str, str]] = lambda wording: {}


@dataclass(frozen=True)
class Screens(Generic[State]):
    screen: Callable[[State, Wording], GameScreen]
    # Starts the game from the menu: the next question, given the options chosen so far and a number to shuffle by.
    opening: Callable[[tuple[int, ...], int, Wording], Prompt | NewGame] | None = None
    briefing: Callable[[State, Wording], Briefing | None] = lambda state, wording: None


@dataclass(frozen=True)
class CardText:
    """For the printed card: how to play with the companion, and a large and a small label for each key."""

    hints: tuple[str, ...]
    keys: Mapping[str, Row]
    legend: tuple[Runner, ...] = ()  # each light, under the name to print beside it
    about_lights: str = ""  # looks that only this game has


@dataclass(frozen=True)
class Files(Generic[State]):
    exports: Mapping[str, Callable[[State], str]]  # by file name
    take: Callable[[State, str], Command]  # the command that imports a file's text
    # What that command would overwrite. Its sender is asked first.
    replaces: Callable[[State, Any], Message | None] = lambda state, command: None


@dataclass(frozen=True)
class Seat:
    name: str
    colour: TokenColour
    left: bool = False  # they play no more, and their colour is free


@dataclass(frozen=True)
class Roster:
    """Who is at the table. When one command puts one name in the place of another, that is the same player."""

    players: tuple[Seat, ...] = ()
    colours: tuple[TokenColour, ...] = ()  # of the pieces that a newcomer chooses from; none while nobody can join
    spare_colours: tuple[TokenColour, ...] = ()  # others that the host may give a player
    under_way: bool = False  # a newcomer must be let in by the host

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.players)


@dataclass(frozen=True)
class Seats(Generic[State]):
    """Players' own phones. A game with `join` also takes the commands `join`, `edit-player` and `remove-player`."""

    roster: Callable[[State], Roster] = lambda state: Roster()
    # The player whose phone may give this command.
    owner: Callable[[State, Command], str | None] = lambda state, command: None
    # The command that seats a guest, by name and colour. Undo must leave it standing.
    join: Callable[[State, str, Any], Command] | None = None
    # Why a player's phone must wait with a command for now. A tap from before the stop still counts.
    stopped: Callable[[State, Command], Message | None] = lambda state, command: None


@dataclass(frozen=True)
class Remembered:
    """A command whose latest use, in any game of this kind, a new game starts from."""

    command: type[Command]
    recall: Callable[[Any, Any], NewGame]  # from the NewGame and that command
    # Given the state of a game that has missed the latest use, its own new use and that one, a use that loses neither.
    merge: Callable[[Any, Any, Any], Command]
    # What an unfinished game is given of the latest use, when it is resumed.
    learn: Callable[[Any], Command] = lambda latest: latest
    # What any other command has taught, from the states before and after it. The table enters this too.
    kept: Callable[[Any, Any], Command | None] = lambda before, after: None
    # Whether a state has the values of the latest use, if any. A game that was begun with others teaches nothing.
    follows: Callable[[Any, Any], bool] = lambda state, latest: True


@dataclass(frozen=True)
class Demo(Generic[State]):
    opening: NewGame
    # The host's next move, or None to let the dice roll. It is given `pick(n)`, a number below n.
    move: Callable[[State, Callable[[int], int]], Command | None]


@dataclass(frozen=True, eq=False)
class Game(Generic[State]):
    name: str
    title: str
    rules: GameRules[State]
    dice: GameDice[State]
    views: GameViews[State]
    speech: Speech[State] = Speech(lambda state, moment, wording: None)
    screens: Screens[State] | None = None
    card: Callable[[Wording], CardText] | None = None
    files: Files[State] | None = None
    seats: Seats[State] = Seats()
    photo: BoardPhoto[State] | None = None
    remembered: Remembered | None = None
    demo: Demo[State] | None = None
    # Once a game with paper money is over. The game then also takes the commands in final_totals.py.
    count: Callable[[State], Count | None] = lambda state: None
