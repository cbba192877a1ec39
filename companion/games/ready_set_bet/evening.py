"""A game of Ready Set Bet at one instant: its races so far, and its bank."""

from msgspec import Struct

from companion.games.commands import Reason
from companion.games.final_totals import Count
from companion.games.interface import Question, Status
from companion.games.people import Standing
from companion.games.ready_set_bet.bank.booking import Booking
from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.bank.settlement import accounts, ranking
from companion.games.ready_set_bet.commands import Roll
from companion.games.ready_set_bet.race.horses import RACES
from companion.games.ready_set_bet.race.race import Race

Entry = int | Reason


class Evening(Struct, frozen=True):
    """`entries` keeps the throws that a correction has left beyond the finish, so that another can bring them back."""

    earlier: tuple["Evening", ...] = ()  # as each race was left, without the bank or the races before
    started: bool = False
    entries: tuple[Entry, ...] = ()
    serials: tuple[int, ...] = ()  # one for each entry, which stays while its place changes
    race: Race = Race()
    over: bool = False
    bank: Bank = Bank()
    bookings: tuple[Booking, ...] = ()  # outside the bank, since undo takes them back

    @property
    def number(self) -> int:
        return len(self.earlier) + 1

    @property
    def races(self) -> tuple[Race, ...]:
        return (*(earlier.race for earlier in self.earlier), self.race)

    @property
    def status(self) -> Status:
        return "finished" if self.race.finished else "running" if self.started else "waiting"

    @property
    def questions(self) -> tuple[Question, ...]:
        counted = enumerate(self.entries[: self.race.throws], 1)
        return tuple(Question(roll, entry) for roll, entry in counted if isinstance(entry, str))

    @property
    def throws(self) -> int:
        return self.race.throws

    @property
    def last_closed(self) -> int:
        """The number of the last race whose bets have closed, or 0."""
        return self.number - self.race.bets_open

    @property
    def not_entered(self) -> list[str]:
        """The players whom any finished race still waits for, so that the standings may yet change."""
        finished = (number for number, race in enumerate(self.races, 1) if race.finished)
        return list(dict.fromkeys(name for number in finished for name in self.bank.waiting(number)))

    @property
    def count(self) -> Count | None:
        """A table whose players never joined has had its own money, whatever the rules say."""
        bank = self.bank
        if not self.over or not (bank.rules.paper_money or bank.totals.others or not bank.players):
            return None
        return bank.totals.count({player.name: str(player.colour) for player in bank.playing(self.number)})

    @property
    def standings(self) -> tuple[Standing, ...]:
        if count := self.count:
            return count.standings
        return ranking(self.bank, accounts(self.bank, self.races)[-1])

    def open_draws(self, player: str) -> list[int]:
        """The races for which a player's own phone may take a VIP card, or change the one that it took.

        Each is drawn for when the race before it has finished, and is settled once it counts in one whose bets have
        closed.
        """
        bank, closed = self.bank, range(1, self.last_closed + 1)
        return [
            race
            for race in range(2, min(self.number + self.race.finished, RACES) + 1)
            if not (self.over or bank.rules.paper_money)
            and bank.rules_in(race).vip
            and all(any(one.name == player for one in bank.playing(number)) for number in (race - 1, race))
            and not any(taken.counts_in(number) for taken in bank.taken_for(race, player) for number in closed)
        ]

    def in_race(self, number: int) -> "Evening":
        return (*self.earlier, self)[number - 1]

    def thrown(self, roll: int) -> Roll | None:
        return Roll(entry) if isinstance(entry := self.entries[roll - 1], int) else None
