"""What each of the banker's commands does within a step."""

from msgspec.structs import replace

from companion.errors import N_, Overrulable, Refused
from companion.games.people import one_line
from companion.games.v65 import commands as asked
from companion.games.v65 import limits, line_up
from companion.games.v65.commands import BankCommand
from companion.games.v65.forms import shifted
from companion.games.v65.meeting import Meeting, Posting, Wager

_STAGES: dict[type[BankCommand], str] = {
    **dict.fromkeys((asked.Buy, asked.Unbuy), "auction"),
    asked.Training: "training",
    **dict.fromkeys((asked.Enter, asked.Inside, asked.Pawn), "line-up"),
    **dict.fromkeys((asked.Stake, asked.Odds, asked.Payout), "payout"),
    asked.Sell: "sell-back",
}


def apply(meeting: Meeting, command: BankCommand) -> Meeting:
    if meeting.quick:
        raise Refused(N_("A quick race has no bank."))
    if _STAGES.get(type(command), meeting.stage) != meeting.stage:
        raise Refused(N_("That belongs to another step of the game."))
    if (player := getattr(command, "player", None)) is not None and player not in meeting.players:
        raise Refused(N_("Nobody called {name} is playing."), name=player)
    return _money(meeting, command) or _bets(meeting, command) or _horses(meeting, command)


def _horses(meeting: Meeting, command: BankCommand) -> Meeting:
    match command:
        case asked.Buy(horse, player, price, overrule):
            name = meeting.box.card(horse).name
            if horse in meeting.owners:
                raise Refused(N_("{name} owns {horse} already."), name=meeting.owners[horse], horse=name)
            if not overrule:
                limits.check_purchase(meeting, horse, player, price)
            owners, forms = {**meeting.owners, horse: player}, {**meeting.forms, horse: meeting.form(horse)}
            return replace(meeting, owners=owners, forms=forms).post(
                Posting(player, "purchase", -price, meeting.number, horse)
            )
        case asked.Unbuy(horse):
            sale = next((posting for posting in limits.purchases(meeting) if posting.horse == horse), None)
            if sale is None:
                raise Refused(N_("Horse {number} was not sold in this auction."), number=horse)
            owners = {other: owner for other, owner in meeting.owners.items() if other != horse}
            forms = {other: form for other, form in meeting.forms.items() if other != horse or horse in meeting.sold}
            return replace(meeting, owners=owners, forms=forms).with_ledger(p for p in meeting.ledger if p != sale)
        case asked.SetForm(horse, form):
            card = meeting.box.card(horse)
            if shifted(form, 0, card.lowest, card.highest) != form:
                message = N_("The form of {horse} stays between {lowest} and {highest}.")
                raise Refused(message, horse=card.name, lowest=card.lowest, highest=card.highest)
            meeting = replace(meeting, forms={**meeting.forms, horse: form})
            return line_up.with_entries(meeting, meeting.entered) if meeting.step == "line-up" else meeting
        case asked.Enter(horse, entered):
            others = [other for other in meeting.entered if other != _owned(meeting, horse)]
            return line_up.with_entries(meeting, [*others, _owned(meeting, horse)] if entered else others)
        case asked.Inside(horse):
            return line_up.moved_inside(meeting, _running(meeting, horse))
        case asked.Pawn(horse, colour):
            return line_up.with_pawn(meeting, _running(meeting, horse), colour)
        case asked.Sell(horse, sold):
            one = {_owned(meeting, horse)}
            return replace(meeting, selling=meeting.selling | one if sold else meeting.selling - one)
    raise TypeError(command)


def _bets(meeting: Meeting, command: BankCommand) -> Meeting | None:
    match command:
        case asked.Stake(player, horse, amount, place, overrule):
            if place and not meeting.rules.place_bets:
                raise Refused(N_("This table does not play with place bets."))
            stakes = {**meeting.stakes, Wager(player, _running(meeting, horse), place): amount}
            meeting = replace(meeting, stakes={wager: stake for wager, stake in stakes.items() if stake})
            if amount and not overrule:
                limits.check_stakes(meeting, player)
            return meeting
        case asked.Odds(times):
            return replace(meeting, odds=times)
        case asked.Payout(player, won):
            payouts = {**meeting.payouts, player: won}
            return replace(meeting, payouts={name: paid for name, paid in payouts.items() if paid is not None})
    return None


def _money(meeting: Meeting, command: BankCommand) -> Meeting | None:
    number = meeting.number
    match command:
        case asked.Training(player, amount):
            others = tuple(p for p in meeting.ledger if (p.player, p.kind, p.race) != (player, "training", number))
            return meeting.with_ledger(others).post(*([Posting(player, "training", amount, number)] if amount else []))
        case asked.Borrow(player, overrule):
            size = meeting.box.loan_terms().amount
            if len(meeting.loans) >= limits.LOAN_CERTIFICATES and not overrule:
                raise Overrulable(N_("All six loan certificates are out."))
            meeting = meeting.post(Posting(player, "loan", size, number))
            return replace(meeting, loans=(*meeting.loans, meeting.ledger[-1]))
        case asked.Repay(player, overrule):
            at = next((at for at, loan in enumerate(meeting.loans) if loan.player == player), None)
            if at is None:
                raise Refused(N_("{name} has no loan."), name=player)
            repayment = Posting(player, "repayment", -meeting.loans[at].amount, number)
            if not overrule:
                limits.check_cash(meeting, [repayment])
            return replace(meeting, loans=meeting.loans[:at] + meeting.loans[at + 1 :]).post(repayment)
        case asked.Pay(player, amount, note):
            return meeting.post(Posting(player, "other", amount, number, note=one_line(note)))
        case asked.Mend(entry, amount):
            if all(posting.entry != entry for posting in meeting.ledger):
                raise Refused(N_("The ledger has no entry {number}."), number=entry)
            ledger, loans = (
                tuple(replace(posting, amount=amount) if posting.entry == entry else posting for posting in postings)
                for postings in (meeting.ledger, meeting.loans)
            )
            return replace(meeting, loans=tuple(loan for loan in loans if loan.amount > 0)).with_ledger(ledger)
        case asked.Ticks(player, ticks):
            return replace(meeting, ticks={**meeting.ticks, player: ticks})
    return None


def _owned(meeting: Meeting, horse: int) -> int:
    if horse not in meeting.owners:
        raise Refused(N_("Nobody owns horse {number}."), number=horse)
    return horse


def _running(meeting: Meeting, horse: int) -> int:
    if horse not in meeting.entered:
        raise Refused(N_("Horse {number} is not in this race."), number=horse)
    return horse
