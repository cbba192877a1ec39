"""The auction: which lot is up, who may bid, and what each bid and sale does."""

from hashlib import blake2s

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.moments import Moments
from companion.games.v65 import commands as asked
from companion.games.v65.bank import limits
from companion.games.v65.bank.facts import Auction, Bid, Posting
from companion.games.v65.bank.mending import marked, reconciled
from companion.games.v65.bank.moments import about
from companion.games.v65.evening import Evening

COMMANDS = (asked.Lot, asked.NoBid, asked.Raise, asked.Pass, asked.Hammer, asked.Buy, asked.Unbuy, asked.Buyer)


def pile(evening: Evening) -> list[int]:
    """The cards for sale, top first. The game's seed shuffles them, so a rebuilt game draws the same."""
    auction = evening.auction

    def depth(horse: int) -> tuple[bool, int, bytes]:
        shuffled = blake2s(f"{evening.seed} {evening.founders} {evening.number} {horse}".encode(errors="replace"))
        under = auction.passed.index(horse) if horse in auction.passed else -1
        return horse != auction.chosen, under, shuffled.digest()

    return sorted(limits.offered(evening), key=depth)


def lot(evening: Evening) -> int | None:
    """The horse under the hammer. There is none once every stable is full, unless the banker draws one."""
    if evening.step != "auction":
        return None
    wanted = evening.auction.chosen or any(limits.has_room(evening, player) for player in evening.players)
    return next(iter(pile(evening)), None) if wanted else None


def next_price(evening: Evening, horse: int, by: int = limits.LEAST_RAISE) -> int:
    bid = standing_bid(evening, horse)
    return bid.price + by if bid else evening.card(horse).price


def standing_bid(evening: Evening, horse: int | None) -> Bid | None:
    return evening.auction.bid if horse == evening.auction.chosen else None


def rivals(evening: Evening) -> list[str]:
    """Those who may yet bid for the lot, or outbid the standing bid."""
    bid, out = evening.auction.bid, evening.auction.out
    keen = (player for player in evening.players if player not in out and limits.has_room(evening, player))
    return [player for player in keen if not (bid and bid.player == player)]


def uncontested(evening: Evening) -> Bid | None:
    """Who can have the lot, and for what, when nobody else is left to bid."""
    horse, left = lot(evening), rivals(evening)
    if not horse or not evening.name(horse):
        return None
    if bid := evening.auction.bid:
        return None if left else bid
    return Bid(left[0], evening.card(horse).price) if len(left) == 1 else None


def apply(evening: Evening, command: asked.BankCommand, number: int, *, late: bool) -> tuple[Evening, Moments]:
    auction = evening.auction
    match command:
        case asked.Lot(horse):
            if horse not in limits.offered(evening):
                raise Refused(N_("{horse} is not offered in this auction."), horse=horse)
            return replace(evening, auction=Auction(horse, auction.passed, standing_bid(evening, horse))), ()
        case asked.NoBid(horse):
            passed = (*(other for other in auction.passed if other != horse), _up(evening, horse))
            return replace(evening, auction=Auction(passed=passed)), (about(evening, "passed", horse),)
        case asked.Raise(horse, player, price, by, overrule):
            least = next_price(evening, _up(evening, horse))
            offer = next_price(evening, horse, by) if price is None else int(price)
            if (bid := standing_bid(evening, horse)) and offer < least:
                raise Refused(N_("{name} has bid {price} already."), name=bid.player, price=bid.price)
            if not overrule:
                limits.check_purchase(evening, horse, player, offer)
            after = replace(evening, auction=Auction(horse, auction.passed, Bid(player, offer), auction.out - {player}))
            return after, (about(evening, "bid", horse, player, offer),)
        case asked.Pass(horse, player):
            if (bid := standing_bid(evening, _up(evening, horse))) and bid.player == player:
                raise Refused(N_("{name} has bid {price} already."), name=player, price=bid.price)
            after = replace(evening, auction=replace(auction, chosen=horse, out=auction.out | {player}))
            if rivals(after):
                return after, ()
            return apply(after, asked.Hammer(horse) if bid else asked.NoBid(horse), number, late=late)
        case asked.Hammer(horse):
            if not (bid := standing_bid(evening, _up(evening, horse))):
                raise Refused(N_("Nobody has bid yet."))
            return _sold(evening, number, horse, bid.player, bid.price)
        case asked.Buy(horse, player, price, overrule):
            name = evening.card(horse).name
            if horse in evening.owners and not late:
                raise Refused(N_("{name} owns {horse} already."), name=evening.owners[horse], horse=name)
            if not overrule and not late:
                limits.check_purchase(evening, horse, player, price)
            return _sold(evening, number, horse, player, price)
        case asked.Buyer(horse, player):
            return reconciled(evening.with_entry(_sale(evening, number, horse).entry, player=player)), ()
        case asked.Unbuy(horse):
            after = evening.without_entries(_sale(evening, number, horse).entry)
            if all(posting.kind != "purchase" or posting.horse != horse for posting in after.ledger):
                after = _unmarked(after, horse)
            return reconciled(after), ()
    raise TypeError(command)


def _sold(evening: Evening, number: int, horse: int, player: str, price: int) -> tuple[Evening, Moments]:
    after = evening.post(Posting(player, "purchase", -price, number, horse))
    if evening.forms.get(horse, form := evening.form(horse)) != form:
        after = marked(after, horse, form)
    if horse == evening.auction.chosen:
        after = replace(after, auction=Auction(passed=evening.auction.passed))
    return reconciled(after), (about(evening, "sold", horse, player, price),)


def _unmarked(evening: Evening, horse: int) -> Evening:
    """A horse that nobody has ever owned has no form of its own."""
    for number, race in enumerate(evening.rounds, 1):
        marks, after = ({h: said for h, said in one.items() if h != horse} for one in (race.marks, race.marks_after))
        evening = evening.with_round(number, marks=marks, marks_after=after)
    return evening


def _sale(evening: Evening, number: int, horse: int) -> Posting:
    sale = next((posting for posting in limits.purchases(evening, number) if posting.horse == horse), None)
    if sale is None:
        raise Refused(N_("Horse {number} was not sold in this auction."), number=horse)
    return sale


def _up(evening: Evening, horse: int) -> int:
    if horse != lot(evening):
        raise Refused(N_("Horse {number} is not the one being sold."), number=horse)
    return horse
