"""One race as the page shows it: its result, its tote, and all its facts for mending."""

from msgspec.structs import asdict

from companion.games.v65.bank import limits, tote, training
from companion.games.v65.bank.facts import Round, Start
from companion.games.v65.evening import Evening
from companion.games.v65.views import types


def horse_view(evening: Evening, horse: int, then: Start | None = None) -> types.Horse:
    """Now, or at the start of a race."""
    card, books = evening.card(horse), then or evening.books
    form = evening.form(horse, 0, books.forms)
    return types.Horse(horse, card.name, card.price, card.lowest, card.highest, form, books.owners.get(horse))


def result(evening: Evening, number: int) -> types.Result:
    race, owners = evening.rounds[number - 1], evening.books.starts[number - 1].owners

    def runner(horse: int) -> types.Finisher:
        name = race.log.race.trotters[race.entered.index(horse)].name if race.log else evening.card(horse).name
        return types.Finisher(horse, name, race.pawns[horse], owners.get(horse))

    order = race.finishers
    out = [race.entered[lane] for lane, trotter in enumerate(race.log.race.trotters) if trotter.out] if race.log else []
    return types.Result(number, [runner(horse) for horse in order], [runner(horse) for horse in out])


def tote_view(evening: Evening, race: Round) -> types.Tote:
    players, order = evening.players, race.finishers
    staked, on_winner = tote.totals(race)
    true_odds = round(tote.pool(race) / on_winner, 2) if on_winner else None
    return types.Tote(
        horses=[
            types.ToteHorse(
                number=horse,
                name=evening.card(horse).name,
                colour=race.pawns[horse],
                place=order.index(horse) + 1 if horse in order else None,
                staked=sum(stake for wager, stake in race.stakes.items() if wager.horse == horse),
            )
            for horse in race.entered
        ],
        stakes=[types.Stake(wager.player, wager.horse, wager.place, amount) for wager, amount in race.stakes.items()],
        done=[player for player in players if player in race.done],
        entering=[player for player in players if player in race.on_phones - race.done],
        staked=staked,
        on_winner=on_winner,
        true_tote=race.true_tote,
        odds=true_odds if race.true_tote else tote.odds(race),
        remembered=tote.is_remembered(race),
        backers=[player for player in players if tote.good_bets(race, player)],
        typed={player: won for player in players if (won := tote.typed_winnings(race, player)) is not None},
        winnings={player: tote.winnings(race, player) for player in players},
    )


def sheet(evening: Evening, number: int) -> types.Sheet:
    """`horses` are those that had an owner then, in the form that they had at the start."""
    race, start = evening.rounds[number - 1], evening.books.starts[number - 1]
    return types.Sheet(
        **asdict(result(evening, number)),
        paid=number <= evening.paid,
        entered=race.entered if race.log else (),
        horses=[horse_view(evening, horse, start) for horse in sorted(start.forms if evening.quick else start.owners)],
        log=[move.entry for move in race.log.race.moves] if race.log and not race.log.race.on_board else [],
        purchases=limits.purchases(evening, number),
        training={player: training.money(evening, player, number) for player in evening.players},
        tote=tote_view(evening, race),
        sold=sorted(race.sold),
    )
