"""What is so in an evening of Ready Set Bet, worked out from its rolls and tokens without the game's own rules."""

import re
from collections import Counter, namedtuple
from dataclasses import dataclass, replace
from functools import cached_property

from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.race.odds import win_chances
from companion.games.ready_set_bet.speech.names import horse_name
from companion.games.speech import Wording
from tests.support.truth import EarlierGames, alone_on_top

HORSES = ["2/3", "4", "5", "6", "7", "8", "9", "10", "11/12"]
LANES = range(9)
BONUS = [3, 3, 2, 1, 0, 1, 2, 3, 3]
COLOUR = ["blue", "blue", "orange", "red", "black", "red", "orange", "blue", "blue"]
PLACES_PAID = {"win": 1, "place": 2, "show": 3}


class Bet(namedtuple("Bet", "player bet square value")):
    @property
    def kind(self):
        return self.bet.partition(":")[0]

    @property
    def lane(self):
        return HORSES.index(self.bet.partition(":")[2]) if self.kind in PLACES_PAID else None

    @property
    def prize(self):
        return self.value * SQUARES[self.bet][self.square].times


@dataclass(frozen=True)
class Run:
    """One race. `frames` has the spaces at the gate and after each roll, and `pairs` whom a bonus is on for."""

    totals: tuple = ()
    frames: tuple = ((0,) * 9,)
    pairs: tuple = (None,)
    bets: tuple = ()
    done: frozenset = frozenset()

    def rolled(self, total):
        lane, spaces = min(max(total - 3, 0), 8), list(self.at)
        paired = self.pairs[-1] == lane
        spaces[lane] = min(15, spaces[lane] + 1 + BONUS[lane] * paired)
        pairs = (*self.pairs, None if paired else lane)
        return replace(self, totals=(*self.totals, total), frames=(*self.frames, tuple(spaces)), pairs=pairs)

    @property
    def at(self):
        return self.frames[-1]

    @cached_property
    def before(self):
        return Run(self.totals[:-1], self.frames[:-1], self.pairs[:-1])

    @cached_property
    def movers(self):
        return [min(max(total - 3, 0), 8) for total in self.totals]

    @property
    def winner(self):
        return self.at.index(15) if 15 in self.at else None

    @property
    def open(self):
        return self.winner is None and self.over_the_line < 3

    @property
    def over_the_line(self):
        return sum(space >= 10 for space in self.at)

    @cached_property
    def spaces(self):
        """From the front."""
        return sorted(self.at, reverse=True)

    @property
    def chances(self):
        return dict(enumerate(win_chances(self.at, self.pairs[-1])))

    def moved(self, lane):
        return self.at[lane] - self.before.at[lane]

    def place(self, lane):
        return 1 + sum(space > self.at[lane] for space in self.at)

    def alone_in(self, place, lane):
        return self.place(lane) == place and self.at.count(self.at[lane]) == 1

    def in_order(self, *lanes):
        return all(self.alone_in(place, lane) for place, lane in enumerate(lanes, 1))

    def level(self, place, *lanes):
        """These, and no others."""
        return {lane for lane in LANES if self.place(lane) == place} == set(lanes) and len(set(lanes)) == len(lanes)

    def lead(self, lane):
        """Negative for a horse that is behind."""
        return self.at[lane] - max(self.at[other] for other in LANES if other != lane)

    def reaches(self, lane, line):
        """With its next roll."""
        return self.at[lane] < line <= self.rolled(lane + 3).at[lane]

    def wins(self, bet):
        if bet.lane is not None:
            return self.place(bet.lane) <= PLACES_PAID[bet.kind]
        return self.place(4) >= 5 if bet.bet == "seven-fifth" else bet.bet == f"colour:{COLOUR[self.winner]}"

    def missed_by_a_length(self, bet):
        if bet.lane is None or self.wins(bet):
            return False
        return sum(space > self.at[bet.lane] + 1 for space in self.at) < PLACES_PAID[bet.kind]

    def of(self, player, lane=None, kind=None):
        return [
            bet for bet in self.bets if bet.player == player and lane in (None, bet.lane) and kind in (None, bet.kind)
        ]

    def won(self, player, lane=None):
        return [bet.prize for bet in self.of(player, lane) if self.wins(bet)]


@dataclass(frozen=True)
class Facts:
    players: tuple
    vip: str  # has a dollar for each two and twelve, from the second race on
    earlier: EarlierGames
    runs: tuple = (Run(),)
    started: bool = False
    over: bool = False

    @property
    def race(self):
        return self.runs[-1]

    @property
    def winners(self):
        return [run.winner for run in self.runs if run.winner is not None]

    def with_race(self, race):
        return replace(self, runs=(*self.runs[:-1], race))

    def missing(self, run):
        return [name for name in self.players if name not in run.done and len(run.of(name)) < 5]

    @cached_property
    def purses(self):
        """At the start, and after each finished race."""
        purses = [dict.fromkeys(self.players, 0)]
        for number, run in enumerate(self.runs[: len(self.winners)], 1):
            money = Counter(purses[-1])
            for bet in run.bets:
                money[bet.player] += bet.prize if run.wins(bet) else -SQUARES[bet.bet][bet.square].penalty
            money[self.vip] += (number > 1) * (run.totals.count(2) + run.totals.count(12))
            purses.append({name: max(0, money[name]) for name in self.players})
        return purses

    @property
    def sure(self):
        return not any(self.missing(run) for run in self.runs[: len(self.winners)])

    @property
    def money(self):
        assert self.sure
        return self.purses[-1]

    def leader_after(self, races):
        return next((name for name in self.players if alone_on_top(self.purses[races], name)), None)

    @property
    def leader(self):
        return self.leader_after(-1) if self.sure else None

    def rank(self, name, races=-1):
        return 1 + sum(money > self.purses[races][name] for money in self.purses[races].values())

    @property
    def settled(self):
        """The latest race that has finished."""
        return self.runs[len(self.winners) - 1]

    @property
    def gains(self):
        assert not self.missing(self.settled)
        return {name: self.purses[-1][name] - self.purses[-2][name] for name in self.players}

    def earned(self, kind, winner, deed):
        names = [horse_name(lane, Wording()).shown for lane in LANES]
        ran = {names[lane]: sum(run.at[lane] for run in self.runs) for lane in LANES}

        def each(score):
            return {name: score([(run, bet) for run in self.runs for bet in run.of(name)]) for name in self.players}

        scores = {
            "horseshoe": each(lambda bets: max((bet.prize for run, bet in bets if run.wins(bet)), default=0)),
            "crystal-ball": each(lambda bets: sum(run.wins(bet) for run, bet in bets)),
            "bookies-friend": each(lambda bets: sum(not run.wins(bet) for run, bet in bets)),
            "broken-heart": each(lambda bets: sum(run.missed_by_a_length(bet) for run, bet in bets)),
            "daredevil": each(lambda bets: sum(bet.lane in (0, 1, 7, 8) for _, bet in bets)),
            "true-love": each(lambda bets: max(sum(bet.lane == lane for _, bet in bets) for lane in LANES)),
            "rocket": {name: self.rank(name, 2) - self.rank(name) for name in self.players},
            "carrot": ran,
            "deckchair": {name: -spaces for name, spaces in ran.items()},
        }[kind]
        if kind == "true-love":
            lane = next(lane for lane in LANES if names[lane] in deed)
            assert sum(len(run.of(winner, lane)) for run in self.runs) == scores[winner]
        return alone_on_top(scores, winner) and int(re.search(r"\d+", deed)[0]) == abs(scores[winner])
