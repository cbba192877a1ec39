"""Snails: the least that a game can be. One die moves the odd or the even snail, and three steps win."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from companion.errors import Refused
from companion.games.commands import Command, Doubt, NewGame, Next, RollNumber, Strike, Throw
from companion.games.interface import Game, GameDice, GameRules, GameViews, Question, Record, Screens, Speech, Status
from companion.games.moments import Kind, Moment
from companion.games.screens import GameScreen
from companion.games.speech import Call
from companion.games.track import Runner, Track

SNAILS, COLOURS, FINISH = ("Even", "Odd"), ((0, 0, 255), (255, 255, 0)), 3
Face = Annotated[int, Meta(ge=1, le=6)]


class Correct(Command, frozen=True, tag="correct"):
    roll: RollNumber
    face: Face


class Roll(Throw, frozen=True, tag="roll"):
    face: Face

    def as_correction(self, roll):
        return Correct(roll, self.face)


@dataclass(frozen=True)
class Race:
    started: bool = False
    entries: tuple[int | str, ...] = ()
    number = 1

    @property
    def positions(self):
        moved = [SNAILS[entry % 2] for entry in self.entries if isinstance(entry, int)]
        return {snail: moved.count(snail) for snail in SNAILS}

    @property
    def winner(self):
        return next((snail for snail, space in self.positions.items() if space >= FINISH), None)

    @property
    def status(self):
        return "finished" if self.winner else "running" if self.started else "waiting"

    @property
    def questions(self):
        return tuple(Question(roll, entry) for roll, entry in enumerate(self.entries, 1) if isinstance(entry, str))

    @property
    def throws(self):
        return len(self.entries)

    def thrown(self, roll):
        return Roll(entry) if isinstance(entry := self.entries[roll - 1], int) else None


def apply(race, command):
    if isinstance(command, Next):
        return Race(True, race.entries), (Moment(Kind.START),)
    roll = getattr(command, "roll", None) or race.throws + 1
    if roll > race.throws and (race.winner or not isinstance(command, Roll | Doubt)):
        raise Refused("There is no such roll.")
    entry = getattr(command, "face", None) or getattr(command, "reason", None)
    after = Race(True, (*race.entries[: roll - 1], *([entry] if entry else []), *race.entries[roll:]))
    kind = {Roll: Kind.ROLL, Doubt: Kind.QUESTION, Correct: Kind.CORRECTED, Strike: Kind.STRUCK}[type(command)]
    return after, (Moment(kind, roll=roll), *changes(race, after))


def changes(old, new):
    moves = [Moment(Kind.MOVE, s, old.positions[s], to) for s, to in new.positions.items() if to != old.positions[s]]
    return (*moves, *([Moment(Kind.FINISH, new.winner)] if new.winner and not old.winner else []))


class RaceView(Struct):
    number: int
    status: Status
    positions: dict[str, int]


class Page(Struct):
    step: str
    race: RaceView


class Details(Struct):
    positions: dict[str, int]


def page(race) -> Page:
    return Page("race", RaceView(race.number, race.status, race.positions))


def record(race) -> Record[Details]:
    order = ((1, race.winner),) if race.winner else ()
    return Record(bool(race.winner), (order,), (), Details(race.positions), (("rolls",), race.entries))


def track(race):
    runners = tuple(Runner(snail, colour, race.positions[snail]) for snail, colour in zip(SNAILS, COLOURS, strict=True))
    return Track(FINISH + 1, FINISH, runners, winner=race.winner)


def call(race, moment, wording):
    text = {Kind.MOVE: "{snail} slides on.", Kind.FINISH: "{snail} gets the lettuce!"}.get(moment.kind)
    return Call.of(wording.say(text, snail=moment.horse)) if text else None


GAME = Game(
    "snails",
    "Snails",
    GameRules(
        (NewGame, Next, Roll, Correct, Strike, Doubt),
        begin=lambda command: Race(),
        apply=apply,
        changes=changes,
        press=lambda race, key: Next() if key == "next" else Roll(int(key)) if key in tuple("23456") else None,
    ),
    GameDice(((1, 2, 3, 4, 5, 6),), Roll),
    GameViews(page, track, record),
    speech=Speech(call),
    screens=Screens(lambda race, wording: GameScreen("Snails", foot=race.winner or "Slowly does it")),
)
