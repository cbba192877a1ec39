"""What the caller must say between V65's races: each step's opening, the auctioneer's patter and the training."""

from collections.abc import Callable, Iterator

from companion.errors import N_
from companion.games.ceremony import champions_call
from companion.games.moments import Kind, Moment
from companion.games.speech import Call, Phrase, Wording
from companion.games.v65.bank import auction, training
from companion.games.v65.bank.dues import POOLS
from companion.games.v65.bank.moments import BankMoment
from companion.games.v65.box.box import RACES
from companion.games.v65.evening import Evening
from companion.games.v65.race.forms import FORMS
from companion.games.v65.speech.evening_stories import runner
from companion.games.v65.speech.names import form, in_turn

_AUCTIONS = (
    N_("Welcome to the trotting track! The auction is open."),
    N_("Fresh horses in the ring: the second auction is open."),
    N_("The last auction of the night, and every free horse is for sale."),
)
_TRAININGS = (
    N_("Time for training. Take your horses round the training track with the plain die."),
    N_("Back to the training track."),
    N_("One last round of training."),
)
_BETS = (N_("Lay your bets, face down."), N_("The tote is open."), N_("Chips down, please."))
_SELL_BACKS = (N_("Choose the horses to sell back to the bank."), N_("The bank is buying again. Which will you sell?"))
_OPENINGS = (
    N_("Who bids {price}?"),
    N_("We start at {price}."),
    N_("Do I hear {price}?"),
    N_("Yours for {price}, if nobody else wants it."),
    N_("Who will open at {price}?"),
)
_BIDS = (
    N_("{player} bids {price}!"),
    N_("{price}, says {player}!"),
    N_("I have {price}! Thank you, {player}."),
    N_("{player} goes to {price}! Any more?"),
    N_("{price}! {player} means it."),
    N_("{player}: {price}! Who says more?"),
    N_("And {player} makes it {price}!"),
)
_SALES = (
    N_("Sold! {player} pays {price}."),
    N_("Going, going, gone! {player} has it for {price}."),
    N_("Down comes the hammer at {price}. Congratulations, {player}!"),
    N_("Sold for {price}, and {player} has a new horse!"),
    N_("Gone for {price}! Good luck, {player}."),
)


def call(evening: Evening, moment: Moment, wording: Wording) -> Call | None:
    say, quiet = wording.say, evening.step in ("set-up", "game-over")
    match moment:
        case Moment(Kind.LINE_UP) if not quiet:
            return Call.of(*_opening(evening, wording), gives_way=True)
        case Moment("odds-wanted") if evening.unread:
            return Call.of(say("The standings wait for the odds of race {number}.", number=evening.unread[0]))
        case Moment(Kind.GAME_OVER) if evening.champions:
            return Call.of(*champions_call(evening.standings, _sum_or_points(evening, wording), wording))
        case Moment("auction-over") if evening.step == "auction" and not auction.lot(evening):
            return Call.of(say("That ends the auction."))
        case Moment("training-over") if evening.step == "training" and not training.turn(evening):
            return Call.of(say("Every horse has finished."))
        case BankMoment("changed", number=int(horse)) if evening.step == "line-up" and horse in evening.entered:
            return Call.of(say("A change. {runner}.", runner=runner(evening, horse, wording)))
        case BankMoment(number=int(horse)) if evening.step == "auction":
            return _auctioneer(evening, moment, horse, wording)
        case BankMoment(number=int(horse)) if evening.step == "training" and horse in evening.owners:
            return _trainer(evening, moment, horse, wording)
    return None


def _sum_or_points(evening: Evening, wording: Wording) -> Callable[[int], Phrase | int]:
    if evening.quick and not (evening.count and evening.count.standings):
        return lambda points: wording.ngettext("{count} point", "{count} points", points)
    return lambda money: money


def _opening(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    say, number, block = wording.say, evening.number, (evening.number + 1) // 2
    match evening.step:
        case "auction":
            yield say(in_turn(block, *_AUCTIONS))
            if lot := auction.lot(evening):
                yield from _lot(evening, lot, wording)
        case "training":
            yield say(in_turn(block, *_TRAININGS))
        case "line-up":
            last = number == RACES and evening.mode != "race"
            yield say("The last race of the night.") if last else say("Race {number}.", number=number)
            if number == 1:
                yield say("Line up, with the lowest form on the inside.")
            if not evening.quick:
                yield say(in_turn(number, *_BETS))
        case "sell-back":
            yield say(in_turn(block, *_SELL_BACKS))
        case "pools":
            yield say("That was the last race. Now for the V65 pools.")
            yield from _pools(evening, wording)


def _pools(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    for ticks, pool in reversed(POOLS.items()):
        sharing = [player for player in evening.players if evening.ticks[player] == ticks]
        if not sharing:
            yield wording.say("Nobody has {ticks} right.", ticks=ticks)
            continue
        yield wording.ngettext(
            "With {ticks} right, {players} takes {money}!",
            "With {ticks} right, {players} take {money} each!",
            len(sharing),
            ticks=ticks,
            players=wording.listing(sharing),
            money=pool // len(sharing),
        )


def _lot(evening: Evening, horse: int, wording: Wording) -> Iterator[Phrase]:
    say = wording.say
    if not evening.name(horse):
        yield say("Next is horse number {number}.", number=horse)
        return
    card, now = evening.card(horse), evening.form(horse)
    yield say("Number {number}: {horse}.", number=horse, horse=card.name)
    if now == card.highest:
        yield say("On form {form}.", form=form(now, wording))
    else:
        yield say("Form {form}, and it can reach {best}.", form=form(now, wording), best=form(card.highest, wording))
    if not auction.standing_bid(evening, horse):
        yield say(in_turn(len(evening.ledger) + len(evening.auction.passed), *_OPENINGS), price=card.price)


def _auctioneer(evening: Evening, moment: BankMoment, horse: int, wording: Wording) -> Call | None:
    """A bid that has been beaten, or a lot that has been sold, is not called late."""
    say, bid, player, price = wording.say, auction.standing_bid(evening, horse), moment.player or "", moment.amount or 0
    match moment.kind:
        case "lot" if horse == auction.lot(evening):
            return Call.of(*_lot(evening, horse, wording), gives_way=True)
        case "bid" if bid and (bid.player, bid.price) == (player, price):
            return Call.of(say(in_turn(horse + price // 100, *_BIDS), player=player, price=price), gives_way=True)
        case "sold" if evening.owners.get(horse) == player:
            return Call.of(say(in_turn(len(evening.ledger), *_SALES), player=player, price=price))
        case "passed" if horse not in evening.owners:
            return Call.of(say("No takers for number {number}.", number=horse))
    return None


def _trainer(evening: Evening, moment: BankMoment, horse: int, wording: Wording) -> Call | None:
    say, name, owner, money = wording.say, evening.card(horse).name, evening.owners[horse], moment.amount or 0
    match moment.kind:
        case "training-turn" if wording.turn_prompts and horse == training.turn(evening):
            return Call.of(say("{player} trains {horse}.", player=owner, horse=name), gives_way=True)
        case "training-money":
            text = N_("{player} gets {money}.") if money > 0 else N_("{player} pays {money}.")
            return Call.of(say(text, player=owner, money=abs(money)))
        case "form" if moment.origin != moment.to == FORMS.index(evening.form(horse)):
            better = (moment.to or 0) > (moment.origin or 0)
            text = N_("{horse} goes up to form {form}!") if better else N_("{horse} drops to form {form}.")
            return Call.of(say(text, horse=name, form=form(evening.form(horse), wording)))
    return None
