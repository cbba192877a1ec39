"""One race as the page shows it: its result, its tote, and all its facts for mending."""

from typing import Any

from companion.games.v65.bank import limits, tote, training
from companion.games.v65.bank.facts import Round
from companion.games.v65.evening import Evening


def horse_view(evening: Evening, horse: int) -> dict[str, Any]:
    card = evening.card(horse)
    printed = {"name": card.name, "price": card.price, "lowest": card.lowest, "highest": card.highest}
    return {"number": horse, **printed, "form": evening.form(horse)}


def result(evening: Evening, number: int) -> dict[str, Any]:
    race, owners = evening.rounds[number - 1], evening.books.starts[number - 1].owners

    def runner(horse: int) -> dict[str, Any]:
        name = race.log.race.trotters[race.entered.index(horse)].name if race.log else evening.card(horse).name
        return {"number": horse, "name": name, "colour": race.pawns[horse], "owner": owners.get(horse)}

    order = race.finishers
    out = [race.entered[lane] for lane, trotter in enumerate(race.log.race.trotters) if trotter.out] if race.log else []
    return {"race": number, "order": [runner(horse) for horse in order], "out": [runner(horse) for horse in out]}


def tote_view(evening: Evening, race: Round) -> dict[str, Any]:
    players, order = evening.players, race.finishers
    on_winner = sum(tote.on_the_winner(race, player) for player in players)
    true_odds = round(tote.pool(race) / on_winner, 2) if on_winner else None
    return {
        "horses": [
            {
                "number": horse,
                "name": evening.card(horse).name,
                "colour": race.pawns[horse],
                "place": order.index(horse) + 1 if horse in order else None,
                "staked": sum(stake for wager, stake in race.stakes.items() if wager.horse == horse),
            }
            for horse in race.entered
        ],
        "stakes": [{**vars(wager), "amount": amount} for wager, amount in race.stakes.items()],
        "done": [player for player in players if player in race.done],
        "staked": sum(race.stakes.values()),
        "on_winner": on_winner,
        "true_tote": race.true_tote,
        "odds": true_odds if race.true_tote else tote.odds(race),
        "backers": [player for player in players if tote.good_bets(race, player)],
        "typed": {player: won for player in players if (won := tote.typed_winnings(race, player)) is not None},
        "winnings": {player: tote.winnings(race, player) for player in players},
    }


def sheet(evening: Evening, number: int) -> dict[str, Any]:
    """`horses` are those that had an owner then, in the form that they had at the start."""
    race, start = evening.rounds[number - 1], evening.books.starts[number - 1]
    return result(evening, number) | {
        "paid": number <= evening.paid,
        "entered": race.entered if race.log else (),
        "horses": [
            horse_view(evening, horse) | {"owner": start.owners.get(horse), "form": evening.form(horse, 0, start.forms)}
            for horse in sorted(start.forms if evening.quick else start.owners)
        ],
        "log": [move.entry for move in race.log.race.moves] if race.log else [],
        "purchases": limits.purchases(evening, number),
        "training": {player: training.money(evening, player, number) for player in evening.players},
        "tote": tote_view(evening, race),
        "sold": sorted(race.sold),
    }
