"""What each command about a player's account does: loans, adjustments, ticks and mended entries."""

from typing import Any

from msgspec.structs import replace

from companion.errors import N_, Overrulable, Refused
from companion.games.moments import Moments
from companion.games.people import one_line
from companion.games.v65 import commands as asked
from companion.games.v65.bank import bets, limits
from companion.games.v65.bank.facts import Certificate, Posting, Wager
from companion.games.v65.bank.mending import reconciled, resized, told
from companion.games.v65.bank.moments import BankMoment
from companion.games.v65.evening import Evening

COMMANDS = (asked.Borrow, asked.Repay, asked.Pay, asked.Mend, asked.Ticks)
# Which way the money goes, whichever sign was typed. Training and adjustments go either way.
_SIGNS = dict.fromkeys(("purchase", "fee", "interest"), -1) | dict.fromkeys(("start", "prize", "sale", "pool"), 1)


def apply(evening: Evening, command: asked.BankCommand, number: int, *, late: bool) -> tuple[Evening, Moments]:
    match command:
        case asked.Borrow(player, overrule):
            size = evening.box.loan_terms().amount
            if len(evening.loans) >= limits.LOAN_CERTIFICATES and not overrule:
                raise Overrulable(N_("All six loan certificates are out."))
            after = evening.post(Posting(player, "loan", size, number))
            taken, outlasts = (number - 1, False) if late else (evening.begun, evening.step == "game-over")
            loan = Certificate(player, size, after.ledger[-1].entry, taken, outlasts=outlasts)
            after = replace(after, certificates=(*evening.certificates, loan))
            return reconciled(after), (BankMoment("loan", player=player, amount=size),)
        case asked.Repay(player, overrule):
            return reconciled(repaid(evening, player, number, late=late, overrule=overrule)), ()
        case asked.Pay(player, amount, note):
            return evening.post(Posting(player, "other", amount, number, note=one_line(note))), ()
        case asked.Mend(entry, amount, keep_odds):
            posting = next((posting for posting in evening.ledger if posting.entry == entry), None)
            if posting is None:
                raise Refused(N_("The ledger has no entry {number}."), number=entry)
            return told(evening, reconciled(_mended(evening, posting, amount, keep_odds=keep_odds))), ()
        case asked.Ticks(player, ticks):
            after = replace(evening, ticks_set={**evening.ticks_set, player: (evening.paid, ticks)})
            return told(evening, reconciled(after), markers=False), ()
    raise TypeError(command)


def repaid(evening: Evening, player: str, number: int, *, late: bool, overrule: bool) -> Evening:
    """Entered late, it was repaid after that race."""
    held = [loan for loan in evening.certificates if loan.repaid is None and loan.taken <= number]
    loan = next((loan for loan in (held if late else evening.loans) if loan.player == player), None)
    if loan is None:
        raise Refused(N_("{name} has no loan."), name=player)
    repayment = Posting(player, "repayment", -loan.amount, number)
    if not overrule and not late:
        limits.check_cash(evening, [repayment])
    after = evening.post(repayment)
    return _with_loan(after, loan, repaid=number if late else evening.begun, repayment=after.ledger[-1].entry)


def _mended(evening: Evening, posting: Posting, amount: int, *, keep_odds: bool) -> Evening:
    """Changes the fact behind the entry, where it has one."""
    size, entry = abs(amount), posting.entry
    loan = next((one for one in evening.certificates if entry in (one.entry, one.repayment)), None)
    match posting.kind:
        case "stake" if posting.horse in evening.rounds[posting.race - 1].entered:
            wager = Wager(posting.player, posting.horse or 0, bool(posting.part))
            after = bets.staked(evening, posting.race, wager, size, keep_odds=keep_odds)
            return after.with_entry(entry, amount=-size)
        case "winnings":
            return bets.paid_out(evening, posting.race, posting.player, size).with_entry(entry, amount=size)
        case "loan" if loan and size:
            return resized(evening, entry, size)
        case "loan" if loan:
            others = tuple(other for other in evening.certificates if other is not loan)
            return replace(evening, certificates=others).without_entries(entry, loan.repayment)
        case "repayment" if loan := loan or next((o for o in evening.certificates if o.entry == posting.part), None):
            if size == loan.amount:
                return evening.with_entry(entry, amount=-size)
            if size:
                raise Refused(N_("A loan is repaid whole. Enter {amount}, or 0 if it was not."), amount=loan.amount)
            changes = {"outlasts": True} if posting.part else {"repaid": None, "repayment": 0}
            return _with_loan(evening, loan, **changes).without_entries(entry)
    return evening.with_entry(entry, amount=size * _SIGNS[posting.kind] if posting.kind in _SIGNS else amount)


def _with_loan(evening: Evening, loan: Certificate, **changes: Any) -> Evening:
    loans = tuple(replace(loan, **changes) if other is loan else other for other in evening.certificates)
    return replace(evening, certificates=loans)
