"""The bank as the page and scripts see it."""

from typing import Any

from companion.errors import Refused
from companion.games.v65 import auction, limits, line_up, tote, training
from companion.games.v65.box import RACES
from companion.games.v65.dues import POOLS, dues, form_changes
from companion.games.v65.facts import Posting
from companion.games.v65.meeting import COLOURS, Meeting
from companion.games.v65.race_sheets import horse_view, tote_view


def bank(meeting: Meeting) -> dict[str, Any]:
    try:
        due = dues(meeting)
    except Refused:
        due = None
    race, stage = meeting.open_round, meeting.stage
    bets = tote_view(meeting, race)
    return {
        "players": [
            _player(meeting, name, colour, due or ()) for name, colour in zip(meeting.players, COLOURS, strict=False)
        ],
        "standings": meeting.standings,
        "start": meeting.limits.cash,
        "horses": [
            horse_view(meeting, horse) | {"owner": owner, "worth": meeting.worth(horse)}
            for horse, owner in sorted(meeting.owners.items())
        ],
        "limits": {
            "buy": limits.may_buy(meeting),
            "entries": meeting.limits.entries,
            "keep": meeting.limits.keep,
            "backed": limits.most_backed(race),
        },
        "offered": [
            {"number": horse, "form": meeting.forms.get(horse)}
            for horse in limits.offered(meeting)
            if stage == "auction"
        ],
        "purchases": limits.purchases(meeting),
        "auction": _auction(meeting) if stage == "auction" else None,
        "training": _training(meeting) if stage == "training" else None,
        "programme": next((one for one in meeting.box.races if one.number == meeting.number), None),
        "entered": meeting.entered,
        "absent": line_up.without_entry(meeting) if stage == "line-up" else [],
        "ran": meeting.ran,
        "selling": sorted(meeting.round.sold) if stage == "sell-back" else [],
        "stakes": bets["stakes"],
        "odds": tote.odds(race),
        "payouts": bets["typed"],
        "tote": bets if stage == "payout" else None,
        "due": due,
        "result": _result(meeting, bets) if stage == "payout" else None,
        "pools": [{"ticks": ticks, "amount": amount} for ticks, amount in POOLS.items()],
        "unread": [
            number
            for number, paid in enumerate(meeting.rounds[: meeting.paid], 1)
            if any(tote.winnings(paid, player) is None for player in meeting.players)
        ],
    }


def _player(meeting: Meeting, name: str, colour: str, due: tuple[Posting, ...]) -> dict[str, Any]:
    hits = [bool(tote.on_the_winner(race, name)) for race in meeting.rounds[: meeting.paid]]
    return {
        "name": name,
        "colour": colour,
        "cash": meeting.cash(name),
        "debt": meeting.debt(name),
        "ticks": meeting.ticks[name],
        "most_ticks": meeting.most_ticks(name),
        "coupon": [*hits, *[None] * (RACES - len(hits))],
        "training": training.money(meeting, name, meeting.number),
        "to_sell": limits.to_sell(meeting, name) if meeting.step == "sell-back" else 0,
        "due": sum(posting.amount for posting in due if posting.player == name),
    }


def _auction(meeting: Meeting) -> dict[str, Any]:
    lot = auction.lot(meeting)
    known = lot if any(card.number == lot for card in meeting.box.horses) else None
    price = auction.next_price(meeting, known) if known else None
    return {
        "lot": horse_view(meeting, known) if known else lot and {"number": lot},
        "bid": auction.standing_bid(meeting, lot),
        "next_price": price,
        "bidders": [
            {
                "name": player,
                "bought": limits.bought(meeting, player),
                "may_buy": limits.has_room(meeting, player),
                "can_pay": meeting.cash(player) >= (price or 0),
            }
            for player in meeting.players
        ],
    }


def _training(meeting: Meeting) -> dict[str, Any]:
    state = meeting.training
    return {
        "first": state.first,
        "turn": training.turn(meeting),
        "order": training.order(meeting),
        "finished": sorted(state.finished),
    }


def _result(meeting: Meeting, bets: dict[str, Any]) -> dict[str, Any]:
    """`markers` are the `forms` that move. The others are at the end of their range already."""
    forms = [
        {"number": horse, "was": meeting.form(horse), "becomes": meeting.form(horse, steps)}
        for horse, steps in form_changes(meeting.round).items()
    ]
    return {
        "winner": meeting.round.winner,
        **{name: bets[name] for name in ("staked", "on_winner", "backers", "winnings")},
        "forms": forms,
        "markers": [change for change in forms if change["was"] != change["becomes"]],
    }
