"""Which card lies in each slot of the board."""

from collections.abc import Collection, Iterable, Mapping

from companion.games.board_photo import Said
from companion.games.ready_set_bet.bank import dealer
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bets import EXOTICS, PROPS
from companion.games.ready_set_bet.race.horses import RACES

_SLOTS: dict[str, Collection[str]] = {
    **{f"prop-slot:{number}": PROPS for number in range(1, dealer.PROP_SLOTS + 1)},
    **{f"exotic-slot:{number}": EXOTICS for number in range(1, RACES + 1)},
}


def is_slot(name: str) -> bool:
    return name in _SLOTS


def slot_number(slot: str) -> int:
    return int(slot.partition(":")[2])


def candidates(evening: Evening, race: int, slot: str) -> list[str]:
    """The cards that may lie there: those that are picked first, and no others once all are."""
    bank, kind = evening.bank, _SLOTS[slot]
    if not getattr(bank.rules_in(race), "props" if kind is PROPS else "exotics"):
        return []
    picked = [bet for bet in bank.dealt(race) if bet in kind]
    complete = bank.companion_deals(race) or len(picked) >= (dealer.PROP_SLOTS if kind is PROPS else race)
    return picked if complete else [*picked, *(bet for bet in kind if bet not in picked)]


def cards_in_slots(
    evening: Evening, race: int, tokens: Iterable[Said], answers: Mapping[str, str | None]
) -> dict[str, str | None]:
    """Those that are known, with None for a slot that the table has called empty."""
    bank, known = evening.bank, dict[str, str | None]()
    for booking in evening.bookings:
        for card in booking.cards:
            if booking.race == race or (booking.race < race and card.bet in EXOTICS):
                known[_slot_of(card.bet, card.slot)] = card.bet
    on_cards = [said for said in tokens if is_slot(said.bet)]
    for said in on_cards:
        if said.bet not in known:
            # Its owner may have entered it already, and so named the card.
            kind, token = _SLOTS[said.bet], (said.player, said.value)
            entered = [t.bet for t in bank.tokens_of(race, said.player) if t.value == said.value and t.bet in kind]
            twins = sum(_SLOTS[other.bet] is kind and (other.player, other.value) == token for other in on_cards)
            possible = entered if len(entered) == twins == 1 else candidates(evening, race, said.bet)
            if len(possible) == 1 and possible[0] not in known.values() and not bank.companion_deals(race):
                known[said.bet] = possible[0]
    for kind in (PROPS, EXOTICS):
        known |= {_slot_of(bet, slot): bet for bet, slot in dealer.slots(bank, race, kind).items()}
    known |= {slot: bet for slot, bet in answers.items() if is_slot(slot)}
    return {
        slot: bet for slot, bet in known.items() if is_slot(slot) and bet in (None, *candidates(evening, race, slot))
    }


def may_have_a_card(evening: Evening, race: int, slot: str) -> bool:
    is_reached = _SLOTS[slot] is PROPS or slot_number(slot) <= race
    return is_reached and bool(candidates(evening, race, slot))


def _slot_of(bet: str, number: int) -> str:
    return f"{'prop' if bet in PROPS else 'exotic'}-slot:{number}"
