"""A dry run with a real voice and the racecourse, which gives what the speaker would play."""

import math
from collections.abc import Callable

from companion.caller.announcer import Voice
from companion.caller.delivery import DELIVERIES
from companion.caller.director import Line
from companion.caller.dry_run import DryRun
from companion.caller.wording import natural_estimate
from companion.games.speech import Phrase
from companion.sound.library import Library
from companion.sound.playback import Playback
from companion.sound.samples import RATE, Sound

_BLOCK = 256


class _Patient(Playback):
    """Time stands still while a sentence is made, so only what is said need be made."""

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        known = super().duration(phrases)
        return known if known < math.inf else natural_estimate(phrases) / DELIVERIES[self.mixer.ambience.level].pace

    def begin(self, number: int, line: Line) -> float:
        patience = super().begin(number, line)
        while not self.ready() and self.library.make_next(lambda: False):
            pass
        return patience


class RaceAudio(DryRun):
    """`play` is given each block of sound as time passes."""

    def __init__(self, library: Library, play: Callable[[Sound], object]) -> None:
        self.play, self._ended = play, list[int]()
        self._playback = _Patient(library, self._ended.append)
        super().__init__()

    def voice(self) -> Voice:
        return self._playback

    @property
    def sounding(self) -> bool:
        return super().sounding or self._playback.mixer.has_effects

    def pass_time(self, until: float) -> None:
        self._ended.clear()  # those were cut
        self.play(self._playback.render(_BLOCK))
        self.now += _BLOCK / RATE
        self._playback.end_if_said()
        for number in self._ended:
            self.finished(number)
