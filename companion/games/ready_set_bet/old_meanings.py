"""What stored games may hold that today's commands cannot say. Nobody can enter these; table/stored.py makes them."""

from msgspec.structs import asdict, replace

from companion.games.commands import OldMeaning
from companion.games.ready_set_bet.commands import BankCommand, OfARace, Rules
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bets import EXOTICS


class NoteCard(BankCommand, OfARace, OldMeaning, frozen=True, tag="note-card"):
    """Notes that a card lies on the table, or forgets that. Tokens on other cards still pay."""

    bet: str
    dealt: bool = True

    def applied_to(self, evening: Evening) -> Evening:
        bank, race, bet = evening.bank, self.race or evening.number, self.bet
        if self.dealt:
            deals = tuple(deal for deal in bank.deals if deal != (race, bet, False))
            cards = tuple(dict.fromkeys((*bank.cards, (race, bet))))
            return replace(evening, bank=replace(bank, cards=cards, deals=deals))
        gone = {(number, bet) for number in range(1 if bet in EXOTICS else race, race + 1)}
        return replace(evening, bank=replace(bank, cards=tuple(card for card in bank.cards if card not in gone)))


class AllowCards(BankCommand, OldMeaning, frozen=True, tag="allow-cards"):
    """Which kinds of card are allowed, in all four races. Tokens that lie on the others still pay."""

    rules: Rules

    def applied_to(self, evening: Evening) -> Evening:
        was, now = asdict(evening.bank.rules), asdict(self.rules)
        kept = tuple(switch for switch in evening.bank.switches if was[switch[1]] == now[switch[1]])
        return replace(evening, bank=replace(evening.bank, rules=self.rules, switches=kept))


OLD_MEANINGS = (NoteCard, AllowCards)
