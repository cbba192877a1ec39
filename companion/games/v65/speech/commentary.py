"""V65's stories, as they stand and as the next throw may bring them, with their phrasings."""

from collections.abc import Iterator

from companion.games import shared_phrasings
from companion.games.speech import Wording
from companion.games.stories import Commentary, Story
from companion.games.v65.box.box import RACES
from companion.games.v65.evening import Evening
from companion.games.v65.speech import evening_phrasings, race_phrasings
from companion.games.v65.speech.evening_stories import evening_stories, owner_stories
from companion.games.v65.speech.race_stories import next_stories, race_stories


def _stories(evening: Evening, wording: Wording) -> Iterator[Story]:
    if evening.log:
        of_the_race = list(race_stories(evening.log, evening.box.track.lap))
        yield from (*of_the_race, *owner_stories(evening, of_the_race))
    yield from evening_stories(evening, wording)


def _prospects(evening: Evening, wording: Wording) -> Iterator[tuple[float, Evening, Story]]:
    if evening.log:
        yield from ((chance, evening, story) for chance, story in next_stories(evening.log, evening.box.track.lap))


COMMENTARY = Commentary[Evening](
    {**race_phrasings.PHRASINGS, **evening_phrasings.PHRASINGS, **shared_phrasings.PHRASINGS},
    RACES,
    lambda evening, lane, wording: evening.card(evening.entered[lane]).name,
    _stories,
    _prospects,
    ration=3,
    shuffle=lambda evening: evening.seed,
)
