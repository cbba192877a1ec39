"""The VIP deck as a file of its own. An import adds cards and corrects them, and never takes one away."""

import zlib
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from companion.errors import N_, Message, joined
from companion.games.commands import Strict
from companion.games.json_file import JsonFile
from companion.games.people import likeness, one_line
from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.bank.vip_cards import KNOWN, VipCard, VipCards, meaning
from companion.games.ready_set_bet.bank.vip_hands import describe
from companion.games.ready_set_bet.bank.vip_names import vip_name, what_it_does
from companion.games.ready_set_bet.commands import SetVipCards
from companion.games.ready_set_bet.evening import Evening
from companion.validation import plain, to_json

FORMAT_VERSION = 1

_NO_DECK = N_('This is not a VIP deck. It must have "game": "ready-set-bet" and a "format" number.')
_DECK_FILE = JsonFile("ready-set-bet", FORMAT_VERSION, _NO_DECK, {"cards": N_("VIP cards"), "name": N_("Name")})


class Deck(Strict, frozen=True):
    cards: VipCards


def export_deck(evening: Evening) -> str:
    return _DECK_FILE.write({"cards": [_tidy(plain(card)) for card in evening.bank.described]})


def imported(evening: Evening, text: str) -> SetVipCards:
    """A card in the file corrects the one with its id or its name. Any other is added, unless it is known."""
    deck, others = {card.id: card for card in evening.bank.described}, []
    for card in _read(text):
        namesakes = (old for old in deck.values() if card.name and likeness(old.name) == likeness(card.name))
        if old := deck.get(card.id) or next(namesakes, None):
            deck[old.id] = replace(card, id=old.id, name=card.name or old.name)
        else:
            others.append(card)
    known = (*KNOWN, *deck.values())
    return SetVipCards((*deck.values(), *(card for card in others if not _is_among(card, known))))


def replaces(evening: Evening, command: SetVipCards) -> Message | None:
    was = {card.id: card for card in evening.bank.vip_cards}
    pairs = ((was[card.id], card) for card in command.cards if card.id in was)
    changes = [
        joined(_in_full(old), _in_full(new), by=" → ")
        for old, new in pairs
        if meaning(old) != meaning(new) or old.name not in ("", new.name)
    ]
    if not changes:
        return None
    return Message(N_("The file changes these cards: {cards}."), {"cards": joined(*changes, by="; ")})


def _read(text: str) -> tuple[VipCard, ...]:
    """Checked as a deck of its own. A typed list may lack ids, give a card twice, or have the two known ones."""
    cards = (replace(card, name=one_line(card.name)) for card in _DECK_FILE.read(text, Deck).cards)
    identified = (replace(card, id=card.id or f"{zlib.crc32(to_json(card)):08x}") for card in cards)
    return describe(Bank(), tuple(card for card in dict.fromkeys(identified) if not _is_among(card, KNOWN))).described


def _is_among(card: VipCard, cards: Iterable[VipCard]) -> bool:
    """Only two different names tell apart cards that do the same."""
    alike = (other for other in cards if meaning(other) == meaning(card))
    return any(not card.name or likeness(other.name) in ("", likeness(card.name)) for other in alike)


def _in_full(card: VipCard) -> Message:
    return joined(vip_name(card), what_it_does(card), by=": ") if card.name else what_it_does(card)


def _tidy(fields: dict[str, Any]) -> dict[str, Any]:
    """Without the ids and names that are empty."""
    kept = {name: value for name, value in fields.items() if value != ""}
    return kept | {"parts": [_tidy(part) for part in kept["parts"]]} if "parts" in kept else kept
