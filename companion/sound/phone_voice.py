"""A phone as the voice. It is told on its event stream what to play, and reports each line once it is said."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from companion.caller.announcer import Voice
from companion.caller.delivery import DELIVERIES, Delivery, Level
from companion.caller.director import Line
from companion.caller.racecourse import Ambience, Effect
from companion.caller.wording import estimate
from companion.games.speech import Phrase
from companion.sound.library import Library
from companion.sound.playback import MAKING

# Seconds for a line to reach the phone and its report to come back.
_ROUND_TRIP = 0.06


@dataclass(frozen=True)
class Say:
    """Without `clips`, the phone speaks the text with its built-in voice, as `delivery` says."""

    number: int
    spoken: str
    seconds: float
    clips: tuple[str, ...]
    delivery: Delivery


@dataclass(frozen=True)
class Order:
    phone: str
    ambience: Ambience
    edition: str
    effects: tuple[Effect, ...] = ()
    say: Say | None = None
    hush: bool = False


class PhoneVoice(Voice):
    def __init__(self, name: str, library: Library, clock: Callable[[], float], send: Callable[[Order], None]) -> None:
        self.name = name
        # The clips that it may fetch, each with its sentence and level.
        self.issued: deque[tuple[str, tuple[str, Level]]] = deque(maxlen=100)
        self._library, self._clock, self._send = library, clock, send
        self._ambience = Ambience()
        self._slowness = 1.2
        self._spoken = (0, 0.0, 1.0)

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        if self._has_clips(phrases):
            return self._library.duration(phrases) / DELIVERIES[self._ambience.level].pace + _ROUND_TRIP
        return estimate(phrases) * self._slowness

    def begin(self, number: int, line: Line) -> float:
        parts = line.parts if self._has_clips(line.phrases) else ()
        self._library.need(parts)
        clips = tuple(f"{self._library.key(text)}-{level}" for text, level in parts)
        self.issued.extend(zip(clips, parts, strict=True))
        if not clips:
            self._spoken = (number, self._clock(), estimate(line.phrases))
        seconds = estimate(line.phrases) * self._slowness
        # A built-in voice says a line in one breath, and a whole result would be too much to shout.
        level = line.level if line.parts[-1][1] == line.level else "lively"
        say = Say(number, line.spoken, seconds, clips, DELIVERIES[level])
        self._send(Order(self.name, self._ambience, self._library.edition, say=say))
        # Longer than it takes to find that a phone is asleep, so that the next voice says this line.
        return 2 * seconds + (MAKING if clips else 3)

    def said(self, number: int) -> None:
        spoken, begun, estimated = self._spoken
        if number == spoken:
            # Built-in voices differ in speed, so the director plans with what this one has been taking.
            self._slowness += 0.2 * (min(2.5, max(0.7, (self._clock() - begun) / estimated)) - self._slowness)

    def hush(self) -> None:
        self._send(Order(self.name, self._ambience, self._library.edition, hush=True))

    def stage(self, ambience: Ambience, effects: tuple[Effect, ...] = ()) -> None:
        self._ambience = ambience
        self._send(Order(self.name, ambience, self._library.edition, effects))

    def _has_clips(self, phrases: tuple[Phrase, ...]) -> bool:
        return self._library.natural or all(self._library.recorded(phrase.spoken) for phrase in phrases)
