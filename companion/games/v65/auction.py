"""The auction: which lot is up, who may bid, and what each bid and sale does."""

from hashlib import blake2s

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.moments import Moments
from companion.games.v65 import commands as asked
from companion.games.v65 import limits
from companion.games.v65.facts import Auction, Bid, Posting
from companion.games.v65.meeting import Meeting
from companion.games.v65.mending import afresh, marked
from companion.games.v65.moments import about

COMMANDS = (asked.Lot, asked.NoBid, asked.Raise, asked.Hammer, asked.Buy, asked.Unbuy, asked.Buyer)


def pile(meeting: Meeting) -> list[int]:
    """The cards for sale, top first. The game's seed shuffles them, so a rebuilt game draws the same."""
    auction = meeting.auction

    def depth(horse: int) -> tuple[bool, int, bytes]:
        shuffled = blake2s(f"{meeting.seed} {meeting.players} {meeting.number} {horse}".encode(errors="replace"))
        under = auction.passed.index(horse) if horse in auction.passed else -1
        return horse != auction.chosen, under, shuffled.digest()

    return sorted(limits.offered(meeting), key=depth)


def lot(meeting: Meeting) -> int | None:
    """The horse under the hammer. There is none once every stable is full, unless the banker draws one."""
    if meeting.step != "auction":
        return None
    wanted = meeting.auction.chosen or any(limits.has_room(meeting, player) for player in meeting.players)
    return next(iter(pile(meeting)), None) if wanted else None


def next_price(meeting: Meeting, horse: int, by: int = limits.LEAST_RAISE) -> int:
    bid = standing_bid(meeting, horse)
    return bid.price + by if bid else meeting.card(horse).price


def standing_bid(meeting: Meeting, horse: int | None) -> Bid | None:
    return meeting.auction.bid if horse == meeting.auction.chosen else None


def apply(meeting: Meeting, command: asked.BankCommand, number: int, *, late: bool) -> tuple[Meeting, Moments]:
    auction = meeting.auction
    match command:
        case asked.Lot(horse):
            _for_sale(meeting, horse)
            return replace(meeting, auction=Auction(horse, auction.passed, standing_bid(meeting, horse))), ()
        case asked.NoBid(horse):
            passed = (*(other for other in auction.passed if other != _up(meeting, horse)), _up(meeting, horse))
            return replace(meeting, auction=Auction(passed=passed)), (about(meeting, "passed", horse),)
        case asked.Raise(horse, player, price, by, overrule):
            least = next_price(meeting, _up(meeting, horse))
            offer = next_price(meeting, horse, by) if price is None else int(price)
            if (bid := standing_bid(meeting, horse)) and offer < least:
                raise Refused(N_("{name} has bid {price} already."), name=bid.player, price=bid.price)
            if not overrule:
                limits.check_purchase(meeting, horse, player, offer)
            after = replace(meeting, auction=Auction(horse, auction.passed, Bid(player, offer)))
            return after, (about(meeting, "bid", horse, player, offer),)
        case asked.Hammer(horse):
            if not (bid := standing_bid(meeting, _up(meeting, horse))):
                raise Refused(N_("Nobody has bid yet."))
            return _sold(meeting, number, horse, bid.player, bid.price)
        case asked.Buy(horse, player, price, overrule):
            name = meeting.card(horse).name
            if horse in meeting.owners and not late:
                raise Refused(N_("{name} owns {horse} already."), name=meeting.owners[horse], horse=name)
            if not overrule and not late:
                limits.check_purchase(meeting, horse, player, price)
            return _sold(meeting, number, horse, player, price)
        case asked.Buyer(horse, player):
            return afresh(meeting.with_entry(_sale(meeting, number, horse).entry, player=player)), ()
        case asked.Unbuy(horse):
            after = meeting.without_entries(_sale(meeting, number, horse).entry)
            if all(posting.kind != "purchase" or posting.horse != horse for posting in after.ledger):
                after = _unmarked(after, horse)
            return afresh(after), ()
    raise TypeError(command)


def _sold(meeting: Meeting, number: int, horse: int, player: str, price: int) -> tuple[Meeting, Moments]:
    after = meeting.post(Posting(player, "purchase", -price, number, horse))
    if meeting.forms.get(horse, form := meeting.form(horse)) != form:
        after = marked(after, horse, form)
    if horse == meeting.auction.chosen:
        after = replace(after, auction=Auction(passed=meeting.auction.passed))
    return afresh(after), (about(meeting, "sold", horse, player, price),)


def _unmarked(meeting: Meeting, horse: int) -> Meeting:
    """A horse that nobody has ever owned has no form of its own."""
    for number, race in enumerate(meeting.rounds, 1):
        marks, after = ({h: said for h, said in one.items() if h != horse} for one in (race.marks, race.marks_after))
        meeting = meeting.with_round(number, marks=marks, marks_after=after)
    return meeting


def _sale(meeting: Meeting, number: int, horse: int) -> Posting:
    sale = next((posting for posting in limits.purchases(meeting, number) if posting.horse == horse), None)
    if sale is None:
        raise Refused(N_("Horse {number} was not sold in this auction."), number=horse)
    return sale


def _for_sale(meeting: Meeting, horse: int) -> None:
    if horse not in limits.offered(meeting):
        raise Refused(N_("{horse} is not offered in this auction."), horse=horse)


def _up(meeting: Meeting, horse: int) -> int:
    if horse != lot(meeting):
        raise Refused(N_("Horse {number} is not the one being sold."), number=horse)
    return horse
