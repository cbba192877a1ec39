"""V65 as the page and scripts see it."""

from msgspec.structs import asdict

from companion.games.v65.bank import line_up
from companion.games.v65.bank.facts import Part
from companion.games.v65.box import copying
from companion.games.v65.box.box import RACES
from companion.games.v65.evening import Evening
from companion.games.v65.race.race import Race, Trotter
from companion.games.v65.views import race_sheets, types
from companion.games.v65.views.bank import bank


def present_race(evening: Evening) -> Race:
    """Before the start, the field as it stands so far."""
    return evening.race or line_up.at_the_start(evening)


def race_view(race: Race) -> types.Summary:
    names = [trotter.name for trotter in race.trotters]
    if race.on_board:  # the throws from before it went there no longer tell where anybody is
        unplaced = tuple(Trotter(one.name, one.form, one.colour, out=one.out) for one in race.trotters)
        order = [names[lane] for lane in race.order]
        return types.Summary(0, {}, None, unplaced, order, arriving=(), cards_due=(), log=(), on_board=True)
    return types.Summary(
        on_board=False,
        rolls=len(race.moves) - len(race.questions),
        positions={trotter.name: trotter.progress for trotter in race.trotters},
        turn=None if race.finished or race.turn is None else names[race.turn],
        trotters=race.trotters,
        order=[names[lane] for lane in race.order],
        arriving=[names[lane] for lane in race.arriving],
        cards_due=race.cards_due,
        log=[move.entry for move in race.moves],
    )


def view(evening: Evening) -> types.Page:
    race = present_race(evening)
    return types.Page(
        step=evening.stage,
        mode=evening.mode,
        race=types.Race(
            number=evening.number,
            of=None if evening.mode == "race" else RACES,
            status=evening.status,
            bets_open=evening.step == "line-up",
            length=race.length or None,
            **asdict(race_view(race)),
            running=[race.trotters[lane].name for lane in race.running_order],
            move=_move(race),
            fresh_rolls=race.fresh_rolls,
        ),
        field=[_runner(evening, horse) for horse in evening.entered],
        results=[race_sheets.result(evening, number) for number in range(1, evening.paid + 1)[-RACES:]],
        standings=evening.standings,
        difference=_difference(evening),
        rules=evening.rules,
        box=evening.box,
        copying=[_copier(one.name, part) for one in evening.roster if (part := evening.copying.get(one.serial))],
        copied=[_copier(player, part) for player, part in copying.mendable(evening)],
        bank=bank(evening) if evening.players else None,
    )


def _copier(player: str, part: Part) -> types.Copier:
    return types.Copier(player, part[0], part[1] if isinstance(part[1], int) else None)


def _move(race: Race) -> types.Move | None:
    """The last throw, with all that has moved its horse since."""
    if not race.moves or race.on_board:
        return None
    move = race.moves[-1]
    trotter, (by, effect) = race.trotters[move.lane], move.dice.card or (0, None)
    reached = trotter.progress - trotter.gap
    return types.Move(
        horse=move.horse,
        trot=move.dice.trot,
        fields=move.fields,
        card=by,
        effect=effect,
        adjusted=reached - max(0, race.origin + move.fields + by),
        total=reached - race.origin,
    )


def _runner(evening: Evening, horse: int) -> types.Runner:
    return types.Runner(
        **asdict(race_sheets.horse_view(evening, horse)),
        colour=evening.round.pawns[horse],
        tied=evening.step == "line-up" and line_up.can_move_inside(evening, horse),
    )


def _difference(evening: Evening) -> types.Difference | None:
    changed = evening.difference
    horses = [horse for horse in changed.forms if evening.quick or horse in evening.owners]
    money: dict[str, int | None] = {**changed.money, **dict.fromkeys(evening.awaiting(*evening.unread))}
    ticks = [name for name in changed.ticks if name in evening.players]
    if not (money.keys() & evening.players or horses or ticks):
        return None
    return types.Difference(
        money=[types.MoneyOwed(name, money[name]) for name in evening.players if name in money],
        forms=[race_sheets.horse_view(evening, horse) for horse in horses],
        ticks=[types.Ticks(name, evening.ticks[name]) for name in ticks],
    )


def _races(evening: Evening, show_odds: bool) -> types.RacesReport:
    return types.RacesReport([race_sheets.sheet(evening, number) for number in range(1, evening.number + 1)[-RACES:]])


def _ledger(evening: Evening, show_odds: bool) -> types.LedgerReport:
    return types.LedgerReport(tuple(evening.ledger))


REPORTS = {"races": _races, "ledger": _ledger}
