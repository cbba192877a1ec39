"""What a race's bets have won: by the odds table, or from a true tote."""

from decimal import ROUND_HALF_UP, Decimal

from companion.games.v65.bank.facts import Round, Wager

# The smallest chip. A true tote rounds down to it, so that the notes can be counted out.
_UNIT = 100
_PLACES = 3


def on_the_winner(race: Round, player: str) -> int:
    return race.stakes.get(Wager(player, race.winner or 0, place=False), 0)


def good_bets(race: Round, player: str | None = None) -> dict[Wager, int]:
    """Those that have won, and place bets that may have. How many places pay is for the table to say."""
    order = race.finishers
    return {
        wager: stake
        for wager, stake in race.stakes.items()
        if player in (None, wager.player) and wager.horse in order[: _PLACES if wager.place else 1]
    }


def odds(race: Round) -> float | None:
    """As the banker read them, if that was for this winner."""
    return race.odds.figure if race.odds and race.odds.winner in (None, race.winner) else None


def typed_winnings(race: Round, player: str) -> int | None:
    """As the banker read them, if that was for this winner and these bets."""
    read = race.payouts.get(player)
    if read is None or read.winner not in (None, race.winner):
        return None
    return int(read.figure) if not read.bets or read.bets == frozenset(good_bets(race, player).items()) else None


def winnings(race: Round, player: str) -> int | None:
    """None until the banker has read them off the odds table."""
    if not (bets := good_bets(race, player)):
        return 0
    if (typed := typed_winnings(race, player)) is not None:
        return typed
    if race.true_tote:
        return sum(_share(race, wager, stake) for wager, stake in bets.items())
    if (times := odds(race)) is None or any(wager.place for wager in bets):
        return None
    return int((sum(bets.values()) * Decimal(str(times))).to_integral_value(ROUND_HALF_UP))


def pool(race: Round, *, place: bool = False) -> int:
    return sum(stake for wager, stake in race.stakes.items() if wager.place == place)


def _share(race: Round, wager: Wager, stake: int) -> int:
    """Bets to win and bets for a place each have their own pool."""
    sharing = sum(amount for other, amount in good_bets(race).items() if other.place == wager.place)
    return max(stake, pool(race, place=wager.place) * stake // sharing // _UNIT * _UNIT)
