"""Cards come and go: props and exotic finishes on the table, and VIP cards in the players' hands."""

from msgspec.structs import replace

from companion.errors import N_, BadField, Message, Refused
from companion.games.people import new_name
from companion.games.ready_set_bet.bank.facts import Bank, Holding, SideBet
from companion.games.ready_set_bet.bank.vip_cards import KNOWN, ExtraToken, OnPlaces, VipCard
from companion.games.ready_set_bet.commands import CardKind
from companion.games.ready_set_bet.race.bets import EXOTICS, PROPS
from companion.validation import quoted


def use(bank: Bank, race: int, kind: CardKind, *, used: bool) -> Bank:
    kept = (switch for switch in bank.switches if switch[1] != kind or switch[0] < race)
    return replace(bank, switches=(*kept, (race, kind, used)))


def deal(bank: Bank, race: int, bet: str, *, dealt: bool) -> Bank:
    """An exotic finish that is taken off still lies in the races before."""
    if bet not in PROPS and bet not in EXOTICS:
        raise BadField("bet", Message(N_("That bet is printed on the board, and is no card.")))
    if bank.companion_deals(race):
        raise Refused(N_("The companion deals the cards of race {number}. Choose your own cards first."), number=race)
    picked = tuple(dict.fromkeys((*bank.cards, (race, bet))))
    others = (deal for deal in bank.deals if deal[:2] != (race, bet))
    return replace(bank, cards=picked, deals=(*others, (race, bet, dealt)))


def describe(bank: Bank, described: tuple[VipCard, ...]) -> Bank:
    """Tokens follow their card's value, and a card that somebody holds stays in this game."""
    cards: dict[str, VipCard] = {card.id: card for card in KNOWN}
    for card in described:
        if card.id in cards:
            raise BadField("id", Message(N_("Two VIP cards have the id {id}."), {"id": quoted(card.id)}))
        cards[card.id] = replace(card, name=new_name(card.name, (other.name for other in cards.values())))
    gone = {holding.card for holding in bank.holdings} - set(cards)
    values = {card.id: card.value for card in described if isinstance(card, ExtraToken)}
    return replace(
        bank,
        described=tuple(cards[card.id] for card in described),
        retired=tuple(card for card in bank.vip_cards if card.id in gone),
        tokens=tuple(replace(t, value=values[t.card]) if t.card in values else t for t in bank.tokens),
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
