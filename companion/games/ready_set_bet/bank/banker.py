"""What each of the bank's commands does."""

from msgspec.structs import replace

from companion.errors import N_, BadField, Message, Refused, joined
from companion.games.people import one_line
from companion.games.ready_set_bet import commands as asked
from companion.games.ready_set_bet.bank import cards, dealer, players, tokens, vip_hands
from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.bank.facts import Adjustment, Bank, InRace, Token
from companion.games.ready_set_bet.commands import BankCommand, Player
from companion.validation import hint

MAX_ADJUSTMENTS = 500
NO_ACCOUNTS = N_("This table plays with paper money, so the companion keeps no accounts.")


def apply(bank: Bank, command: BankCommand, race: int, *, over: bool) -> Bank:
    if bank.rules.paper_money and isinstance(command, asked.Place | asked.Back | asked.Adjust):
        raise Refused(NO_ACCOUNTS)
    match command:
        case asked.PaperMoney(on):
            return replace(bank, rules=replace(bank.rules, paper_money=on))
        case asked.Join(name, colour, house):
            return players.add(bank, Player(name, colour, house), race)
        case asked.Attend(name, present):
            return players.attend(bank, name, race, present=present)
        case asked.EditPlayer():
            return players.edit(bank, command)
        case asked.RemovePlayer(name):
            return players.remove(bank, name)
        case asked.Place(name, bet, value, square, overrule, extra=extra, card=card):
            token = Token(race, name, _known(bet), square, value, overrule or extra, extra or bool(card), card, over)
            return tokens.place(bank, token)
        case asked.Lift(name, bet, square):
            return tokens.lift(bank, race, name, _known(bet), square)
        case asked.Done(name, done):
            said = InRace(race, bank.player_in(race, name).name)
            others = tuple(other for other in bank.done if other != said)
            return replace(bank, done=(*others, said) if done else others)
        case asked.SetRules(rules):
            return replace(bank, rules=replace(bank.rules, tied_prop=rules.tied_prop))
        case asked.UseCards(kind, used):
            return cards.use(bank, race, kind, used=used)
        case asked.Deal(bet, dealt):
            return cards.deal(bank, race, _known(bet), dealt=dealt)
        case asked.ChooseDealer(seed):
            return dealer.choose(bank, race, seed)
        case asked.SetVipCards(described):
            return vip_hands.describe(bank, described)
        case asked.Hold(name, card, held):
            return vip_hands.hold(bank, race, name, card, held=held)
        case asked.Back(name, card, horse):
            return vip_hands.back(bank, race, name, card, horse)
        case asked.Adjust(name, amount, note):
            if len(bank.adjustments) >= MAX_ADJUSTMENTS:
                raise Refused(N_("A game holds at most {limit} adjustments."), limit=MAX_ADJUSTMENTS)
            adjustment = Adjustment(bank.adjusted + 1, race, bank.player_in(race, name).name, amount, one_line(note))
            return replace(bank, adjustments=(*bank.adjustments, adjustment), adjusted=adjustment.number)
        case asked.Unadjust(number):
            if all(adjustment.number != number for adjustment in bank.adjustments):
                raise Refused(N_("There is no adjustment {number}."), number=number)
            return replace(bank, adjustments=tuple(a for a in bank.adjustments if a.number != number))
        case asked.Overrule(bet, outcome):
            standing = tuple(verdict for verdict in bank.verdicts if verdict[:2] != (race, bet))
            return replace(bank, verdicts=(*standing, (race, _known(bet), outcome)) if outcome else standing)
    raise TypeError(command)


def _known(bet: str) -> str:
    if bet not in SQUARES:
        raise BadField("bet", joined(Message(N_("There is no such bet.")), hint(bet, SQUARES)))
    return bet
