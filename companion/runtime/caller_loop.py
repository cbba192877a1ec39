"""Runs the announcer, and gives it the best voice there is: a phone, the speaker, or captions alone."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from companion.caller.announcer import CAPTIONS, Announcer
from companion.caller.delivery import Level
from companion.caller.phones import Phones
from companion.devices.speaker import Speaker
from companion.feed import Feed, Inbox
from companion.games.past import Past
from companion.games.speech import Phrase
from companion.health import Report, working
from companion.sound.library import Library
from companion.sound.phone_voice import Order, PhoneVoice
from companion.table.snapshot import Snapshot
from companion.table.table import Table

_LONGEST_NAP = 0.25


@dataclass(frozen=True)
class Speaking:
    """Which phone speaks, if any. `lapses` counts those that fell asleep, and `heir` took over from the last."""

    phone: str = ""
    natural: bool = False
    lapses: int = 0
    heir: Literal["phone", "speaker", "nobody"] = "nobody"


class CallerLoop:
    def __init__(
        self, table: Table, library: Library, speaker: Speaker, lit: Callable[[], bool] = lambda: False
    ) -> None:
        """`lit` tells whether there are lights."""
        self.phones = Phones(table.clock)
        self.speaking = Feed(Speaking())
        self.orders: Feed[Order | None] = Feed(None)
        self._table, self._library, self._speaker = table, library, speaker
        self._inbox = Inbox()
        self._phone: PhoneVoice | None = None
        self._voice = CAPTIONS
        self._announcer = Announcer(table.snapshot, lambda: self._voice, lambda: self.phones.any_page_open or lit())
        self.utterances = self._announcer.utterances

    def say(self, *phrases: Phrase, interrupts: bool = True, instead: bool = False) -> None:
        """Has these said and captioned now, from any thread, as `Announcer.say` describes."""
        self._inbox.put(partial(self._announcer.say, phrases, interrupts=interrupts, instead=instead))

    def recall(self, past: Past) -> None:
        self._inbox.put(partial(self._announcer.recall, past))

    @property
    def audible(self) -> bool:
        return bool(self._phone or (self._speaker.open and self._library.engine))

    def quiet_since(self) -> float:
        return self._announcer.quiet_since

    def said(self, phone: str, number: int) -> None:
        self._inbox.put((phone, number))

    def sentence(self, key: str) -> tuple[str, Level] | None:
        """That of a clip which the speaking phone has been told to play, with its level."""
        return dict(phone.issued.copy()).get(key) if (phone := self._phone) else None

    def run(self, stop: threading.Event, report: Report) -> None:
        report(working())
        clock, due, race = self._table.clock, 0.0, None
        with self._table.snapshots.deliver_to(self._inbox), self._speaker.finished.deliver_to(self._inbox):
            while not stop.is_set():
                events = self._inbox.take(min(_LONGEST_NAP, max(0.0, due - clock())))
                for event in events:
                    match event:
                        case Snapshot():
                            self._announcer.hear(event)
                            if race != (race := (event.play.number, event.state.number)):
                                self.phones.forgive()
                        case partial():
                            event()
                        case int() if self._voice is self._speaker.playback and self._speaker.open:
                            self._announcer.finished(event)
                        case (phone, number) if self._phone and phone == self._phone.name:
                            self._phone.said(number)
                            self._announcer.finished(number)
                if self._choose_voice() or events or clock() >= due:
                    due = self._announcer.tick(clock())

    def wake(self) -> None:
        """A phone has turned its sound on or off."""
        self._inbox.put(None)

    def _choose_voice(self) -> bool:
        """Whether it has changed. A speaker with no voice still plays the racecourse, if nothing better is there."""
        lapsed = bool(self._phone and self.phones.lapses(self._phone.name))
        speaker_speaks = self._speaker.open and self._library.engine
        name = self.phones.awake(lapsed=False) or (None if speaker_speaks else self.phones.awake(lapsed=True))
        if name != (self._phone and self._phone.name):
            self._phone = PhoneVoice(name, self._library, self._table.clock, self.orders.publish) if name else None
        before, self._voice = self._voice, self._phone or (self._speaker.playback if self._speaker.open else CAPTIONS)
        news = replace(self.speaking.value, phone=name or "", natural=self._library.natural)
        if lapsed:
            news = replace(
                news, lapses=news.lapses + 1, heir="phone" if name else "speaker" if speaker_speaks else "nobody"
            )
        if news != self.speaking.value:
            self.speaking.publish(news)
        return self._voice is not before
