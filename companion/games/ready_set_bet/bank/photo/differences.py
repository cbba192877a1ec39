"""How a photo differs from the tokens that are entered already."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2s

from companion.games.board_photo import Spot
from companion.games.ready_set_bet.bank.facts import Token
from companion.games.ready_set_bet.bank.photo.types import Difference
from companion.games.ready_set_bet.commands import Lying
from companion.games.ready_set_bet.race.bets import EXOTICS


def same(token: Token, other: Lying) -> bool:
    return (token.player, token.bet, token.square, token.value) == (other.player, other.bet, other.square, other.value)


def differences(
    missing: Sequence[Token],
    new: Mapping[str, Lying],
    unseen: Collection[Spot],
    taken: Collection[str],
    seat: str | None,
) -> list[Difference]:
    """Between entered tokens that are `missing` from the photo and its `new` ones. Two that are swapped make one."""
    groups = [([token], set[str]()) for token in missing if (token.bet, token.square) not in unseen]
    for id, lying in new.items():
        rivals = [group for group in groups if any(_is_in_its_place(token, lying) for token in group[0])]
        if rivals:
            groups = [group for group in groups if group not in rivals]
            groups.append(([t for group in rivals for t in group[0]], {id}.union(*(group[1] for group in rivals))))
    return [_difference(entered, sorted(rings), taken, seat) for entered, rings in groups]


def _is_in_its_place(token: Token, other: Lying) -> bool:
    one_square = (token.bet, token.square) == (other.bet, other.square)
    if token.player == other.player:
        return one_square or token.value == other.value
    return one_square and token.bet not in EXOTICS


def _difference(entered: list[Token], rings: list[str], taken: Collection[str], seat: str | None) -> Difference:
    """Its id changes with the tokens, so that a choice is never carried over to others."""
    id = blake2s(repr((entered, rings)).encode(), digest_size=6).hexdigest()
    allowed = seat is None or all(token.player == seat and not token.overruled for token in entered)
    return Difference(id, entered, rings, allowed, allowed and id in taken)
