"""What stored games may hold that today's commands cannot say. Nobody can enter these; table/stored.py makes them."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.games.commands import Command
from companion.games.v65 import commands as asked
from companion.games.v65.bank import line_up
from companion.games.v65.bank.facts import Reading
from companion.games.v65.bank.mending import marked, rebooked
from companion.games.v65.evening import Evening
from companion.games.v65.race.race_log import card_roll, with_card


class LooseCard(asked.TrotCard, frozen=True, tag="loose-card"):
    """A trot card that replaces all that was said of it, and whose fields stay when its throw is struck."""


class FormForLater(asked.SetForm, frozen=True, tag="form-for-later"):
    """A form that leaves a race under way as it began."""


class OddsForAnyWinner(asked.Odds, frozen=True, tag="odds-for-any-winner"):
    """Odds that stand when the winner changes."""


class PayoutForAnyWinner(asked.Payout, frozen=True, tag="payout-for-any-winner"):
    """Winnings that stand when the winner or the bets change."""


class OverwriteEntry(asked.Mend, frozen=True, tag="overwrite-entry"):
    """Changes one figure of the ledger, and the debt if that was of a loan still held. The fact behind it stays."""


class OverwriteTicks(asked.Ticks, frozen=True, tag="overwrite-ticks"):
    """Ticks that do not share out the pools again."""


def _card(evening: Evening, card: LooseCard) -> Evening:
    if not (log := evening.log):
        return evening
    log = with_card(log, card.roll or card_roll(log.race), (card.by, card.effect), part_of=0)
    return evening.with_round(evening.number, log=log)


def _form(evening: Evening, said: FormForLater) -> Evening:
    return line_up.in_order(rebooked(marked(evening, said.number, said.form)))


def _odds(evening: Evening, odds: OddsForAnyWinner) -> Evening:
    return evening.with_round(evening.number, odds=None if odds.times is None else Reading(odds.times))


def _payout(evening: Evening, won: PayoutForAnyWinner) -> Evening:
    others = {name: read for name, read in evening.round.payouts.items() if name != won.player}
    own = {} if won.amount is None else {won.player: Reading(int(won.amount))}
    return evening.with_round(evening.number, payouts=others | own)


def _entry(evening: Evening, mend: OverwriteEntry) -> Evening:
    held, repaid = [loan for loan in evening.loans if loan.entry == mend.entry], evening.begun
    loans = tuple(
        replace(loan, amount=mend.amount, repaid=None if mend.amount > 0 else repaid) if loan in held else loan
        for loan in evening.certificates
    )
    return rebooked(replace(evening, certificates=loans).with_entry(mend.entry, amount=mend.amount))


def _ticks(evening: Evening, said: OverwriteTicks) -> Evening:
    return rebooked(replace(evening, ticks_set={**evening.ticks_set, said.player: (evening.paid, said.ticks)}))


OLD_MEANINGS: dict[type[Command], Callable[[Evening, Any], Evening]] = {
    LooseCard: _card,
    FormForLater: _form,
    OddsForAnyWinner: _odds,
    PayoutForAnyWinner: _payout,
    OverwriteEntry: _entry,
    OverwriteTicks: _ticks,
}
