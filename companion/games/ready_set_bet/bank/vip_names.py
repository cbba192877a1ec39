"""VIP cards in words, for questions and exports. The page's are in vip/faces.js."""

from companion.errors import N_, Message, joined
from companion.games.ready_set_bet.bank import vip_cards as vip

_TRANSLATED = {card.name for card in vip.KNOWN}


def vip_name(card: vip.VipCard) -> Message:
    if card.name in _TRANSLATED:
        return Message(card.name)
    return joined(card.name) if card.name else what_it_does(card)


def what_it_does(card: vip.VipCard) -> Message:
    match card:
        case vip.ExtraToken(value, penalty):
            costs = Message(N_("{money} more if it loses"), {"money": _signed(-penalty)}) if penalty else None
            return joined(Message(N_("Extra token {value}"), {"value": value}), costs, by=", ")
        case vip.Sharing():
            return Message(N_("Share a square"))
        case vip.OnTotal(totals, amount):
            rolled = ", ".join(map(str, sorted(set(totals))))
            return Message(N_("{money} on each roll of {totals}"), {"money": _signed(amount), "totals": rolled})
        case vip.OnPlaces():
            return _side_bet(card)
        case vip.EachBet(won, lost):
            wins = Message(N_("{money} a won bet"), {"money": _signed(won)}) if won or not lost else None
            return joined(wins, Message(N_("{money} a lost bet"), {"money": _signed(lost)}) if lost else None, by=", ")
        case vip.EachRace(amount):
            return Message(N_("{money} each race"), {"money": _signed(amount)})
        case vip.TwoThings(parts):
            return joined(*map(what_it_does, parts), by=" & ")
    return Message(N_("Settled by the host"))


def _side_bet(card: vip.OnPlaces) -> Message:
    places = "\N{EN DASH}".join(map(str, sorted({card.best, card.worst})))
    values = {"money": _signed(card.gain), "horse": card.horse, "places": places}
    wins = N_("{money} if {horse} comes no. {places}") if card.horse else N_("{money} if your pick comes no. {places}")
    costs = Message(N_("else {money}"), {"money": _signed(-card.penalty)}) if card.penalty else None
    return joined(Message(wins, values), costs, by=", ")


def _signed(money: int) -> Message:
    sign = "+" if money > 0 else "\N{MINUS SIGN}" if money else ""
    return joined(sign, Message(N_("${money}"), {"money": abs(money)}), by="")
