"""The exact chance of every bet from any position. docs/odds.md gives the method."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.games.ready_set_bet.race.bets import BETS, COLOURS, EXOTICS, PROPS, WORST_RANK, winning
from companion.games.ready_set_bet.race.horses import FINISH, HORSES, LANE, NAMES, Horse

Array = NDArray[np.float64]

# The integrand is a polynomial of degree 126 at most, which 64 Gauss-Laguerre points integrate exactly.
_POINTS = 64


class _Field(NamedTuple):
    """Signed weights at each quadrature point, where the horses are independent of each other."""

    ends: Array  # [lane, space, point]: the horse is beaten, and ends on that space
    wins: Array  # [lane, point]
    at_once: float  # the weight of an open pair ending the race before any other horse moves
    at_once_wins: list[str]


def all_odds(positions: tuple[int, ...], open_pair: int | None = None) -> dict[str, float]:
    """The chance of each of the 64 bets in an unfinished race."""
    field = _field(positions, open_pair)
    ranked = _ranked(field)
    odds = _placings(ranked) | _props(field, ranked[0]) | _exotics(field)
    for colour in COLOURS:
        odds[f"colour:{colour}"] = sum(odds[f"win:{horse.name}"] for horse in HORSES if horse.colour == colour)
    odds["seven-fifth"] = 1 - field.at_once - float(ranked[:, LANE["7"]].sum())
    return _settle(field, {bet: odds[bet] for bet in BETS})


@lru_cache(maxsize=1024)
def win_chances(positions: tuple[int, ...], open_pair: int | None = None) -> tuple[float, ...]:
    """Each lane's chance of winning, also in a finished race."""
    if FINISH in positions:
        return tuple(float(space == FINISH) for space in positions)
    field = _field(positions, open_pair)
    odds = {f"win:{name}": float(chance) for name, chance in zip(NAMES, _winners(field), strict=True)}
    return tuple(_settle(field, odds).values())


def _settle(field: _Field, odds: dict[str, float]) -> dict[str, float]:
    won = set(field.at_once_wins)
    # Signed weights can leave a sure thing a rounding error outside 0..1.
    return {bet: min(1.0, max(0.0, chance + field.at_once * (bet in won))) for bet, chance in odds.items()}


def _field(positions: tuple[int, ...], open_pair: int | None) -> _Field:
    tables = [_tables(horse) for horse in HORSES]
    ends = np.stack([table[0][space] for table, space in zip(tables, positions, strict=True)])
    wins = np.stack([table[1][space] for table, space in zip(tables, positions, strict=True)])
    if open_pair is None:
        return _Field(ends, wins, 0.0, [])
    starts = _starts(HORSES[open_pair], positions[open_pair])
    ends[open_pair] = np.einsum("s,sxt->xt", starts[:FINISH], tables[open_pair][0])
    wins[open_pair] = np.einsum("s,st->t", starts[:FINISH], tables[open_pair][1])
    home = (*positions[:open_pair], FINISH, *positions[open_pair + 1 :])
    return _Field(ends, wins, float(starts[FINISH]), winning(home))


def _starts(horse: Horse, space: int) -> Array:
    """An open pair as a signed mix of starting spaces without one: open(s) = V(s) + p (V(s+1+b) - open(s+1))."""
    starts = np.zeros(FINISH + 1)
    starts[space] = 1
    if space < FINISH:
        starts[min(space + 1 + horse.bonus, FINISH)] += horse.chance
        starts -= horse.chance * _starts(horse, space + 1)
    return starts


@cache
def _quadrature() -> tuple[Array, Array]:
    """The points, and their weights."""
    return np.polynomial.laguerre.laggauss(_POINTS)


