"""A booking: many tokens in one entry, which undo can take back after the bank has gone on."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.errors import N_, BadField, Message, Refused
from companion.games.ready_set_bet import commands as asked
from companion.games.ready_set_bet.bank import banker, cards, tokens
from companion.games.ready_set_bet.bank.facts import Bank, InRace, Token
from companion.games.ready_set_bet.race.bets import EXOTICS, PROPS


class Booking(Struct, frozen=True):
    """What one `book` did. Its names are those after the bank's first `renames` changes of name."""

    race: int
    laid: tuple[Token, ...]
    lifted: tuple[Token, ...]
    done: tuple[str, ...]
    cards: tuple[asked.InSlot, ...]
    renames: int


def book(bank: Bank, command: asked.Book, race: int, *, over: bool) -> tuple[Bank, Booking]:
    if bank.rules.paper_money:
        raise Refused(banker.NO_ACCOUNTS)
    lifted = []
    for one in command.lift:
        there = [t for t in bank.tokens_of(race, one.player) if (t.bet, t.square) == (one.bet, one.square)]
        bank = banker.apply(bank, asked.Lift(**asdict(one)), race, over=over)
        lifted.append(there[-1])
    for card in command.cards:
        bank = with_card(bank, race, card.bet)
    kept = len(bank.tokens)
    for token in command.tokens:
        bank = place(bank, token, race, over=over)
    names = dict.fromkeys(bank.player_in(race, name).name for name in command.done)
    done = tuple(name for name in names if name in bank.waiting(race))
    booking = Booking(race, bank.tokens[kept:], tuple(lifted), done, command.cards, len(bank.given_up))
    return replace(bank, done=(*bank.done, *(InRace(race, name) for name in done))), booking


def place(bank: Bank, token: asked.Lying, race: int, *, over: bool = False) -> Bank:
    """Each token has its own `overrule`, so there is nothing to ask about the whole."""
    try:
        return banker.apply(bank, asked.Place(**asdict(token)), race, over=over)
    except Refused as refusal:
        raise Refused(refusal.message) from None


def with_card(bank: Bank, race: int, bet: str) -> Bank:
    """A table that has picked none of its kind is left so: to pick this one would shut out the others."""
    if bet not in PROPS and bet not in EXOTICS:
        raise BadField("cards", Message(cards.NO_CARD))
    return bank if bank.in_play(race, bet) else cards.deal(bank, race, bet, dealt=True)


def take_back(bank: Bank, booking: Booking) -> Bank:
    """What has been mended since stays. So do the cards, which still lie on the table."""
    for token in _as_named_now(bank, booking, booking.laid):
        bank = _without(bank, token)
    done = [InRace(booking.race, name) for name in finished_by(bank, booking)]
    bank = replace(bank, done=tuple(said for said in bank.done if said not in done))
    for token in _as_named_now(bank, booking, booking.lifted):
        with suppress(Refused):  # another has its place by now
            bank = tokens.place(bank, token)
    return bank


def put_back(bank: Bank, booking: Booking) -> Bank:
    try:
        for token in _as_named_now(bank, booking, booking.lifted):
            bank = _without(bank, token)
        for token in _as_named_now(bank, booking, booking.laid):
            bank = tokens.place(bank, token)
    except Refused:
        raise Refused(N_("Other tokens have been entered since, so these cannot be put back.")) from None
    done = (InRace(booking.race, name) for name in finished_by(bank, booking))
    return replace(bank, done=tuple(dict.fromkeys((*bank.done, *done))))


def finished_by(bank: Bank, booking: Booking) -> list[str]:
    """The players who kept some tokens, and for whom the booking said that all were in."""
    return [name for was in booking.done if (name := _name_now(bank, booking, was))]


def _without(bank: Bank, token: Token) -> Bank:
    if token not in bank.tokens:
        return bank
    at = bank.tokens.index(token)
    return replace(bank, tokens=bank.tokens[:at] + bank.tokens[at + 1 :])


def _as_named_now(bank: Bank, booking: Booking, those: tuple[Token, ...]) -> Iterator[Token]:
    return (replace(token, player=name) for token in those if (name := _name_now(bank, booking, token.player)))


def _name_now(bank: Bank, booking: Booking, then: str) -> str | None:
    """None for a player who has been removed."""
    name: str | None = then
    for old, new in bank.given_up[booking.renames :]:
        name = new if name == old else name
    return name
