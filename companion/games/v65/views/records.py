"""A game of V65 as history keeps it: a record to export, and races to run again."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import asdict

from companion.games.interface import Record
from companion.games.moments import Kind, Moment, Moments
from companion.games.spreadsheet import Cell
from companion.games.v65.evening import Evening
from companion.games.v65.race.race_log import RaceLog, added, changes
from companion.games.v65.views import types
from companion.games.v65.views.page import race_view


def _logs(evening: Evening) -> tuple[RaceLog, ...]:
    return tuple(race.log for race in evening.rounds if race.log)


def record(evening: Evening) -> Record[types.Details]:
    races = [log.race for log in _logs(evening)]
    orders = tuple(tuple(enumerate((race.trotters[lane].name for lane in race.order), 1)) for race in races)
    names = {card.number: card.name for card in evening.box.horses}
    rows: list[tuple[Cell, ...]] = [("race", "what", "player", "horse", "value", "amount", "balance", "note")]
    for number, order in enumerate(orders, 1):
        rows += [(number, "place", None, horse, place, None, None, None) for place, horse in order]
    cash: Counter[str] = Counter()
    for p in evening.ledger:
        cash[p.player] += p.amount
        rows.append((p.race, p.kind, p.player, names.get(p.horse or 0), None, int(p.amount), cash[p.player], p.note))
    # The winners come last, so that every other row keeps the place that scripts know it by.
    for number, order in enumerate(orders, 1):
        rows += [(number, "winner", None, horse, place, None, None, None) for place, horse in order[:1]]
    count = evening.count
    entered = count.entered if count else {}
    rows += [(evening.number, "total", name, None, None, None, money, None) for name, money in entered.items()]
    return Record(
        over=evening.step == "game-over",
        standings=evening.standings,
        details=types.Details(
            players=evening.players,
            rules=evening.rules,
            box=evening.box,
            ticks=evening.ticks,
            ledger=tuple(evening.ledger),
            races=[types.PastRace(length=race.length or None, **asdict(race_view(race))) for race in races],
            totals=entered,
        ),
        rows=tuple(rows),
        orders=orders,
        provisional=bool(evening.unread or (count and entered and count.missing)),
    )


def rerun(evening: Evening, number: int) -> Iterator[tuple[Evening, Moments]]:
    past = _logs(evening)[number - 1]
    log = RaceLog.lined_up(past.start)
    stage = Evening("race", evening.box, evening.rules, number=number)
    yield stage.with_round(number, log=log), (Moment(Kind.START),)
    for event in past.events:
        before, log = log, added(log, event)
        yield stage.with_round(number, log=log), changes(before.race, log.race)
