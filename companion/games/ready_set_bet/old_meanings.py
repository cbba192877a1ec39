"""What stored games may hold that today's commands cannot say. Nobody can enter these; table/stored.py makes them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from msgspec import structs

from companion.games.commands import Command
from companion.games.ready_set_bet.commands import BankCommand, OfARace, Rules
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bets import EXOTICS


class NoteCard(BankCommand, OfARace, frozen=True, tag="note-card"):
    """Notes that a card lies on the table, or forgets that. Tokens on other cards still pay."""

    bet: str
    dealt: bool = True


class AllowCards(BankCommand, frozen=True, tag="allow-cards"):
    """Which kinds of card are allowed, in all four races. Tokens that lie on the others still pay."""

    rules: Rules


def _note_card(evening: Evening, note: NoteCard) -> Evening:
    bank, race, bet = evening.bank, note.race or evening.number, note.bet
    if note.dealt:
        deals = tuple(deal for deal in bank.deals if deal != (race, bet, False))
        return replace(evening, bank=replace(bank, cards=tuple(dict.fromkeys((*bank.cards, (race, bet)))), deals=deals))
    gone = {(number, bet) for number in range(1 if bet in EXOTICS else race, race + 1)}
    return replace(evening, bank=replace(bank, cards=tuple(card for card in bank.cards if card not in gone)))


def _allow_cards(evening: Evening, allowed: AllowCards) -> Evening:
    was, now = structs.asdict(evening.bank.rules), structs.asdict(allowed.rules)
    kept = tuple(switch for switch in evening.bank.switches if was[switch[1]] == now[switch[1]])
    return replace(evening, bank=replace(evening.bank, rules=allowed.rules, switches=kept))


OLD_MEANINGS: dict[type[Command], Callable[[Evening, Any], Evening]] = {NoteCard: _note_card, AllowCards: _allow_cards}
