"""Runs the announcer, and gives it the best voice there is: a chosen phone, the speaker, or captions alone."""

import threading

from companion.caller.announcer import Announcer, Captions, Voice
from companion.caller.phone_voice import PhoneVoice
from companion.devices.speaker import Speaker
from companion.feed import Inbox
from companion.health import Report, working
from companion.table.snapshot import Snapshot
from companion.table.table import Table

_LONGEST_NAP = 0.25


class CallerLoop:
    def __init__(self, table: Table, speaker: Speaker) -> None:
        self._table, self._speaker = table, speaker
        self._inbox = Inbox()
        self.phone = PhoneVoice(table.clock, self._inbox.put)
        self._announcer = Announcer(table.snapshot, self._voice)
        self.utterances = self._announcer.utterances

    def run(self, stop: threading.Event, report: Report) -> None:
        report(working())
        clock, due = self._table.clock, 0.0
        with self._table.snapshots.deliver_to(self._inbox), self._speaker.finished.deliver_to(self._inbox):
            while not stop.is_set():
                events = self._inbox.take(min(_LONGEST_NAP, max(0.0, due - clock())))
                for event in events:
                    if isinstance(event, Snapshot):
                        self._announcer.hear(event)
                    elif isinstance(event, int):
                        self._announcer.finished(event)
                if events or clock() >= due:
                    due = self._announcer.tick(clock())

    def _voice(self) -> Voice:
        if self.phone.ready:
            return self.phone
        return self._speaker if self._speaker.ready else Captions()
