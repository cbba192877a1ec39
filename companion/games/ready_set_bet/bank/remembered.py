"""How the descriptions of the VIP cards pass between games."""

from msgspec.structs import replace

from companion.games.ready_set_bet.commands import NewEvening, SetVipCards
from companion.games.ready_set_bet.evening import Evening


def recall(new: NewEvening, latest: SetVipCards) -> NewEvening:
    return replace(new, vip_cards=new.vip_cards or latest.cards)


def kept(before: Evening, after: Evening) -> SetVipCards | None:
    return None if after.bank.described == before.bank.described else SetVipCards(after.bank.described)


def merge(evening: Evening, edit: SetVipCards, latest: SetVipCards) -> SetVipCards:
    """The latest descriptions, with what the edit added, changed and removed."""
    old, new = ({card.id: card for card in cards} for cards in (evening.bank.described, edit.cards))
    staying = {card.id: card for card in latest.cards if card.id in new or card.id not in old}
    return SetVipCards(tuple((staying | {card.id: card for card in edit.cards if card != old.get(card.id)}).values()))
