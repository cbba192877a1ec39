"""Turns sightings into tokens, with the game's rules as evidence. They may settle a doubt, and never hide one."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from companion.vision.board import layout
from companion.vision.board.layout import Spot
from companion.vision.board.reading import (
    COLOURS,
    EXTRA_COLOURS,
    PLAYER_COLOURS,
    TOKEN_SET,
    VALUES,
    Doubt,
    Sighting,
    Token,
)

SURE = 0.95
_PLAUSIBLE = 0.05  # the rules choose only among the answers that the photo gives this chance
_RULE_BROKEN = 0.01  # how much less likely a token is that nobody should have
_EXTRA = 0.05
_FULL_TABLE = 7  # so many players give up a 3 each
_EDGE = 9  # a token whose middle is this near a square's edge may be meant for what lies beyond
_REACH = 22  # and one that is further than this outside every square is no bet

# By colour and value, and before those by token where there are three axes.
Table = NDArray[np.float64]


def judged(sightings: Sequence[Sighting], seated: Collection[str] | None = None) -> tuple[Token, ...]:
    placed = [(sighting, spots) for sighting in sightings if (spots := spots_of(sighting.x, sighting.y))]
    if not placed:
        return ()
    placed = _one_to_a_circle(placed)
    stock = _stock(seated)
    seen = np.array([np.outer(sighting.colours, sighting.values) for sighting, _ in placed])
    presence = np.array([sighting.presence for sighting, _ in placed])
    weighed = _weighed(seen, presence, stock)
    # What the photo shows plainly stands, whatever the rules say.
    choices = np.where(seen >= np.minimum(_PLAUSIBLE, seen.max(axis=(1, 2), keepdims=True)), weighed, 0)
    kinds = [divmod(int(choice.argmax()), len(VALUES)) for choice in choices]
    laid = Counter(kind for kind, there in zip(kinds, presence, strict=True) if there >= 0.5)
    sharing = Counter(spots[0] for sighting, spots in placed if sighting.presence >= 0.5)

    tokens = []
    for (sighting, spots), (colour, value), table in zip(placed, kinds, weighed, strict=True):
        colours, values, extra = table.sum(axis=1), table.sum(axis=0), COLOURS[colour] in EXTRA_COLOURS
        doubts = {
            Doubt.PRESENCE: sighting.presence < SURE,
            Doubt.STACK: sighting.stacked > 0.5 or sharing[spots[0]] > 1,
            Doubt.SQUARE: len(spots) > 1 or _depth(spots[0], sighting.x, sighting.y) < 0,
            Doubt.EXTRA: extra,
            Doubt.UNSEATED: not extra and not stock[colour].any(),
            Doubt.TOO_MANY: not extra and stock[colour].any() and laid[colour, value] > stock[colour, value],
            Doubt.COLOUR: colours[colour] < SURE,
            Doubt.VALUE: values[value] < SURE,
        }
        tokens.append(
            Token(
                spots=spots,
                colours=tuple(COLOURS[index] for index in _ranked(colours, colour)),
                values=tuple(VALUES[index] for index in _ranked(values, value)),
                x=sighting.x,
                y=sighting.y,
                sureness=float(table[colour, value]) * sighting.presence,
                doubts=tuple(doubt for doubt, holds in doubts.items() if holds),
                crop=sighting.crop,
            )
        )
    order = list(layout.SPOTS)
    return tuple(sorted(_with_doubts_shared(tokens), key=lambda token: order.index(token.spots[0])))


def _with_doubts_shared(tokens: list[Token]) -> list[Token]:
    """A colour is printed alike on all its tokens. If several that clash might be another colour, so might the rest."""
    clashes = Counter(token.colour for token in tokens if {Doubt.TOO_MANY, Doubt.COLOUR} <= set(token.doubts))
    return [
        replace(token, doubts=(Doubt.COLOUR,)) if token.sure and clashes[token.colour] > 1 else token
        for token in tokens
    ]


def _ranked(chances: NDArray[np.float64], first: int) -> list[int]:
    return sorted(range(len(chances)), key=lambda index: (index != first, -chances[index]))


def _depth(spot: Spot, x: float, y: float) -> float:
    """Cards shift in their slots, and the circles of an exotic card all pay alike."""
    slot = layout.SLOTS.get(spot.bet)
    return slot.grown(4).depth(x, y) if slot else layout.SPOTS[spot].depth(x, y)


def _distance(spot: Spot, x: float, y: float) -> float:
    return math.dist(layout.SPOTS[spot].centre, (x, y))


def spots_of(x: float, y: float) -> tuple[Spot, ...]:
    """Where a token with this middle may be meant to lie, the likeliest first."""
    near = [spot for spot in layout.SPOTS if _depth(spot, x, y) > -_REACH]
    near.sort(key=lambda spot: (-_depth(spot, x, y), _distance(spot, x, y)))
    near = [
        spot
        for index, spot in enumerate(near)
        if spot.bet not in layout.SLOTS or all(spot.bet != other.bet for other in near[:index])
    ]
    return tuple(spot for spot in near if _depth(spot, x, y) > _depth(near[0], x, y) - 2 * _EDGE)


def _one_to_a_circle(placed: list[tuple[Sighting, tuple[Spot, ...]]]) -> list[tuple[Sighting, tuple[Spot, ...]]]:
    """On a shifted card two tokens may be nearest to the same circle. The nearer one gets it."""
    free = [spot for spot in layout.SPOTS if spot.bet in layout.EXOTIC_SLOTS]
    spread = []
    for sighting, spots in sorted(placed, key=lambda one: _distance(one[1][0], one[0].x, one[0].y)):
        circles = [spot for spot in free if spot.bet == spots[0].bet]
        if circles and sighting.presence >= 0.5:
            circle = min(circles, key=lambda spot: _distance(spot, sighting.x, sighting.y))
            free.remove(circle)
            spots = (circle, *spots[1:])
        spread.append((sighting, spots))
    return spread


def _stock(seated: Collection[str] | None) -> Table:
    """How many there are of each token. Someone whose colour no token has may be using any."""
    playing = seated if seated and set(seated) <= set(PLAYER_COLOURS) else PLAYER_COLOURS
    hand = set(TOKEN_SET) if seated and len(seated) >= _FULL_TABLE else TOKEN_SET
    return np.outer([colour in playing for colour in COLOURS], [list(hand).count(value) for value in VALUES]).astype(
        float
    )


def _weighed(seen: Table, presence: NDArray[np.float64], stock: Table) -> Table:
    """Each token's chances, given what the others probably are. This is belief propagation over who has which."""
    extras = np.isin(COLOURS, EXTRA_COLOURS)[:, None]
    prior = np.broadcast_to(np.where(extras, _EXTRA, np.maximum(stock, _RULE_BROKEN)), seen.shape)
    for _ in range(12):
        weights = seen * prior
        total = weights.sum(axis=(1, 2), keepdims=True)
        # The odds that a token wants each kind, leaving out what the others told it of that kind.
        wants = presence[:, None, None] * seen / (total - weights + _RULE_BROKEN * seen + 1e-12)
        others = np.maximum(wants.sum(axis=0) - wants, 0)
        pairs = np.maximum(others**2 - ((wants**2).sum(axis=0) - wants**2), 0)
        left = np.where(stock == 2, (2 + 4 * others) / (1 + 2 * others + pairs), stock / (1 + others))
        # Tokens come in sets, so a colour that others have is likelier than one that nobody else has.
        colours = (weights / total).sum(axis=2, keepdims=True) * presence[:, None, None]
        company = 0.25 + 0.75 * np.minimum(colours.sum(axis=0) - colours, 1)
        prior = np.sqrt(prior * np.where(extras, _EXTRA, np.maximum(left, _RULE_BROKEN) * company))
    weights = seen * prior
    return np.asarray(weights / weights.sum(axis=(1, 2), keepdims=True))
