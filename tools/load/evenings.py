"""Seeded games, as the commands that a busy table would give, slips and all."""

import random
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.games.catalogue import GAMES
from companion.games.commands import NewGame
from companion.games.v65.box.box import Lengths
from companion.games.v65.demo import MADE_UP_BOX, OPENING
from companion.table.parsing import parse_for_game
from companion.table.play import Play, begin, step
from companion.validation import plain

Fields = dict[str, Any]

_PLAYERS = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
_BETS = [f"{kind}:{horse}" for kind in ("win", "place", "show") for horse in ("2/3", "4", "5", "7", "9", "10")]


def game(name: str, seed: int, stretch: int = 1) -> Iterator[tuple[Fields, Play]]:
    """Each command of one whole game, and the game after it.

    `stretch` makes it that many times as long: V65 by its track, and Ready Set Bet, whose races cannot grow, by throws
    that are taken back.
    """
    chance, rules = random.Random(seed), GAMES[name]
    opening = parse_for_game(_opening(name, stretch), rules)
    assert isinstance(opening, NewGame)
    play = begin(opening, 0)
    yield plain(opening), play
    while play.state.status == "running" or not rules.views.record(play.state).over:
        for fields in _moves(play, chance, stretch):
            try:
                play, _ = step(play, parse_for_game(fields, rules), 0)
            except CompanionError:
                break
            yield fields, play


def night(seed: int) -> Iterator[tuple[Fields, Play]]:
    """The two games by turns, for ever, each command with an id."""
    number = 0
    for turn in range(seed, 10**9):
        for fields, play in game(list(GAMES)[turn % len(GAMES)], turn):
            number += 1
            yield {"id": f"night-{number}", **fields}, play


def _opening(name: str, stretch: int) -> Fields:
    if name != "v65":
        return {"type": "new-game", "game": name, "players": [{"name": player} for player in _PLAYERS]}
    box = replace(MADE_UP_BOX, track=Lengths(short=40 * stretch, long=60 * stretch))
    return dict(plain(replace(OPENING, box=box)))


def _moves(play: Play, chance: random.Random, stretch: int) -> list[Fields]:
    rules, state = play.game, play.state
    if move := rules.demo.move(state, chance.randrange):
        return [plain(move)]
    roll = plain(rules.dice.throw.showing(tuple(chance.choice(die) for die in rules.dice.faces)))
    luck = chance.random()
    if luck < 0.03:
        return [roll, {"type": "undo"}]
    if luck < 0.05:
        return [roll | {"type": "correct", "roll": max(1, state.throws - chance.randrange(3))}]
    if rules.name == "v65":
        return [roll]
    if luck < 0.4:
        token = {"player": chance.choice(_PLAYERS), "value": chance.randint(2, 5), "square": chance.randrange(2)}
        return [{"type": "place", "bet": chance.choice(_BETS), **token}]
    return [roll, {"type": "undo"}] * round(0.7 * (stretch - 1)) + [roll]
