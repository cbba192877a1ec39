"""The running order: called at the beginning, the middle and the end of a race, and in quiet spells between."""

from collections.abc import Iterator

from companion.games.ready_set_bet.race.race import Race
from companion.games.ready_set_bet.speech.story import Story

# The leader's spaces in each stage.
STAGES = {"early": range(3, 7), "halfway": range(7, 11), "stretch": range(11, 15)}


def running_order(race: Race, order: list[int]) -> Iterator[Story]:
    """A stage's call names as many horses as are clear of the rest, and as there is time for."""
    first, second, third, fourth = (race.positions[lane] for lane in order[:4])
    for stage, spaces in STAGES.items():
        if first not in spaces:
            continue
        # A call with fewer names waits a space, in case a fuller one comes true.
        waited = first > spaces.start
        if first > second and third > fourth:
            yield Story(f"{stage}-three", 8.4, tuple(order[:3]), topic=stage)
        if first == second > third:
            yield Story(f"{stage}-level", 8.3, tuple(order[:2]), topic=stage)
        if first > second > third and waited:
            yield Story(f"{stage}-two", 8.2, tuple(order[:2]), topic=stage)
            yield Story(f"{stage}-short", 8, tuple(order[:2]), topic=stage)
        if first > second and first > spaces.start + 1:
            yield Story(f"{stage}-one", 8.1, tuple(order[:1]), topic=stage)
    if first > second > third > fourth:
        yield Story("order", 3.6, tuple(order[:3]))
    if first > second > third and first >= 5:
        yield Story("chase", 3, tuple(order[:2]), first - second, occasion=first // 4)
