"""Finds the stories of a race's last strides. In a close finish every roll has one."""

from collections.abc import Iterator
from functools import partial

from companion.games.ready_set_bet.race.horses import FINISH
from companion.games.ready_set_bet.race.race import Race, lanes_ranked, one_roll_from
from companion.games.ready_set_bet.speech.names import lengths
from companion.games.speech import Wording
from companion.games.stories import Story

# A finish is close once the leader has this few spaces to go, with a horse no further behind than this.
_TO_GO, _BEHIND = 3, 2


def is_close(race: Race) -> bool:
    second, first = sorted(race.positions)[-2:]
    return 0 < FINISH - first <= _TO_GO and first - second <= _BEHIND


def finish_stories(race: Race, wording: Wording) -> Iterator[Story]:
    if not race.moves or race.finished:
        return
    spaces, move = race.positions, race.moves[-1]
    mover, lead, leaders = move.lane, max(spaces), lanes_ranked(spaces, 1)
    story = partial(Story, occasion=move.roll, insists=True)
    brink = tuple(sorted(one_roll_from(race, FINISH), key=lambda lane: lane != mover))
    if len(brink) > 1:
        yield story("brink-together", 9.4, brink, topic=f"brink {sorted(brink)}", occasion=0)
    elif brink and spaces[brink[0]] == FINISH - 1:
        yield story("brink", 9.2, brink, occasion=0)
    elif brink:
        yield story("brink-by-bonus", 9.2, brink)
    if is_close(race) and lead - move.to <= _BEHIND:
        yield from _challenge(race, wording)
    elif lead == FINISH - 1 and mover not in leaders:
        kind = "not-yet" if len(leaders) == 1 else "still-level"
        weight, occasion = (8.2, move.roll) if is_close(race) else (7.3, move.roll // 2)
        yield story(kind, weight, (mover, *leaders), topic="not yet", occasion=occasion, routine=True)
    elif is_close(race) and len(front := [lane for lane, space in enumerate(spaces) if lead - space <= _BEHIND]) == 2:
        yield story("close-run", 7.3, (mover, *front), topic="close run", occasion=move.roll // 2, routine=True)


def _challenge(race: Race, wording: Wording) -> Iterator[Story]:
    """The last roll has moved one of the horses that are fighting it out."""
    move = race.moves[-1]
    others = {lane: space for lane, space in enumerate(race.positions) if lane != move.lane}
    best = max(others.values())
    rivals = tuple(lane for lane, space in others.items() if space == best)
    story = partial(Story, occasion=move.roll, insists=True, routine=True)
    if move.origin <= best < move.to:
        yield story("late-lead", 9, (move.lane,), topic="lead", occasion=len(race.moves) - 1)
    elif move.to == best and len(rivals) == 1:
        yield story("late-level", 9, (move.lane, *rivals))
    elif move.to < best:
        margin = best - move.to
        yield story("late-charge", 8.8, (move.lane, rivals[0]), margin, values={"margin": lengths(margin, wording)})
