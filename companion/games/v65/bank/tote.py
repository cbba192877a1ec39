"""What a race's bets have won: by the odds table, or from a true tote."""

from decimal import ROUND_HALF_UP, Decimal

from companion.games.v65.bank.facts import Round, Wager
from companion.games.v65.box.odds import OddsEntry, Totals

# The smallest chip. A true tote rounds down to it, so that the notes can be counted out.
_UNIT = 100
_PLACES = 3


def on_the_winner(race: Round, player: str) -> int:
    return race.stakes.get(Wager(player, race.winner or 0, place=False), 0)


def good_bets(race: Round, player: str | None = None) -> dict[Wager, int]:
    """Those that have won, and place bets that may have. How many places pay is for the table to say."""
    own = {wager: stake for wager, stake in race.stakes.items() if player in (None, wager.player)}
    order = race.finishers if own else []
    return {wager: stake for wager, stake in own.items() if wager.horse in order[: _PLACES if wager.place else 1]}


def totals(race: Round) -> Totals:
    """What the odds table is read by."""
    on_winner = sum(stake for wager, stake in good_bets(race).items() if not wager.place)
    return sum(race.stakes.values()), on_winner


def odds(race: Round) -> float | None:
    """As they were typed, or else as the box remembered them."""
    if (typed := typed_odds(race)) is not None:
        return typed
    return entry.times if (entry := _remembered(race, 0)) else None


def remembered_winnings(race: Round, player: str) -> int | None:
    """The amount that the box had for this player's stake on the winner, unless something else decides it."""
    stake = on_the_winner(race, player)
    decided = race.true_tote or typed_odds(race) is not None or typed_winnings(race, player) is not None
    entry = _remembered(race, stake) if stake and not decided and len(good_bets(race, player)) == 1 else None
    return entry.pays if entry else None


def is_remembered(race: Round) -> bool:
    """Whether any of its sums rests on what the box remembered."""
    if race.true_tote or typed_odds(race) is not None:
        return False
    return odds(race) is not None or any(remembered_winnings(race, bet.player) is not None for bet in race.stakes)


def _remembered(race: Round, stake: int) -> OddsEntry | None:
    return next((entry for entry in race.remembered if entry.key == (*totals(race), stake)), None)


def typed_odds(race: Round) -> float | None:
    """As the banker read them, if that was for this winner."""
    return race.odds.figure if race.odds and race.odds.winner in (None, race.winner) else None


def typed_winnings(race: Round, player: str) -> int | None:
    """As the banker read them, if that was for this winner and these bets."""
    read = race.payouts.get(player)
    if read is None or read.winner not in (None, race.winner):
        return None
    return int(read.figure) if not read.bets or read.bets == frozenset(good_bets(race, player).items()) else None


def winnings(race: Round, player: str) -> int | None:
    """None until they have been read off the odds table, now or at an earlier race."""
    if not (bets := good_bets(race, player)):
        return 0
    if (typed := typed_winnings(race, player)) is not None:
        return typed
    if race.true_tote:
        return sum(_share(race, wager, stake) for wager, stake in bets.items())
    if (known := remembered_winnings(race, player)) is not None:
        return int(known)
    if (times := odds(race)) is None or any(wager.place for wager in bets):
        return None
    return int((sum(bets.values()) * Decimal(str(times))).to_integral_value(ROUND_HALF_UP))


def pool(race: Round, *, place: bool = False) -> int:
    return sum(stake for wager, stake in race.stakes.items() if wager.place == place)


def _share(race: Round, wager: Wager, stake: int) -> int:
    """Bets to win and bets for a place each have their own pool."""
    sharing = sum(amount for other, amount in good_bets(race).items() if other.place == wager.place)
    return max(stake, pool(race, place=wager.place) * stake // sharing // _UNIT * _UNIT)
