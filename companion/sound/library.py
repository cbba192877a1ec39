"""All that can be played: the racecourse's effects, and sentences, which are made in the order of need."""

import hashlib
import math
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from companion.caller.delivery import Level
from companion.caller.racecourse import Effect
from companion.caller.wording import estimate
from companion.games.speech import Phrase
from companion.health import DeviceFault
from companion.sound import effects
from companion.sound.clips import Clips
from companion.sound.engines import Engine
from companion.sound.raised_voice import delivered
from companion.sound.recordings import Recordings, file_name, recorded_call
from companion.sound.samples import Sound, Unusable, as_speech, decode, silence
from companion.system.programs import Cancelled, failure

# A remark is soon out of date, so only the newest wishes are kept.
_WISHES = 8
_LONGEST_SENTENCE = 120  # seconds
_TRIES = 2

_built_in = cache(effects.make)


class Library:
    """Any thread may ask. One thread calls `make_next`, and nothing else ever waits for an engine."""

    def __init__(self, clips: Path) -> None:
        self.engine: Engine | None = None
        self.edition = ""  # changes with the effects, so that a phone fetches them anew
        self._recordings, self._clips = Recordings(), Clips(clips)
        self._changed = threading.Condition()
        self._needed: deque[str] = deque(maxlen=100)
        self._needed_at: dict[str, Level] = {}  # the levels of those
        self._planned: deque[str] = deque()
        self._wished: deque[str] = deque(maxlen=_WISHES)
        self._likely: deque[str] = deque()
        self._checked: set[str] = set()  # keys
        self._given_up: set[str] = set()

    @property
    def natural(self) -> bool:
        return bool(self.engine and self.engine.natural)

    def use(self, engine: Engine | None) -> None:
        with self._changed:
            self.engine, self._given_up = engine, set()
            self._changed.notify_all()

    def adopt(self, recordings: Recordings) -> None:
        self._recordings = recordings
        own = b"".join(name.encode() + sound.tobytes() for name, sound in recordings.effects.items())
        self.edition = hashlib.sha256(own).hexdigest()[:12]

    def effect(self, name: Effect) -> Sound:
        own = self._recordings.effects.get(name)
        return _built_in(name) if own is None else own

    def recorded(self, text: str) -> bool:
        return file_name(text) in self._recordings.calls

    def key(self, text: str) -> str:
        """Names a sentence's clip, and changes whenever its sound would."""
        recording = self._recordings.calls.get(file_name(text)) if self._recordings.calls else None
        source = recording or (self.engine and self.engine.identity, text)
        return hashlib.sha256(ascii(source).encode()).hexdigest()[:32]

    def duration(self, phrases: Sequence[Phrase]) -> float:
        """Endless if a natural voice does not have them ready. Asking has them made, for another time."""
        total = 0.0
        for phrase in phrases:
            if (known := self._clips.seconds(self.key(phrase.spoken))) is None and self.natural:
                self._wish(phrase.spoken)
                known = math.inf
            total += estimate((phrase,)) if known is None else known
        return total

    def plan(self, required: Iterable[str], likely: Iterable[str]) -> None:
        """What to make ahead, in place of any earlier plan."""
        planned, hoped = (
            deque(text for text in dict.fromkeys(texts) if self.key(text) not in self._checked)
            for texts in (required, likely if self.natural else ())
        )
        with self._changed:
            self._planned, self._likely = planned, hoped
            self._changed.notify_all()

    def need(self, parts: Sequence[tuple[str, Level]]) -> None:
        """These are about to be said, and go before all else. Each gets its level now, so that no speaker waits."""
        missing = [(text, level) for text, level in parts if not self._clips.load(self.key(text))]
        with self._changed:
            self._needed.extendleft(text for text, _ in reversed(missing))
            self._needed_at = dict(missing)
            self._changed.notify_all()
        for text, level in parts:
            self.clip(text, level)

    def clip(self, text: str, level: Level = "calm", patience: float = 0) -> Sound | None:
        """None until it is made. What cannot be made is a silence of its length, so that its caption is read."""

        def there() -> bool:
            return self._clips.seconds(self.key(text)) is not None or self._hopeless(text)

        if patience:
            with self._changed:
                self._changed.wait_for(there, patience)
        key = self.key(text)
        if (said := self._clips.in_memory(f"{key}-{level}")) is not None:
            return said
        if (sound := self._clips.in_memory(key)) is not None:
            return self._deliver(key, sound, level)
        return silence(estimate((Phrase(text, text),))) if self._hopeless(text) else None

    def make_next(self, cancelled: Cancelled, patience: float = 0) -> bool:
        """Whether there was anything to make. Raises DeviceFault if the engine fails twice over one sentence."""
        with self._changed:
            self._changed.wait_for(self._most_pressing, patience)
            if not (queue := self._most_pressing()):
                return False
            text = queue.popleft()
        key = self.key(text)
        try:
            if not self._clips.load(key) and (sound := self._made(text, cancelled)) is not None:
                if level := self._needed_at.get(text):
                    self._deliver(key, sound, level)
                self._clips.keep(key, sound)
        finally:
            with self._changed:
                if len(self._checked) > 10_000:
                    self._checked, self._given_up = set(), set()
                if not cancelled():
                    (self._given_up if self._clips.seconds(key) is None else self._checked).add(key)
                self._changed.notify_all()
        return True

    def _deliver(self, key: str, sound: Sound, level: Level) -> Sound:
        self._clips.hold(f"{key}-{level}", said := delivered(sound, level))
        return said

    def _most_pressing(self) -> deque[str]:
        return self._needed or self._planned or self._wished or self._likely

    def _wish(self, text: str) -> None:
        with self._changed:
            if text not in self._wished and not self._hopeless(text):
                self._wished.appendleft(text)
                self._changed.notify_all()

    def _hopeless(self, text: str) -> bool:
        return self.key(text) in self._given_up or not (self.engine or self.recorded(text))

    def _made(self, text: str, cancelled: Cancelled) -> Sound | None:
        if recording := self._recordings.calls.get(file_name(text)):
            return recorded_call(recording)
        if not (engine := self.engine) or self._hopeless(text) or not any(map(str.isalnum, text)):
            return None
        for _ in range(_TRIES):
            try:
                wav = engine.speak(text, cancelled)
                return None if wav is None else as_speech(decode(wav, _LONGEST_SENTENCE))
            except Unusable:
                fault = failure(engine.name, "no sound")
            except DeviceFault as error:
                fault = error
        raise fault
