"""Finds what a running commentary is made of: the order with its margins, and what the last roll did to it."""

from collections.abc import Iterator
from functools import partial

from companion.games.ready_set_bet.race.horses import HORSES, NAMES
from companion.games.ready_set_bet.race.race import Move, Race, ranks
from companion.games.ready_set_bet.speech.names import horse_name, horse_number, lengths, place_name
from companion.games.ready_set_bet.speech.race_stories import STAGES
from companion.games.speech import Wording
from companion.games.stories import Story

# The leader's spaces at which the order is called. Each stage opens with its own call, so this waits a few rolls.
_ORDER_AT, _LATELY = (5, 6, 9, 10), 4
_LAST_PLACE_NAMED = 6


def runners(number: int, wording: Wording) -> Iterator[Story]:
    """At the gate: the number of each horse that the table has named, and in the first race of the two lanes too."""
    for lane, name in enumerate(NAMES):
        if name in wording.names or (number == 1 and len(HORSES[lane].totals) > 1):
            values, topic = {"number": horse_number(lane)}, f"{name} is {horse_name(lane, wording).shown}"
            yield Story("runner", 8.5 if number == 1 else 5, (lane,), values=values, topic=topic, routine=True)


def running_stories(race: Race, wording: Wording) -> Iterator[Story]:
    if not race.moves or race.finished:
        return
    move = race.moves[-1]
    yield from _order(race, wording)
    yield from _leap(race, move, wording) if move.bonus else _stride(race, move, wording)
    if NAMES[move.lane] in wording.names:  # a name of the table's own has to be learnt
        values = {"number": horse_number(move.lane)}
        yield Story("number", 5.8, (move.lane,), occasion=move.to // 4, values=values, routine=True)


def _order(race: Race, wording: Wording) -> Iterator[Story]:
    spaces = race.positions
    order = tuple(sorted(range(len(spaces)), key=lambda lane: -spaces[lane]))
    first, second, third, fourth, fifth, *_, last = (spaces[lane] for lane in order)

    def story(kind: str, weight: float, lanes: tuple[int, ...], margin: int, topic: str, occasion: int) -> Story:
        values = {"margin": lengths(margin, wording)}
        return Story(kind, weight, lanes, margin, occasion, values=values, topic=topic, routine=True)

    earlier = list(spaces)
    for move in race.moves[-_LATELY:]:
        earlier[move.lane] -= move.to - move.origin
    stage = next((stage for stage in STAGES.values() if first in stage), range(0))
    if first in _ORDER_AT and max(earlier) in stage and third:
        call = partial(story, weight=7.3, topic="running order", occasion=first // 4)
        if first > second > third > fourth:
            yield call("order-of-three", lanes=order[:3], margin=first - second)
        elif first > second > third:
            yield call("order-of-two", lanes=order[:2], margin=first - second)
        elif first > second == third > fourth:
            yield call("order-two-chase", lanes=order[:3], margin=first - second)
        elif first > second:
            yield call("order-pack-chases", lanes=order[:1], margin=first - second)
        elif second > third:
            yield call("order-two-lead", lanes=order[:2], margin=first - third)
    if earlier[order[0]] > second >= 2 and not wording.narrating:  # no longer news, for gaps too short for the order
        yield Story("leader", 5.2, order[:1], occasion=(first + 1) // 3, insists=True, routine=True)
        if second > third:
            yield Story("in-second", 4.7, order[1:2], occasion=(first + 1) // 3, insists=True, routine=True)
    if first >= 6 and third > fourth > fifth:
        yield story("further-back", 4.2, order[3:4], first - fourth, "further back", first // 3)
    if first - last >= 9:
        yield story("strung-out", 3.5, (), first - last, "strung out", 0)


def _leap(race: Race, move: Move, wording: Wording) -> Iterator[Story]:
    others = [space for lane, space in enumerate(race.positions) if lane != move.lane]
    place, leap = ranks(race.positions)[move.lane], partial(Story, lanes=(move.lane,), occasion=move.roll, routine=True)
    if move.origin >= max(others):
        margin = move.to - max(others)
        yield leap("leap-clear", 7.4, count=margin, values={"margin": lengths(margin, wording)})
    elif move.to > max(others):
        yield leap("leap-lead", 8.5, topic="lead", occasion=len(race.moves) - 1)
    elif place <= 4 and move.to not in others and any(move.origin < space < move.to for space in others):
        yield leap("leap-up", 7.4, count=place, values={"place": place_name(place, wording)})
    else:
        yield leap("leap", 7.2, count=move.to - move.origin, values={"margin": lengths(move.to - move.origin, wording)})


def _stride(race: Race, move: Move, wording: Wording) -> Iterator[Story]:
    spaces, mover = race.positions, move.lane
    lead, places = max(spaces), ranks(spaces)
    stride = partial(Story, occasion=move.roll, routine=True)
    if lead < 3:
        if not move.origin and len(race.moves) > 1:
            yield Story("breaks", 4.4, (mover,))
        return
    place = places[mover]
    passed, joined = (
        tuple(lane for lane, space in enumerate(spaces) if space == at and lane != mover)
        for at in (move.origin, move.to)
    )
    if places.count(1) == places.count(2) == 1 and (margin := lead - spaces[places.index(2)]) >= 2:
        values = {"margin": lengths(margin, wording)}
        if place == 1:
            yield stride("extends", 5.1, (mover, places.index(2)), margin, values=values)
        elif place == 2 and not passed:
            yield stride("trims", 4.9, (mover, places.index(1)), margin, values=values)
    if 2 <= place <= _LAST_PLACE_NAMED and move.origin:
        weight, values = 5.7 - 0.4 * place, {"place": place_name(place, wording)}
        if len(joined) > 1:
            yield Story("in-the-pack", weight - 0.6, (mover,), place, values=values)
        elif joined:
            yield stride("joins", weight - 0.1, (mover, *joined), place, values=values)
        elif len(passed) == 1:
            yield stride("passes", weight, (mover, *passed), place, values=values)
