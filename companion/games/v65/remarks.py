"""Words V65's stories as colour, rationed so that the last race has as much to say as the first."""

from collections.abc import Iterator

from companion.games.speech import Phrase, Remark, Wording
from companion.games.v65.calls import fuller_calls
from companion.games.v65.evening_stories import evening_stories
from companion.games.v65.meeting import Meeting
from companion.games.v65.phrasings import PHRASINGS
from companion.games.v65.stories import Story, foreseen_stories, race_stories

# Each phrasing belongs to every third race, so six races use it twice. Long lists are halved again within a race.
_ROUND, _LONG = 3, 12


def remarks(meeting: Meeting, wording: Wording) -> Iterator[Remark]:
    if meeting.questions:
        return
    in_the_race = race_stories(meeting.log, meeting.box.track.lap) if meeting.log else ()
    for story in (*in_the_race, *evening_stories(meeting, wording)):
        number = story.race or meeting.number
        phrasings, uses = _worded(story, number, wording), (number - 1) // _ROUND + 1
        topic = story.topic or story.kind
        yield Remark(topic, story.subject, story.weight, phrasings, number, insists=True, uses=uses)


def coming(meeting: Meeting, wording: Wording) -> Iterator[str]:
    """Spoken forms, the likeliest first."""
    yield from (phrase.spoken for phrase in fuller_calls(meeting, wording))
    if meeting.log:
        for story in foreseen_stories(meeting.log, meeting.box.track.lap):
            yield from (phrase.spoken for phrase in _worded(story, meeting.number, wording))


def _worded(story: Story, number: int, wording: Wording) -> tuple[Phrase, ...]:
    every = PHRASINGS[story.kind]
    own = every[(number - 1) % _ROUND :: _ROUND] or every
    if len(every) >= _LONG:
        own = own[story.late :: 2]
    return tuple(wording.say(text, **story.values) for text in own)
