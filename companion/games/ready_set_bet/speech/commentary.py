"""Ready Set Bet's stories, as they stand and as the next roll may bring them, with their phrasings."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.games import shared_phrasings
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import HORSES, NAMES, RACES
from companion.games.ready_set_bet.race.race import advance
from companion.games.ready_set_bet.speech import (
    evening_phrasings,
    finish_phrasings,
    payout_phrasings,
    player_phrasings,
    race_phrasings,
    running_phrasings,
)
from companion.games.ready_set_bet.speech.evening_stories import closing_stories, evening_stories
from companion.games.ready_set_bet.speech.finish_stories import finish_stories, is_close
from companion.games.ready_set_bet.speech.names import horse_name
from companion.games.ready_set_bet.speech.race_stories import race_stories
from companion.games.ready_set_bet.speech.running_stories import runners, running_stories
from companion.games.ready_set_bet.speech.tags import TAGS
from companion.games.speech import Wording
from companion.games.stories import Commentary, Story

# In a close finish these give way to the stories of finish_stories.py, and so does all below this weight.
_TOO_TAME = frozenset({"level", "closing", "trims", "pulls-away", "extends", "duel", "to-go"})
_SMALL_TALK = 5


def _stories(evening: Evening, wording: Wording) -> Iterator[Story]:
    if evening.over:
        yield from closing_stories(evening, wording)
        return
    if evening.status == "waiting":
        if evening.number == 1 and wording.names.keys().isdisjoint(NAMES):
            yield Story("field", 9, tuple(range(len(HORSES))))
        yield from runners(evening.number, wording)
    yield from _in_the_race(evening, wording)
    yield from evening_stories(evening, wording)


def _in_the_race(evening: Evening, wording: Wording) -> Iterator[Story]:
    bank, number, race = evening.bank, evening.number, evening.race
    yield from finish_stories(race, wording)
    close = is_close(race)
    for story in (
        *race_stories(race, bank.dealt(number), show_odds=wording.show_odds),
        *running_stories(race, wording),
    ):
        if close and (story.kind in _TOO_TAME or story.weight < _SMALL_TALK):
            continue
        if not story.kind.startswith("exotic:") or bank.in_play(number, story.kind):
            yield story


def _prospects(evening: Evening, wording: Wording) -> Iterator[tuple[float, Evening, Story]]:
    """The chief story that each horse's move would bring."""
    if evening.over or evening.race.finished:
        return
    for horse in HORSES:
        after = replace(evening, started=True, race=advance(evening.race, horse.totals[0]))
        if not after.race.finished and (stories := list(_in_the_race(after, wording))):
            yield horse.chance, after, max(stories, key=lambda story: story.weight)


COMMENTARY = Commentary[Evening](
    {
        **race_phrasings.PHRASINGS,
        **running_phrasings.PHRASINGS,
        **finish_phrasings.PHRASINGS,
        **evening_phrasings.PHRASINGS,
        **payout_phrasings.PHRASINGS,
        **player_phrasings.PHRASINGS,
        **shared_phrasings.PHRASINGS,
    },
    RACES,
    lambda evening, lane, wording: horse_name(lane, wording),
    _stories,
    _prospects,
    shuffle=lambda evening: sum(move.total for move in evening.races[0].moves[:1]),
    tags=TAGS,
)
