"""VIP cards come into the deck and into the players' hands."""

from msgspec.structs import replace

from companion.errors import N_, BadField, Message, Refused
from companion.games.people import new_name
from companion.games.ready_set_bet.bank.facts import Bank, Holding, SideBet
from companion.games.ready_set_bet.bank.vip_cards import (
    KNOWN,
    MAX_CARDS,
    ExtraToken,
    OnPlaces,
    VipCard,
    effects,
    meaning,
)
from companion.games.ready_set_bet.commands import TakeCard
from companion.games.ready_set_bet.race.horses import RACES
from companion.validation import quoted

_SAME_ID = N_("Two VIP cards have the id {id}.")


def describe(bank: Bank, described: tuple[VipCard, ...]) -> Bank:
    """Tokens follow their card's value, and a card that somebody holds stays in this game."""
    if len(described) > MAX_CARDS:
        raise Refused(N_("The deck holds at most {limit} VIP cards. The host can remove some."), limit=MAX_CARDS)
    cards: dict[str, VipCard] = {card.id: card for card in KNOWN}
    for card in described:
        if not card.id:
            raise BadField("id", Message(N_("This is missing.")))
        if card.id in cards:
            raise BadField("id", Message(_SAME_ID, {"id": quoted(card.id)}))
        cards[card.id] = replace(card, name=card.name and new_name(card.name, (other.name for other in cards.values())))
    gone = {holding.card for holding in bank.holdings} - set(cards)
    values = {one.id: one.value for card in described for one in effects(card, RACES) if isinstance(one, ExtraToken)}
    return replace(
        bank,
        described=tuple(cards[card.id] for card in described),
        retired=tuple(card for card in bank.vip_cards if card.id in gone),
        tokens=tuple(replace(t, value=values[t.card]) if t.card in values else t for t in bank.tokens),
    )


def take(bank: Bank, pick: TakeCard, closed: int) -> Bank:
    """In place of what the player had taken for that race. `closed` is the last race whose bets have closed."""
    race, player = pick.race, bank.player(pick.player).name
    others = tuple(holding for holding in bank.holdings if holding not in bank.taken_for(race, player))
    if pick.card is None:
        return _without_slips(replace(bank, holdings=others))
    if not bank.rules_in(race).vip:
        raise Refused(N_("Race {number} is played without VIP cards."), number=race)
    card = _in_the_deck(bank, pick.card)
    waits = 0 if pick.backdate or closed < race else closed
    holding = Holding(race, player, (card or pick.card).id, waits_through=waits)
    bank = _without_slips(replace(bank, holdings=(*others, holding)))
    if card:
        return bank
    bank = describe(bank, (*bank.described, pick.card))
    return replace(bank, learnt=(*bank.learnt, bank.described[-1]))


def _in_the_deck(bank: Bank, given: VipCard) -> VipCard | None:
    """The card that does the same, whoever described it first."""
    alike = [card for card in bank.vip_cards if meaning(card) == meaning(given)]
    if not alike and any(card.id == given.id for card in bank.vip_cards):
        raise Refused(_SAME_ID, id=quoted(given.id))
    return min(alike, key=lambda card: card.id != given.id, default=None)


def _without_slips(bank: Bank) -> Bank:
    """A card that came into the deck by being taken leaves it when the last holder takes it back."""
    held = {holding.card for holding in bank.holdings}
    slips = [card for card in bank.learnt if card.id not in held]
    return replace(
        bank,
        described=tuple(card for card in bank.described if card not in slips),
        learnt=tuple(card for card in bank.learnt if card not in slips),
    )


def hold(bank: Bank, race: int, player: str, card: str, *, held: bool) -> Bank:
    """From that race on. The races before keep what they had."""
    bank.player(player)
    if all(known.id != card for known in bank.vip_cards):
        raise Refused(N_("There is no such VIP card."))
    kept = (
        replace(h, last=min(h.last, race - 1)) if (h.player, h.card) == (player, card) else h for h in bank.holdings
    )
    new = [Holding(race, player, card)] if held else []
    return replace(bank, holdings=(*(holding for holding in kept if holding.race <= holding.last), *new))


def back(bank: Bank, race: int, player: str, card: str, horse: str | None) -> Bank:
    hand = bank.hand(race, bank.player_in(race, player).name)
    if not any(own.id == card and isinstance(own, OnPlaces) and not own.horse for own in hand):
        raise Refused(N_("{name} has no such side bet in race {number}."), name=player, number=race)
    others = tuple(bet for bet in bank.side_bets if (bet.race, bet.player, bet.card) != (race, player, card))
    return replace(bank, side_bets=(*others, SideBet(race, player, card, horse)) if horse else others)
