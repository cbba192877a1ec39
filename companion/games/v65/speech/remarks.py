"""Words V65's stories as colour, rationed so that the last race has as much to say as the first."""

from collections.abc import Iterator

from companion.games.speech import Phrase, Remark, Wording
from companion.games.v65.evening import Evening
from companion.games.v65.speech.calls import fuller_calls
from companion.games.v65.speech.evening_stories import evening_stories
from companion.games.v65.speech.phrasings import PHRASINGS
from companion.games.v65.speech.race_stories import Story, foreseen_stories, race_stories

# Each phrasing belongs to every third race, so six races use it twice. Long lists are halved again within a race.
_ROUND, _LONG = 3, 12


def remarks(evening: Evening, wording: Wording) -> Iterator[Remark]:
    if evening.questions:
        return
    in_the_race = race_stories(evening.log, evening.box.track.lap) if evening.log else ()
    for story in (*in_the_race, *evening_stories(evening, wording)):
        number = story.race or evening.number
        phrasings, uses = _worded(story, number, wording), (number - 1) // _ROUND + 1
        topic = story.topic or story.kind
        yield Remark(topic, story.subject, story.weight, phrasings, number, insists=True, uses=uses)


def coming(evening: Evening, wording: Wording) -> Iterator[str]:
    """Spoken forms, the likeliest first."""
    yield from (phrase.spoken for phrase in fuller_calls(evening, wording))
    if evening.log:
        for story in foreseen_stories(evening.log, evening.box.track.lap):
            yield from (phrase.spoken for phrase in _worded(story, evening.number, wording))


def _worded(story: Story, number: int, wording: Wording) -> tuple[Phrase, ...]:
    every = PHRASINGS[story.kind]
    own = every[(number - 1) % _ROUND :: _ROUND] or every
    if len(every) >= _LONG:
        own = own[story.late :: 2]
    return tuple(wording.say(text, **story.values) for text in own)
