"""The end of a game, in voice and lights."""

from collections.abc import Callable, Iterator, Sequence

from companion.games.colours import LIGHTS, NEAREST_LIGHT, Colour
from companion.games.people import Standing
from companion.games.speech import Phrase, Wording


def champions_call(
    table: Sequence[Standing], in_words: Callable[[int], Phrase | int], wording: Wording
) -> Iterator[Phrase]:
    """From third place up, to keep them waiting."""
    say = wording.say
    for rank in (3, 2, 1):
        if not (placed := [standing for standing in table if standing.rank == rank]):
            continue
        players = wording.listing([standing.name for standing in placed])
        money = in_words(placed[0].money)
        if rank == 3:
            yield say("In third place, with {money}: {players}.", players=players, money=money)
        elif rank == 2:
            yield say("In second place, with {money}: {players}.", players=players, money=money)
        elif len(placed) > 1:
            yield say("And sharing the victory, with {money} each: {players}!", players=players, money=money)
        else:
            yield say("And tonight's champion, with {money}: {players}!", players=players, money=money)


def champions_lights(table: Sequence[Standing]) -> tuple[Colour, ...]:
    colours = [standing.colour for standing in table if standing.rank == 1 and standing.colour]
    return tuple(LIGHTS[NEAREST_LIGHT.get(colour, colour)] for colour in colours) or (LIGHTS["yellow"],)
