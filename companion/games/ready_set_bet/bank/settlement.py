"""The sums. They are worked out afresh from rolls and tokens, so a correction settles again by itself."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from companion.games.people import Standing, standings
from companion.games.ready_set_bet.bank import vip_cards as vip
from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.bank.facts import Bank, Token
from companion.games.ready_set_bet.bank.vip_names import vip_name
from companion.games.ready_set_bet.commands import Outcome
from companion.games.ready_set_bet.race.bets import BETS, tied_props, winning
from companion.games.ready_set_bet.race.horses import LANE
from companion.games.ready_set_bet.race.race import Race, ranks

_TIES: dict[str, Outcome] = {"loses": "lost", "void": "void", "wins": "won"}


class Line(Struct, frozen=True):
    """One sum in an account. A `marked` token needed the host.

    `kind` is won, lost, void, adjustment, a known VIP card, vip for one that `note` names, or forgiven: what a player
    with nothing left does not pay.
    """

    kind: str
    amount: int
    bet: str | None = None
    token: int | None = None
    times: int | None = None
    count: int | None = None
    note: str | None = None
    number: int | None = None
    horse: str | None = None
    marked: bool = False
    card: vip.Effect | None = None


class Account(Struct, frozen=True):
    player: str
    before: int
    lines: tuple[Line, ...]
    after: int


def outcomes(bank: Bank, number: int, race: Race) -> dict[str, Outcome]:
    """Won, lost or void, for every bet of a finished race."""
    results: dict[str, Outcome] = dict.fromkeys(BETS, "lost")
    results |= dict.fromkeys(winning(race.positions), "won")
    results |= dict.fromkeys(tied_props(race.positions), _TIES[bank.rules.tied_prop])
    results |= {bet: outcome for race_number, bet, outcome in bank.verdicts if race_number == number}
    results |= {bet: "void" for bet in {token.bet for token in bank.tokens} if not bank.pays(number, bet)}
    return results


def doubles(race: Race) -> tuple[int, int]:
    """How often 1-1 and 6-6 came up."""
    totals = [move.total for move in race.moves]
    return totals.count(2), totals.count(12)


def accounts(bank: Bank, races: Sequence[Race]) -> list[tuple[Account, ...]]:
    """For each race, the accounts of those who play in it. A race that is not finished has only its adjustments."""
    if bank.rules.paper_money:
        return [() for _ in races]
    money = {player.name: 0 for player in bank.players}
    books = []
    for number, race in enumerate(races, 1):
        results = outcomes(bank, number, race) if race.finished and money else {}
        names = [player.name for player in bank.playing(number)]
        book = tuple(_account(name, money[name], _lines(bank, number, race, name, results)) for name in names)
        money |= {account.player: account.after for account in book}
        books.append(book)
    return books


def ranking(bank: Bank, book: tuple[Account, ...]) -> tuple[Standing, ...]:
    colours = {player.name: str(player.colour) for player in bank.players}
    return standings({account.player: account.after for account in book}, colours)


def _account(player: str, before: int, unordered: Iterator[Line]) -> Account:
    lines = sorted(unordered, key=lambda line: line.amount < 0 or line.kind == "lost")
    after = before + sum(line.amount for line in lines)
    return Account(player, before, (*lines, Line("forgiven", -after)) if after < 0 else tuple(lines), max(0, after))


def _lines(bank: Bank, number: int, race: Race, player: str, results: dict[str, Outcome]) -> Iterator[Line]:
    if results:
        hand = bank.hand(number, player)
        bets = [_bet_line(token, results[token.bet], hand) for token in bank.tokens_of(number, player)]
        yield from bets
        for card in hand:
            horse = bank.backed(number, player, card) if isinstance(card, vip.OnPlaces) else None
            kind, note = (card.id, None) if card in vip.KNOWN else ("vip", vip_name(card).text())
            for amount, count in _card_sums(card, race, [bet.kind for bet in bets], horse):
                yield Line(kind, amount, count=count, note=note, horse=horse, card=card)
    for entry in bank.adjustments:
        if (entry.race, entry.player) == (number, player):
            yield Line("adjustment", entry.amount, note=entry.note, number=entry.number)


def _bet_line(token: Token, outcome: str, hand: list[vip.Effect]) -> Line:
    """A VIP card's token is void while its player does not hold the card."""
    square = SQUARES[token.bet][token.square]
    card = next((card for card in hand if card.id == token.card and isinstance(card, vip.ExtraToken)), None)
    kind = "void" if token.card and not card else outcome
    amount = {"won": token.value * square.times, "lost": -square.penalty - (card.penalty if card else 0), "void": 0}
    note = vip_name(card).text() if card else None
    return Line(kind, amount[kind], token.bet, token.value, square.times, note=note, marked=token.marked, card=card)


def _card_sums(card: vip.Effect, race: Race, bets: list[str], horse: str | None) -> list[tuple[int, int | None]]:
    """What a VIP card brings in, and for how many bets or rolls."""
    match card:
        case vip.EachBet(won=won, lost=lost):
            counts = ((won, bets.count("won")), (lost, bets.count("lost")))
            return [(each * count, count) for each, count in counts if each and count]
        case vip.OnTotal(totals=totals, amount=amount):
            count = sum(move.total in totals for move in race.moves)
            return [(amount * count, count)] if count else []
        case vip.OnPlaces() if horse:
            first, last = sorted((card.best, card.worst))
            return [(card.gain if first <= ranks(race.positions)[LANE[horse]] <= last else -card.penalty, None)]
        case vip.EachRace(amount=amount):
            return [(amount, None)]
    return []
