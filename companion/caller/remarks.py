"""Chooses the remarks between the calls, and remembers what has been told in this game."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from companion.caller.phrasing import Remark
from companion.games.speech import Phrase

# Seconds to say these, or infinity if the voice has yet to make them. Asking has them made.
Duration = Callable[[tuple[Phrase, ...]], float]

# News of this weight is told at once. Each step below it needs so many more seconds of quiet.
_HEADLINE = 6.0
_QUIET_A_STEP = 0.5
# What a remark loses in weight if its words were heard before, of another horse.
_WORN = 4.0
# A remark that insists may keep the next total waiting so many seconds longer than others.
_GRACE = 0.3
# For each roll: the remarks made, and the sentences newly asked for. A slow voice makes about two.
_REMARKS = 2
_ORDERS = 2
_AWAITED = 12
# Seconds between the lines of a show, for the table to cheer or groan.
_BREATH = 1.0


@dataclass(frozen=True)
class Told:
    """One game's remarks so far. No undo touches it, because the table has heard it all the same."""

    subjects: frozenset[Hashable] = frozenset()
    sentences: frozenset[str] = frozenset()
    templates: Mapping[str, tuple[float, ...]] = field(default_factory=dict)  # and the times when each was used
    quiet_since: float = -math.inf
    awaited: tuple[Phrase, ...] = ()  # asked for before the voice had them
    # Left until the next roll. None at first, so that a restart does not set the caller talking.
    remarks: int = 0
    orders: int = 0
    stock_orders: int = 0  # of sentences with no name or number in them, which are never made in vain


def at_least(phrases: tuple[Phrase, ...]) -> float:
    """Seconds that a brisk natural voice takes. What would not fit even so is not worth having made."""
    return sum(0.18 + 0.048 * len(phrase.spoken) for phrase in phrases)


def after_news(told: Told) -> Told:
    return replace(told, remarks=_REMARKS, orders=_ORDERS, stock_orders=1)


def choose(
    told: Told, remarks: Iterable[Remark], now: float, room: float, duration: Duration
) -> tuple[Told, Phrase | None]:
    """The weightiest remark that is ready and fits the room. With endless room, the voice can make it as it goes."""
    for remark, phrasings in _candidates(told, remarks, now):
        subject, limit = remark.subject, room + _GRACE * remark.story.insists
        for phrase in phrasings:
            if room == math.inf:
                return _tell(told, subject, phrase, now + at_least((phrase,))), phrase
            stock = "{" not in phrase.template
            may_ask = phrase in told.awaited or (told.stock_orders if stock else told.orders)
            if at_least((phrase,)) > limit or not may_ask:
                continue
            seconds = duration((phrase,))
            if seconds <= limit:
                return replace(_tell(told, subject, phrase, now + seconds), remarks=told.remarks - 1), phrase
            if seconds == math.inf:
                told = _await(told, phrase, stock=stock)
                break
    return told, None


def _candidates(told: Told, remarks: Iterable[Remark], now: float) -> Iterator[tuple[Remark, list[Phrase]]]:
    """Each remark that may be made now with its unheard sentences, the best first."""
    untold = [remark for remark in remarks if remark.subject not in told.subjects]
    act = next((remark for remark in untold if remark.story.in_show), None)
    weighed = []
    for remark in untold:
        if act and (remark.story.in_show or remark.story.weight <= act.story.weight):
            continue
        # A game that rations its phrasings has spaced them out already.
        rationed = remark.uses < math.inf
        unheard = [phrase for phrase in remark.phrasings if rationed or phrase.shown not in told.sentences]
        fresh = [phrase for phrase in unheard if phrase.template not in told.templates]
        worn = [phrase for phrase in unheard if 0 < len(told.templates.get(phrase.template, ())) < remark.uses]
        worn.sort(key=lambda phrase: told.templates[phrase.template][-1])
        weight = remark.story.weight
        weighed += [(weight, remark, fresh), (weight - (0 if rationed else _WORN), remark, worn)]
    for weight, remark, phrasings in sorted(weighed, key=lambda entry: -entry[0]):
        # A caller who never stops is not listened to.
        if weight >= _HEADLINE or now - told.quiet_since >= _QUIET_A_STEP * (_HEADLINE - weight):
            yield remark, sorted(phrasings, key=lambda phrase: phrase not in told.awaited)
    if act and now - told.quiet_since >= _BREATH:
        yield act, sorted(act.phrasings, key=lambda phrase: told.templates.get(phrase.template, ())[-1:])


def _await(told: Told, phrase: Phrase, *, stock: bool) -> Told:
    if phrase in told.awaited:
        return told
    told = replace(told, awaited=(*told.awaited, phrase)[-_AWAITED:])
    return replace(told, stock_orders=told.stock_orders - 1) if stock else replace(told, orders=told.orders - 1)


def _tell(told: Told, subject: Hashable, phrase: Phrase, ends: float) -> Told:
    template = phrase.template
    return replace(
        told,
        subjects=told.subjects | {subject},
        sentences=told.sentences | {phrase.shown},
        templates={**told.templates, template: (*told.templates.get(template, ()), ends)},
        quiet_since=ends,
    )
