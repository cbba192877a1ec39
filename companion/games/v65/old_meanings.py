"""What stored games may hold that today's commands cannot say. Nobody can enter these; table/stored.py makes them."""

from msgspec.structs import replace

from companion.games.commands import OldMeaning
from companion.games.v65 import commands as asked
from companion.games.v65.bank import line_up
from companion.games.v65.bank.facts import Reading
from companion.games.v65.bank.mending import marked, rebooked
from companion.games.v65.evening import Evening
from companion.games.v65.race.race_log import card_roll, with_card


class LooseCard(asked.TrotCard, OldMeaning, frozen=True, tag="loose-card"):
    """A trot card that replaces all that was said of it, and whose fields stay when its throw is struck."""

    def applied_to(self, evening: Evening) -> Evening:
        if not (log := evening.log):
            return evening
        log = with_card(log, self.roll or card_roll(log.race), (self.by, self.effect), part_of=0)
        return evening.with_round(evening.number, log=log)


class FormForLater(asked.SetForm, OldMeaning, frozen=True, tag="form-for-later"):
    """A form that leaves a race under way as it began."""

    def applied_to(self, evening: Evening) -> Evening:
        return line_up.in_order(rebooked(marked(evening, self.number, self.form)))


class OddsForAnyWinner(asked.Odds, OldMeaning, frozen=True, tag="odds-for-any-winner"):
    """Odds that stand when the winner changes."""

    def applied_to(self, evening: Evening) -> Evening:
        return evening.with_round(evening.number, odds=None if self.times is None else Reading(self.times))


class PayoutForAnyWinner(asked.Payout, OldMeaning, frozen=True, tag="payout-for-any-winner"):
    """Winnings that stand when the winner or the bets change."""

    def applied_to(self, evening: Evening) -> Evening:
        others = {name: read for name, read in evening.round.payouts.items() if name != self.player}
        own = {} if self.amount is None else {self.player: Reading(int(self.amount))}
        return evening.with_round(evening.number, payouts=others | own)


class OverwriteEntry(asked.Mend, OldMeaning, frozen=True, tag="overwrite-entry"):
    """Changes one figure of the ledger, and the debt if that was of a loan still held. The fact behind it stays."""

    def applied_to(self, evening: Evening) -> Evening:
        held, repaid = [loan for loan in evening.loans if loan.entry == self.entry], evening.begun
        loans = tuple(
            replace(loan, amount=self.amount, repaid=None if self.amount > 0 else repaid) if loan in held else loan
            for loan in evening.certificates
        )
        return rebooked(replace(evening, certificates=loans).with_entry(self.entry, amount=self.amount))


class OverwriteTicks(asked.Ticks, OldMeaning, frozen=True, tag="overwrite-ticks"):
    """Ticks that do not share out the pools again."""

    def applied_to(self, evening: Evening) -> Evening:
        return rebooked(replace(evening, ticks_set={**evening.ticks_set, self.player: (evening.paid, self.ticks)}))


OLD_MEANINGS = (LooseCard, FormForLater, OddsForAnyWinner, PayoutForAnyWinner, OverwriteEntry, OverwriteTicks)
