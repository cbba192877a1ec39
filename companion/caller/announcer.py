"""Hands the director's lines to a voice, one at a time, and publishes each as a caption."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from companion.caller import director
from companion.caller.director import Director, Line
from companion.caller.wording import estimate, wording_for
from companion.feed import Feed
from companion.games.speech import Phrase
from companion.table.snapshot import Snapshot

# Seconds between looks at a quiet race, in which a lull may have made room for a remark.
_POLL = 0.5
_CAPTION_GAP = 0.3


class Voice(Protocol):
    @property
    def name(self) -> str: ...

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        """Seconds that these would take."""

    def begin(self, number: int, line: Line) -> float:
        """Start the line, cutting off any other. Returns how long to wait if its end is never reported."""


class Captions:
    """No voice at all: each line stays up as long as it would take to say, or until there is news."""

    name = ""

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        return estimate(phrases)

    def begin(self, number: int, line: Line) -> float:
        return estimate(line.phrases)


@dataclass(frozen=True)
class Utterance:
    number: int
    shown: str
    spoken: str
    language: str
    bell: bool
    seconds: float
    voice: str


class Announcer:
    """Has no thread or clock of its own: call `tick` after each event, and at the time that it returns."""

    def __init__(self, snapshot: Snapshot, voice: Callable[[], Voice]) -> None:
        self.utterances: Feed[Utterance | None] = Feed(None)
        self.speaking: Line | None = None
        self._voice = voice
        self._director = Director(snapshot, wording_for(snapshot.preferences))
        self._number = 0
        self._silent = True
        self._ends = -math.inf

    def hear(self, snapshot: Snapshot) -> None:
        last = self._director.snapshot
        if (last.play.number, last.preferences.language) != (snapshot.play.number, snapshot.preferences.language):
            self.utterances.publish(None)  # the caption is of another game, or in another language
        self._director = director.hear(self._director, snapshot, wording_for(snapshot.preferences))

    def finished(self, number: int) -> None:
        if number == self._number:
            self.speaking = None

    def tick(self, now: float) -> float:
        if self._silent and self._director.cues:
            self.speaking = None
        if self.speaking and now < self._ends:
            cut = director.cut_at(self._director, self.speaking)
            if now < cut:
                return min(self._ends, cut)
            self._director = director.cut_short(self._director, self.speaking)
        voice = self._voice()
        self._silent = isinstance(voice, Captions)
        self._director, line = director.next_line(self._director, now, voice.duration)
        self.speaking = line
        if line is None:
            return now + _POLL
        self._number += 1
        self._ends = now + voice.begin(self._number, line)
        language, seconds = self._director.snapshot.preferences.language, voice.duration(line.phrases)
        self.utterances.publish(
            Utterance(self._number, line.shown, line.spoken, language, line.bell, seconds, voice.name)
        )
        if self._silent and self._director.cues:
            return now + _CAPTION_GAP
        return min(self._ends, director.cut_at(self._director, line))
