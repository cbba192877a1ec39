"""Placing and lifting tokens. Each rule is about the tokens that lie together, so their order never matters."""

from msgspec.structs import replace

from companion.errors import N_, BadField, Overrulable, Refused
from companion.games.ready_set_bet.bank.board import EXOTIC_SLOTS, SQUARES, closed_to_two, token_set
from companion.games.ready_set_bet.bank.facts import Bank, Token
from companion.games.ready_set_bet.bank.vip_cards import Sharing
from companion.games.ready_set_bet.race.bets import EXOTICS
from companion.validation import one_of

MAX_TOKENS = 30  # a player a race


def place(bank: Bank, token: Token) -> Bank:
    player = bank.player_in(token.race, token.player)
    if token.square >= len(SQUARES[token.bet]):
        raise BadField("square", one_of(range(len(SQUARES[token.bet]))))
    if len(bank.tokens_of(token.race, token.player)) >= MAX_TOKENS:
        raise Refused(N_("Nobody can place more than {limit} tokens in a race."), limit=MAX_TOKENS)
    if not token.overruled:
        _check_square(bank, token)
    if (token.card or not (token.overruled or player.house)) and not _in_hand(bank, token):
        raise Refused(N_("{name} has no {value} token left."), name=player.name, value=token.value)
    return replace(bank, tokens=(*bank.tokens, token))


def lift(bank: Bank, race: int, player: str, bet: str, square: int) -> Bank:
    spot = (race, bank.player(player).name, bet, square)
    there = [index for index, t in enumerate(bank.tokens) if (t.race, t.player, t.bet, t.square) == spot]
    if not there:
        raise Refused(N_("{name} has no token there."), name=player)
    return replace(bank, tokens=bank.tokens[: there[-1]] + bank.tokens[there[-1] + 1 :])


def _check_square(bank: Bank, token: Token) -> None:
    """A token that overruled the rules, or that has leave to share, takes nobody's room."""
    race, spot = token.race, (token.race, token.bet, token.square)
    there = [t.player for t in bank.tokens if (t.race, t.bet, t.square) == spot and not t.overruled]
    if bank.bettors(race) < 2:
        raise Refused(N_("The bank needs at least two bettors."))
    if not bank.in_play(race, token.bet):
        raise Refused(N_("That card is not on the table."))
    if bank.bettors(race) == 2 and closed_to_two(token.bet, token.square):
        raise Overrulable(N_("With two bettors, the leftmost square of each kind is closed."))
    if token.player in there:
        raise Overrulable(N_("{name} has a token there already."), name=token.player)
    owners = [name for name in (*there, token.player) if not any(isinstance(c, Sharing) for c in bank.hand(race, name))]
    if token.player not in owners:
        return
    if token.bet not in EXOTICS and len(owners) > 1:
        raise Overrulable(N_("{name} has a token there already."), name=owners[0])
    if len(owners) > EXOTIC_SLOTS:
        raise Overrulable(N_("All three places on that card are taken."))


def _in_hand(bank: Bank, token: Token) -> bool:
    if token.card:
        return any((card.id, card.value) == (token.card, token.value) for card in bank.extras(token.race, token.player))
    placed = [t.value for t in bank.tokens_of(token.race, token.player) if not (t.overruled or t.extra)]
    return placed.count(token.value) < token_set(bank.bettors(token.race)).count(token.value)