@cache
def _tables(horse: Horse) -> tuple[Array, Array]:
    """A horse's `ends` and `wins` from each starting space."""
    advances = [rolls + horse.bonus * (rolls // 2) for rolls in range(FINISH + 1)]
    runs = np.zeros(FINISH)  # 1 + f
    for rolls, advance in enumerate(advances):
        if advance < FINISH:
            runs[advance] = horse.chance**rolls
    inverse = np.zeros(FINISH)  # 1 / (1 + f), which is 1 - g
    inverse[0] = 1
    for n in range(1, FINISH):
        inverse[n] = -sum(runs[k] * inverse[n - k] for k in range(1, n + 1))
    series = np.zeros((FINISH, _POINTS))  # exp(t g)
    series[0] = 1
    for n in range(1, FINISH):
        series[n] = _quadrature()[0] / n * sum(-k * inverse[k] * series[n - k] for k in range(1, n + 1))
    before_last_run = [sum(inverse[k] * series[n - k] for k in range(n + 1)) for n in range(FINISH)]
    last_run = [
        horse.chance ** next(rolls for rolls, advance in enumerate(advances) if advance >= needed)
        for needed in range(FINISH + 1)
    ]
    ends, wins = np.zeros((FINISH, FINISH, _POINTS)), np.zeros((FINISH, _POINTS))
    for start in range(FINISH):
        needed = FINISH - start
        ends[start, start:] = series[:needed]
        wins[start] = sum(before_last_run[n] * last_run[needed - n] for n in range(needed))
    return ends, wins


def _tally(plain: Array, counted: Array, wins: Array, most: int) -> Array:
    """The chance that exactly one horse wins and 0, 1 ... `most` of the others are counted.

    Each argument is [lane, ..., point] and gives a horse's weight for that fate. The result is [count, ...].
    """
    no_winner = np.zeros((most + 1, *plain.shape[1:]))
    no_winner[0] = 1
    one_winner = np.zeros_like(no_winner)
    for lane in range(len(HORSES)):
        grown = one_winner * plain[lane] + no_winner * wins[lane]
        grown[1:] += one_winner[:-1] * counted[lane]
        one_winner = grown
        grown = no_winner * plain[lane]
        grown[1:] += no_winner[:-1] * counted[lane]
        no_winner = grown
    return np.asarray((one_winner * _quadrature()[1]).sum(axis=-1))


def _winners(field: _Field) -> Array:
    own = np.eye(len(HORSES))[:, :, None]
    fates = own * field.wins[:, None] + (1 - own) * field.ends.sum(axis=1)[:, None]
    return np.asarray((fates.prod(axis=0) * _quadrature()[1]).sum(axis=-1))


def _ranked(field: _Field) -> Array:
    """[rank - 1, lane] for ranks 1 to 4."""
    level_or_behind = field.ends.cumsum(axis=1)
    ahead = level_or_behind[:, -1:] - level_or_behind
    own = np.eye(len(HORSES), dtype=bool)[:, :, None, None]
    beaten = _tally(
        np.where(own, field.ends[:, None], level_or_behind[:, None]),
        np.where(own, 0.0, ahead[:, None]),
        np.where(own, 0.0, field.wins[:, None, None]),
        most=2,
    )
    return np.vstack([_winners(field), beaten.sum(axis=-1)])


def _placings(ranked: Array) -> dict[str, float]:
    at_worst = ranked.cumsum(axis=0)
    return {
        f"{kind}:{name}": float(at_worst[worst - 1, lane])
        for kind, worst in WORST_RANK.items()
        for lane, name in enumerate(NAMES)
    }


def _props(field: _Field, winners: Array) -> dict[str, float]:
    anywhere = field.ends.sum(axis=1, keepdims=True)
    behind = field.ends.cumsum(axis=1) - field.ends
    plain = np.empty((len(HORSES), len(PROPS), FINISH, _POINTS))
    plain[:] = anywhere[:, None]
    wins = np.repeat(field.wins[:, None, None], len(PROPS), axis=1)
    for card, (lane, rivals) in enumerate(PROPS.values()):
        plain[lane, card] = field.ends[lane]
        plain[rivals, card] = behind[rivals, :]
        wins[(lane, *rivals), card] = 0
    beaten = _tally(plain, plain, wins, most=0)[0].sum(axis=-1)
    return {bet: float(winners[lane] + beaten[card]) for card, (bet, (lane, _)) in enumerate(PROPS.items())}


def _exotics(field: _Field) -> dict[str, float]:
    counted = np.stack([field.ends[:, exotic.spaces].sum(axis=1) for exotic in EXOTICS.values()], axis=1)
    plain = field.ends.sum(axis=1, keepdims=True) - counted
    at_most = _tally(plain, counted, field.wins[:, None], most=1).cumsum(axis=0)
    odds = {}
    for card, (bet, exotic) in enumerate(EXOTICS.items()):
        fewer = float(at_most[exotic.horses - 1, card])
        odds[bet] = 1 - field.at_once - fewer if exotic.wanted else fewer
    return odds
