"""A whole evening of Ready Set Bet for the caller to call, and a voice that takes time to make each sentence."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from companion.caller import common_calls
from companion.caller.wording import wording_for
from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.race.horses import RACES
from companion.games.speech import Phrase
from tools.rehearsal import Rehearsal, Said

FRIENDS = ("Ada", "Bo", "Celina", "Dag", "Ewa", "Finn")
_BOARD = [(bet, square) for bet in SQUARES for square in range(len(SQUARES[bet])) if not bet.startswith(("pr", "ex"))]


@dataclass
class SlowRehearsal(Rehearsal):
    """Its voice has the repertoire. It makes anything else in `making` seconds: the latest asked, then the foreseen."""

    making: float = 1.5
    made: set[str] = field(default_factory=set)
    asked: list[str] = field(default_factory=list)
    _foreseen: list[str] = field(default_factory=list)
    _in_hand: str | None = None
    _free_at: float = 0.0

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        self._work()
        missing = [phrase.spoken for phrase in phrases if phrase.spoken not in self.made]
        self.asked += missing
        return math.inf if missing else self.planned(phrases)

    def command(self, kind: str, **fields: object) -> None:
        self._work()
        super().command(kind, **fields)
        snapshot = self.table.snapshot
        wording = replace(wording_for(snapshot.preferences), narrating=snapshot.rolling)
        self.made.update(common_calls.repertoire(snapshot, wording))
        self._foreseen = common_calls.likely_lines(snapshot, wording)

    def _work(self) -> None:
        while self._free_at <= self.now:
            self.made.update([self._in_hand] if self._in_hand else [])
            wanted = (text for text in (*reversed(self.asked), *self._foreseen) if text not in self.made)
            self._in_hand = next(wanted, None)
            if self._in_hand is None:
                self._free_at = self.now
                return
            self._free_at += self.making


def play_evening(
    stage: Rehearsal,
    dice: random.Random,
    pace: float,
    players: Sequence[str] = FRIENDS,
    *,
    automatic: bool = False,
    tokens_first: bool = False,
) -> None:
    """Four races and the ceremony. Tokens are entered after each race, or else before it."""
    stage.said, stage.happenings = [], []
    stage.command("new-game", game="ready-set-bet", players=[{"name": name} for name in players])
    for _ in range(RACES):
        stage.wait(30)
        if tokens_first:
            _enter_tokens(stage, dice)
        stage.run(dice, pace, automatic=automatic)
        stage.wait(25)
        _enter_tokens(stage, dice)
        stage.wait(60)
        stage.command("next")
    stage.wait(60)


def in_the_race(said: Iterable[Said], number: int) -> list[Said]:
    return [one for one in said if (one.snapshot.state.number, one.snapshot.status) == (number, "running")]


def _enter_tokens(stage: Rehearsal, dice: random.Random) -> None:
    evening, squares = stage.table.snapshot.state, dice.sample(_BOARD, len(_BOARD))
    for player in evening.bank.players:
        for value in evening.bank.rack(evening.number, player):
            bet, square = squares.pop()
            stage.command("place", player=player.name, bet=bet, square=square, value=value)
