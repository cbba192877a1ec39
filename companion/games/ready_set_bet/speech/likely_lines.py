"""Foresees the fuller calls and the colour of the next roll, so that a slow voice can have them ready."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import HORSES, RED_LINE
from companion.games.ready_set_bet.race.race import advance
from companion.games.ready_set_bet.speech.calls import crosses, leap
from companion.games.ready_set_bet.speech.remarks import race_stories, worded
from companion.games.speech import Phrase, Wording

_NEWS = 4.5  # the least weight that is worth making on the chance


def coming(evening: Evening, wording: Wording) -> Iterator[str]:
    """Spoken forms, the likeliest first."""
    if evening.over:
        return
    yield from (phrase.spoken for phrase in _fuller_calls(evening, wording))
    if not evening.race.finished:
        foreseen = sorted(_after_each_roll(evening, wording), key=lambda entry: -entry[0])
        yield from (phrase.spoken for _, phrase in foreseen)


def _fuller_calls(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    """Between races there is time to make them for every horse."""
    race, running = evening.race, evening.status == "running"
    if not running:
        yield wording.say("And they're off!")
    for lane, horse in enumerate(HORSES):
        if horse.bonus and (not running or lane == race.open_pair):
            yield leap(lane, horse.bonus, wording)
    for lane, space in enumerate(race.positions):
        if not running:
            yield from (crosses(lane, wording, first=first) for first in (True, False))
        elif RED_LINE - 2 <= space < RED_LINE:
            yield crosses(lane, wording, first=max(race.positions) < RED_LINE)


def _after_each_roll(evening: Evening, wording: Wording) -> Iterator[tuple[float, Phrase]]:
    """The chief story that each horse's move would bring, and how much it is worth having."""
    for horse in HORSES:
        after = replace(evening, started=True, race=advance(evening.race, horse.totals[0]))
        if after.race.finished:
            continue
        story = max(race_stories(after, wording), key=lambda story: story.weight)
        if story.weight >= _NEWS:
            yield horse.chance * story.weight, next(worded(story, after, wording))
