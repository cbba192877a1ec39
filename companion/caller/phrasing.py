"""Puts a game's stories into words, shared out so that the last race has as much to say as the first."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from companion.games.interface import State
from companion.games.speech import Phrase, Wording
from companion.games.stories import Commentary, Story

_NEWS = 4.5  # the least weight that is worth making on the chance
_ENOUGH_TO_HALVE = 4
# In letters. With no total before it, anything shorter leaves the table asking who was meant.
_WHOLE_SENTENCE = 24


@dataclass(frozen=True)
class Remark:
    """A story in several phrasings, of which the first that is new and fits is used."""

    story: Story
    race: int  # that it counts for
    phrasings: tuple[Phrase, ...]
    uses: float  # how often each phrasing may have been heard in the game, this time included
    tags: tuple[Phrase, ...] = ()

    @property
    def subject(self) -> Hashable:
        return self.race, self.story.subject


def true_remarks(commentary: Commentary[State], state: State, wording: Wording) -> tuple[Remark, ...]:
    # With a throw in doubt the positions are too, and nothing said of them would be sure.
    stories = () if state.questions else commentary.stories(state, wording)
    return tuple(worded(story, commentary, state, wording) for story in stories)


def likely_remarks(commentary: Commentary[State], state: State, wording: Wording) -> Iterator[Phrase]:
    """What the next throw may bring, the most worth having first. A ration is small, so all of it is likely."""
    prospects = sorted(commentary.prospects(state, wording), key=lambda entry: -entry[0] * entry[2].weight)
    for _, after, story in prospects:
        if story.weight >= _NEWS:
            phrasings = worded(story, commentary, after, wording).phrasings
            yield from phrasings if commentary.ration else phrasings[:1]


def worded(story: Story, commentary: Commentary[State], state: State, wording: Wording) -> Remark:
    """Which phrasing comes first follows from the state, so that it can be foreseen, and moves on with each race."""
    race, texts, uses = story.race or state.number, commentary.phrasings[story.kind], math.inf
    if (ration := commentary.ration) and not story.in_show:
        texts, uses = texts[(race - 1) % ration :: ration] or texts, (race - 1) // ration + 1
    if story.half is not None and len(texts) >= _ENOUGH_TO_HALVE:
        texts = texts[story.half :: 2]
    used_up = (state.number - 1) * len(texts) // commentary.races
    first = (commentary.shuffle(state) + used_up + story.occasion + sum(map(len, story.players))) % len(texts)
    values = _values(story, [commentary.horse(state, lane, wording) for lane in story.lanes], wording)
    phrasings = []
    for text in (*texts[first:], *texts[:first]):
        if isinstance(text, str):
            phrase = wording.say(text, **values)
        else:
            phrase = wording.ngettext(text[0], text[1], story.count, **values)
        if story.belated:
            phrase = replace(wording.say("From the last race: {news}", news=phrase), template=phrase.template)
        phrasings.append(replace(phrase, unveils=story.unveils) if story.unveils else phrase)
    if wording.narrating and state.status == "running":
        whole = [phrase for phrase in phrasings if len(phrase.shown) >= _WHOLE_SENTENCE]
        return Remark(story, race, tuple(whole or phrasings), uses)
    tags = (wording.say(text, **values) for text in commentary.tags.get(story.kind, ()))
    return Remark(story, race, tuple(phrasings), uses, tuple(tags))


def stock_tags(commentary: Commentary[State], wording: Wording) -> Iterator[Phrase]:
    """Those that name nobody, and so serve in any race."""
    return (wording.say(text) for texts in commentary.tags.values() for text in texts if "{" not in text)


def _values(story: Story, horses: list[Phrase | str], wording: Wording) -> dict[str, Phrase | str | int]:
    values = dict(story.values)
    values |= zip(("horse", "rival", "third"), horses, strict=False)
    values |= zip(("player", "other"), story.players, strict=False)
    for key, several in (("horses", horses), ("rivals", horses[1:]), ("players", story.players)):
        if several:
            values[key] = wording.listing(several)
    return values
