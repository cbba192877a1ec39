"""The order of a race's payout, which the caller and the TV both follow."""

from msgspec import Struct

from companion.games.ready_set_bet.bank.settlement import Account, Line


class Payout(Struct, frozen=True):
    """What a race did to one player's money. `best` is the token that won most, if any won."""

    player: str
    gain: int
    after: int
    best: Line | None


def payout(book: tuple[Account, ...]) -> tuple[Payout, ...]:
    """From the worst result to the best. A race on which nobody bet has none."""
    if not any(line.bet for account in book for line in account.lines):
        return ()
    paid = (Payout(one.player, one.after - one.before, one.after, _best_token(one)) for one in book)
    return tuple(sorted(paid, key=lambda one: one.gain))


def _best_token(account: Account) -> Line | None:
    return max((line for line in account.lines if line.kind == "won"), key=lambda line: line.amount, default=None)
