"""Puts the stories of the race and of the evening into words."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import NAMES, RACES
from companion.games.ready_set_bet.speech import evening_phrasings, race_phrasings
from companion.games.ready_set_bet.speech.evening_stories import evening_stories
from companion.games.ready_set_bet.speech.names import horse_name, horse_names
from companion.games.ready_set_bet.speech.race_stories import stories
from companion.games.ready_set_bet.speech.running_order import STAGES
from companion.games.ready_set_bet.speech.story import Story
from companion.games.speech import Phrase, Remark, Wording

PHRASINGS = race_phrasings.PHRASINGS | evening_phrasings.PHRASINGS


def remarks(evening: Evening, wording: Wording) -> Iterator[Remark]:
    # With a throw in doubt the positions are too, and nothing said of them would be sure.
    if evening.over or evening.questions:
        return
    if evening.status == "waiting" and all(name in wording.names for name in NAMES):
        field = horse_names(range(len(NAMES)), wording)
        introduction = wording.say("Our runners, from the lowest number to the highest: {horses}.", horses=field)
        yield Remark("field", field.shown, 9, (introduction,))
    for story in (*race_stories(evening, wording), *evening_stories(evening)):
        phrasings = tuple(worded(story, evening, wording))
        yield Remark(
            story.topic or story.kind, story.subject, story.weight, phrasings, story.race, story.topic in STAGES
        )


def race_stories(evening: Evening, wording: Wording) -> Iterator[Story]:
    bank, number = evening.bank, evening.number
    for story in stories(evening.race, bank.dealt(number), show_odds=wording.show_odds):
        if not story.kind.startswith("exotic:") or bank.in_play(number, story.kind):
            yield story


def worded(story: Story, evening: Evening, wording: Wording) -> Iterator[Phrase]:
    """Every phrasing. Which comes first follows from the state, so that it can be foreseen, and differs by evening."""
    names = [horse_name(lane, wording) for lane in story.lanes]
    players = [Phrase(player, player) for player in story.players]
    values = dict(zip(("horse", "rival", "third"), names, strict=False))
    values |= zip(("player", "other"), players, strict=False)
    for key, several in (("horses", names), ("rivals", names[1:]), ("players", players)):
        if several:
            values[key] = wording.listing(several)
    phrasings = PHRASINGS[story.kind]
    opening = sum(move.total for move in evening.races[0].moves[:1])
    share = (evening.number - 1) * len(phrasings) // RACES
    first = (opening + share + story.occasion + sum(map(len, story.players))) % len(phrasings)
    for phrasing in (*phrasings[first:], *phrasings[:first]):
        if isinstance(phrasing, str):
            phrase = wording.say(phrasing, **values)
        else:
            phrase = wording.ngettext(phrasing[0], phrasing[1], story.count, **values)
        if story.race not in (None, evening.number):
            phrase = replace(wording.say("From the last race: {news}", news=phrase), template=phrase.template)
        yield phrase
