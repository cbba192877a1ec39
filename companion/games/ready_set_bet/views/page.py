"""Ready Set Bet as the page and scripts see it."""

from functools import lru_cache

from msgspec.structs import asdict, replace

from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.bank.dealer import as_shown
from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.bank.payout import payout
from companion.games.ready_set_bet.bank.players import staying
from companion.games.ready_set_bet.bank.settlement import accounts, doubles, outcomes, ranking
from companion.games.ready_set_bet.bank.vip_cards import KNOWN, OnPlaces
from companion.games.ready_set_bet.bank.vip_names import vip_name
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bets import tied_props, winning
from companion.games.ready_set_bet.race.horses import FINISH, HORSES, NAMES, RACES, RED_LINE
from companion.games.ready_set_bet.race.odds import all_odds, win_chances
from companion.games.ready_set_bet.race.race import Race, history, ranks
from companion.games.ready_set_bet.views import types

# Every phone asks for the same ones after each roll.
_all_odds = lru_cache(maxsize=2)(all_odds)


def summary(race: Race) -> types.Summary:
    return types.Summary(
        rolls=len(race.moves),
        finished=race.finished,
        positions=dict(zip(NAMES, race.positions, strict=True)),
        bets_closed_at=race.bets_closed_at,
        winning=winning(race.positions) if race.finished else [],
    )


def view(evening: Evening) -> types.Page:
    race, bank, present = evening.race, evening.bank, sheet(evening, evening.number)
    return types.Page(
        step="game-over" if evening.over else "race",
        race=types.Race(
            number=evening.number,
            of=RACES,
            status=evening.status,
            bets_open=race.bets_open,
            ranks=dict(zip(NAMES, ranks(race.positions), strict=True)),
            bonus_due=_bonus_due(race),
            **asdict(rolls(evening, evening.number)),
        ),
        horses=HORSES,
        track=types.Track(RED_LINE, FINISH),
        players=bank.players,
        rules=bank.rules,
        vip=bank.holdings,
        vip_cards=bank.described,
        retired_cards=bank.retired,
        known_cards=KNOWN,
        open_draws=[evening.open_draws(player.name) for player in bank.players],
        staying=staying(bank),
        set_ups=_set_ups(as_shown(bank, evening.number)),
        unfinished=[number for number, earlier in enumerate(evening.earlier, 1) if not earlier.race.finished],
        sheet=replace(present, standings=evening.standings) if evening.count else present,
    )


def _bonus_due(race: Race) -> str | None:
    horse = None if race.finished or race.open_pair is None else HORSES[race.open_pair]
    return horse.name if horse and horse.bonus else None


@lru_cache(maxsize=2)
def _set_ups(bank: Bank) -> list[types.SetUp]:
    """Who and what is in each of the four races, reached or not."""
    return [
        types.SetUp(
            [one.name for one in bank.playing(race)],
            bank.waiting(race),
            bank.rules_in(race),
            bank.dealt(race),
            bank.companion_deals(race),
        )
        for race in range(1, RACES + 1)
    ]


def rolls(evening: Evening, number: int) -> types.Rolls:
    its = evening.in_race(number)
    bonuses = {move.roll: move.bonus for move in its.race.moves}
    log = [
        types.LogEntry(entry if isinstance(entry, int) else None, bonuses.get(roll, 0))
        for roll, entry in enumerate(its.entries[: its.throws], 1)
    ]
    return types.Rolls(log=log, beyond_finish=len(its.entries) - its.throws, **asdict(summary(its.race)))


def sheet(evening: Evening, number: int) -> types.Sheet:
    """One race's betting: its cards, tokens, outcomes and accounts, and the standings after it."""
    bank, race = evening.bank, evening.races[number - 1]
    return types.Sheet(
        number=number,
        totals=[move.total for move in race.moves],
        doubles=dict(zip(("1-1", "6-6"), doubles(race), strict=True)),
        **asdict(_betting(bank, tuple(race if race.finished else Race() for race in evening.races[:number]))),
    )


@lru_cache(maxsize=4)
def _betting(bank: Bank, races: tuple[Race, ...]) -> types.Betting:
    """Most of a snapshot's work, and the same from roll to roll until the finish."""
    number, race, book = len(races), races[-1], accounts(bank, races)[-1]
    return types.Betting(
        cards=bank.dealt(number),
        outcomes=outcomes(bank, number, race) if race.finished else None,
        tied=tied_props(race.positions) if race.finished else [],
        overruled=[bet for race_number, bet, _ in bank.verdicts if race_number == number],
        tokens=[token for token in bank.tokens if token.race == number and not bank.rules.paper_money],
        racks=[bank.rack(number, player) for player in bank.players],
        extras=[bank.extras(number, player.name) for player in bank.players],
        side_bets=[
            types.SideBet(name, card.id, vip_name(card).text(), bank.backed(number, name, card), card)
            for name in (player.name for player in bank.playing(number))
            for card in bank.hand(number, name)
            if isinstance(card, OnPlaces) and not card.horse
        ],
        done=[said.player for said in bank.done if said.race == number],
        waiting=bank.waiting(number),
        accounts=book,
        payout=payout(book) if race.finished and not bank.waiting(number) else (),
        standings=ranking(bank, book),
    )


def _sheet(evening: Evening, number: int) -> types.SheetReport:
    return types.SheetReport(sheet(evening, number))


def _board(evening: Evening, show_odds: bool) -> types.BoardReport:
    return types.BoardReport(SQUARES)


def _odds(evening: Evening, show_odds: bool) -> types.OddsReport:
    race = evening.race
    withheld = race.finished or (race.bets_open and not show_odds)
    return types.OddsReport(None if withheld else _all_odds(race.positions, race.open_pair))


def _chances(evening: Evening, show_odds: bool) -> types.ChancesReport:
    """How each horse's chance of winning swung, from the gate on. Withheld until the finish."""
    if not evening.race.finished:
        return types.ChancesReport(None)
    swings = zip(*(win_chances(stage.positions, stage.open_pair) for stage in history(evening.race)), strict=True)
    rounded = ([round(chance, 4) for chance in swing] for swing in swings)
    return types.ChancesReport(dict(zip(NAMES, rounded, strict=True)))


REPORTS = {"odds": _odds, "chances": _chances, "board": _board}
RACE_REPORTS = {"sheet": _sheet, "rolls": rolls}
