"""The companion as dealer of the props and exotic finishes.

A race's cards are drawn once, when it is reached, and are facts from then on. So nothing that follows deals them anew.
"""

from collections.abc import Collection, Iterable
from hashlib import blake2s

from msgspec.structs import replace

from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.commands import SEEDS
from companion.games.ready_set_bet.race.bets import EXOTICS, PROPS
from companion.games.ready_set_bet.race.horses import RACES

PROP_SLOTS = 5


def choose(bank: Bank, race: int, seed: int | None) -> Bank:
    """From that race on. A game keeps its first seed, so that switching back and forth shuffles nothing."""
    kept = (choice for choice in bank.dealers if choice[0] < race)
    return replace(bank, seed=seed if bank.seed is None else bank.seed, dealers=(*kept, (race, seed is not None)))


def deal_up_to(bank: Bank, last: int) -> Bank:
    for race in range(1, last + 1):
        if bank.companion_deals(race) and race not in dict(bank.drawn):
            bank = replace(bank, drawn=(*bank.drawn, (race, _draw(bank, race))))
    return bank


def as_shown(bank: Bank, last: int) -> Bank:
    """Without the cards of a race that undo has left again."""
    return replace(bank, drawn=tuple(drawn for drawn in bank.drawn if drawn[0] <= last))


def slots(bank: Bank, race: int, kind: Collection[str]) -> dict[str, int]:
    """Its cards of that kind, each with its slot on the board, counted from the left."""
    cards = (bet for bet in bank.dealt(race) if bet in kind and bank.companion_deals(race))
    return {bet: slot for slot, bet in enumerate(cards, 1)}


def next_seed(bank: Bank) -> int | None:
    """For the same game again: the same dealer, and other cards."""
    return (bank.seed + 1) % SEEDS if bank.seed is not None and bank.companion_deals(RACES) else None


def _draw(bank: Bank, race: int) -> tuple[str, ...]:
    """Five props, and an exotic finish for each race so far. Those that are known to lie there keep their slots."""
    used = {bet for number in range(1, RACES + 1) if number != race for bet in bank.laid(number)}
    staying = [bet for bet in bank.laid(race - 1) if bet in EXOTICS]
    exotics = [*staying, *(bet for bet in _deck(bank, EXOTICS, used) if bet not in staying)]
    return (*_deck(bank, PROPS, used)[:PROP_SLOTS], *exotics[: max(race, len(staying))])


def _deck(bank: Bank, cards: Iterable[str], used: Collection[str]) -> list[str]:
    """Top first, with the used cards at the bottom."""
    return sorted(cards, key=lambda bet: (bet in used, blake2s(f"{bank.seed} {bet}".encode()).digest()))
