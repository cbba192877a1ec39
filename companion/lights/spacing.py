"""Makes room along a run of LEDs, for things that would like to be nearer to each other than they can."""

from collections.abc import Sequence
from typing import NamedTuple


class Wish(NamedTuple):
    """Something `width` LEDs wide that would like to begin at `start`. The heavier it is, the less it gives way."""

    start: float
    width: int
    weight: float


def spaced(wishes: Sequence[Wish], leds: int) -> list[int]:
    """Where each begins: in order, without overlap, and as near its wish as can be. They must fit in `leds`.

    Neighbours that collide join into a block, which moves as one to the weighted mean of their wishes. This is
    isotonic regression, by pooling adjacent violators.
    """
    blocks: list[tuple[float, float, int]] = []  # the spare LEDs before it, its weight, and how many it holds
    taken, packed = 0, []
    for start, width, weight in wishes:
        packed.append(taken)
        spare, count = start - taken, 1
        while blocks and blocks[-1][0] > spare:
            earlier, its_weight, its_count = blocks.pop()
            spare = (spare * weight + earlier * its_weight) / (weight + its_weight)
            weight, count = weight + its_weight, count + its_count
        blocks.append((spare, weight, count))
        taken += width
    spares = [max(0, min(leds - taken, int(spare + 0.5))) for spare, _, count in blocks for _ in range(count)]
    return [first + spare for first, spare in zip(packed, spares, strict=True)]
