"""Keeps the voice's engine running, has it make what the table will need, and watches the owner's recordings."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from companion.caller import common_calls
from companion.caller.wording import wording_for
from companion.errors import N_, CompanionError, Message, joined
from companion.health import DeviceAbsent, DeviceFault, Health, Report
from companion.sound.engines import Engine, choose_engine
from companion.sound.library import Library
from companion.sound.places import Places
from companion.sound.recordings import Listed, listing, read_recordings
from companion.table.snapshot import Snapshot
from companion.table.table import Table

# Seconds between looks for a new voice or recording, and before an engine that broke down is tried again.
LOOK, RETRY = 2.0, 120.0
_NAP = 0.1
# Sentences in a row. One alone may only have a name that the engine cannot say.
_FAILURES = 2
_COMPLAINTS_SHOWN = 5


class VoiceJob:
    def __init__(self, table: Table, library: Library, wanted: Callable[[], str], places: Callable[[], Places]) -> None:
        self._table, self._library, self._wanted, self._places = table, library, wanted, places
        self._trouble: CompanionError | None = None
        self._broken: tuple[DeviceFault, str, float] | None = None  # how, which engine, and when to try it again
        self._files: tuple[Listed, ...] | None = None
        self._complaints: list[Message] = []
        self._chosen_for: object = None

    def run(self, stop: threading.Event, report: Report) -> None:
        library, planned_for, due, failures = self._library, None, 0.0, 0
        try:
            while not stop.is_set():
                snapshot = self._table.snapshot
                if time.monotonic() >= due or self._chosen_for != (self._wanted(), snapshot.preferences.language):
                    self._follow_engine(snapshot)
                    self._follow_recordings(snapshot.preferences.language)
                    report(self._health())
                    due = time.monotonic() + LOOK
                if planned_for != (planned_for := (snapshot.seq, library.engine, self._files)):
                    self._plan(snapshot)
                try:
                    if library.make_next(stop.is_set, _NAP):
                        failures = 0
                except DeviceFault as fault:
                    if (failures := failures + 1) >= _FAILURES and library.engine:
                        self._broken, failures, due = (fault, library.engine.identity, time.monotonic() + RETRY), 0, 0.0
        finally:
            self._use(None)

    def _plan(self, snapshot: Snapshot) -> None:
        if self._library.engine or self._files:
            wording = wording_for(snapshot.preferences)
            self._library.plan(common_calls.repertoire(snapshot, wording), common_calls.likely_lines(snapshot, wording))

    def _follow_engine(self, snapshot: Snapshot) -> None:
        """A voice that works is not changed in mid-race, unless the table asks for another."""
        present, asked = self._library.engine, (self._wanted(), snapshot.preferences.language)
        if self._broken and time.monotonic() > self._broken[2] and snapshot.status != "running":
            self._broken = None
        broken = self._broken and self._broken[1]
        if present and present.identity != broken and asked == self._chosen_for and snapshot.status == "running":
            return
        self._chosen_for, self._trouble, engine = asked, None, None
        try:
            engine = choose_engine(*asked, self._places())
            if engine.identity == broken:
                engine = None
                engine = choose_engine("espeak-ng", asked[1], self._places())
        except CompanionError as error:
            self._trouble = error
        if engine and engine.identity == broken:
            engine = None
        if (engine and engine.identity) != (present and present.identity):
            self._use(engine)

    def _use(self, engine: Engine | None) -> None:
        if self._library.engine:
            self._library.engine.close()
        self._library.use(engine)
        if engine:
            with suppress(DeviceFault):  # the first sentence fails in the same way, and is reported
                engine.start()

    def _follow_recordings(self, language: str) -> None:
        folder = self._places().recordings
        with suppress(OSError):  # a file went while they were listed, and the next look sees that
            if (files := listing(folder, language)) != self._files:
                recordings = read_recordings(folder, files)
                self._library.adopt(recordings)
                self._files, self._complaints = files, recordings.complaints

    def _health(self) -> Health:
        faults = [self._broken[0].message] if self._broken else []
        if isinstance(self._trouble, DeviceFault) and not faults:
            faults.append(self._trouble.message)
        # A recording that is skipped is named, but is no fault: the built-in sound plays in its place.
        skipped = self._complaints[:_COMPLAINTS_SHOWN]
        if faults:
            return Health("fault", joined(*faults, *skipped))
        if isinstance(self._trouble, DeviceAbsent):
            return Health("absent", joined(self._trouble.message, *skipped))
        engine = self._library.engine and self._library.engine.name
        return Health("ok", joined(Message(N_("Speaking with {engine}."), {"engine": engine}), *skipped))
