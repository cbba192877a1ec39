"""The bank as the page and scripts see it."""

from msgspec.structs import asdict

from companion.errors import Refused
from companion.games.people import standings
from companion.games.v65.bank import auction, limits, line_up, losses, tote, training
from companion.games.v65.bank.dues import POOLS, dues, form_changes
from companion.games.v65.bank.facts import Posting
from companion.games.v65.box.box import RACES
from companion.games.v65.evening import Evening
from companion.games.v65.views import types
from companion.games.v65.views.race_sheets import horse_view, tote_view

_OF_A_RACE = ("prize", "stake", "winnings", "interest")


def bank(evening: Evening) -> types.Bank:
    try:
        due = dues(evening)
    except Refused:
        due = None
    race, stage = evening.open_round, evening.stage
    outcomes, unread = _outcomes(evening, due), evening.unread
    unpaid = evening.awaiting(*unread)
    return types.Bank(
        players=[_player(evening, name, due or (), outcomes.get(name), name in unpaid) for name in evening.players],
        start=evening.start,
        horses=[
            types.StabledHorse(**asdict(horse_view(evening, horse)), worth=evening.worth(horse))
            for horse in sorted(evening.owners)
        ],
        limits=types.Limits(
            buy=limits.may_buy(evening),
            entries=evening.limits.entries,
            keep=evening.limits.keep,
            backed=limits.most_backed(race),
        ),
        offered=[
            types.Offer(horse, evening.forms.get(horse)) for horse in limits.offered(evening) if stage == "auction"
        ],
        purchases=limits.purchases(evening),
        auction=_auction(evening) if stage == "auction" else None,
        training=_training(evening) if stage == "training" else None,
        programme=next((one for one in evening.box.races if one.number == evening.number), None),
        entered=evening.entered,
        absent=line_up.without_entry(evening) if stage == "line-up" else [],
        ran=evening.ran,
        selling=sorted(evening.round.sold) if stage == "sell-back" else [],
        tote=tote_view(evening, race) if stage == "payout" else None,
        awaited=losses.awaited(evening),
        due=due,
        markers=_markers(evening) if stage == "payout" else [],
        pools=[types.Pool(ticks, amount) for ticks, amount in POOLS.items()],
        unread=unread,
    )


def _player(
    evening: Evening, name: str, due: tuple[Posting, ...], outcome: types.Outcome | None, awaits_odds: bool
) -> types.Player:
    hits = [bool(tote.on_the_winner(race, name)) for race in evening.rounds[: evening.paid]]
    return types.Player(
        name=name,
        colour=evening.colours[name],
        cash=evening.cash(name),
        awaits_odds=awaits_odds,
        debt=evening.debt(name),
        ticks=evening.ticks[name],
        most_ticks=evening.most_ticks(name),
        coupon=[*hits, *[None] * (RACES - len(hits))],
        training=training.money(evening, name, evening.number),
        to_sell=limits.to_sell(evening, name) if evening.step == "sell-back" else 0,
        due=sum(posting.amount for posting in due if posting.player == name),
        outcome=outcome,
    )


def _outcomes(evening: Evening, due: tuple[Posting, ...] | None) -> dict[str, types.Outcome]:
    """While a race is being paid, the ranks are those that paying it will give."""
    paying = evening.stage == "payout"
    number = evening.number if paying else evening.paid
    if not number or (paying and due is None):
        return {}
    coming = due if paying and due else ()
    net = dict.fromkeys(evening.players, 0)
    for posting in coming if paying else evening.ledger:
        if posting.race == number and posting.kind in _OF_A_RACE and posting.player in net:
            net[posting.player] += posting.amount
    worth = {one.name: one.money + (net[one.name] if paying else 0) for one in evening.standings}
    waiting, awaited = evening.awaiting(number), losses.awaited(evening)
    final = not (waiting or awaited or evening.unread)
    ranks = {one.name: one.rank for one in standings(worth, evening.colours)} if final else {}
    # One more chip anywhere changes the totals, and with them what a backer gets.
    unknown = {*waiting, *awaited, *(name for name in net if awaited and tote.good_bets(evening.round, name))}
    return {name: types.Outcome(net[name], ranks.get(name)) for name in net if name not in unknown}


def _auction(evening: Evening) -> types.Auction:
    lot = auction.lot(evening)
    known = lot if evening.name(lot) else None
    price = auction.next_price(evening, known) if known else 0
    return types.Auction(
        lot=horse_view(evening, known) if known else types.UnknownHorse(lot) if lot else None,
        bid=auction.standing_bid(evening, lot),
        bidders=[
            types.Bidder(
                name=player,
                bought=limits.bought(evening, player),
                limit=limits.may_buy(evening, player),
                may_buy=limits.has_room(evening, player),
                can_pay=evening.cash(player) >= price,
                passed=player in evening.auction.out,
            )
            for player in evening.players
        ],
        uncontested=auction.uncontested(evening),
    )


def _training(evening: Evening) -> types.Training:
    state = evening.training
    return types.Training(state.first, training.turn(evening), training.order(evening), sorted(state.finished))


def _markers(evening: Evening) -> list[types.FormChange]:
    return [
        types.FormChange(horse, was, becomes)
        for horse, steps in form_changes(evening.round).items()
        if (was := evening.form(horse)) != (becomes := evening.form(horse, steps))
    ]
