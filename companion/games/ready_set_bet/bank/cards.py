"""Props and exotic finishes come to the table and go."""

from msgspec.structs import replace

from companion.errors import N_, BadField, Message, Refused
from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.commands import CardKind
from companion.games.ready_set_bet.race.bets import EXOTICS, PROPS

NO_CARD = N_("That bet is printed on the board, and is no card.")


def use(bank: Bank, race: int, kind: CardKind, *, used: bool) -> Bank:
    kept = (switch for switch in bank.switches if switch[1] != kind or switch[0] < race)
    return replace(bank, switches=(*kept, (race, kind, used)))


def deal(bank: Bank, race: int, bet: str, *, dealt: bool) -> Bank:
    """An exotic finish that is taken off still lies in the races before."""
    if bet not in PROPS and bet not in EXOTICS:
        raise BadField("bet", Message(NO_CARD))
    if bank.companion_deals(race):
        raise Refused(N_("The companion deals the cards of race {number}. Choose your own cards first."), number=race)
    picked = tuple(dict.fromkeys((*bank.cards, (race, bet))))
    others = (deal for deal in bank.deals if deal[:2] != (race, bet))
    return replace(bank, cards=picked, deals=(*others, (race, bet, dealt)))
