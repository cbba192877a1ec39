"""Keeps the voice's engine running, has it make what the table will need, and watches the owner's recordings."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion.caller import common_calls
from companion.caller.wording import wording_for
from companion.errors import N_, CompanionError, Message, joined
from companion.health import DeviceAbsent, DeviceFault, Health, Report
from companion.sound.engines import Engine, Piper, choose_engine
from companion.sound.library import Library
from companion.sound.places import Places
from companion.sound.recordings import Listed, Recordings, listing, misnamed, read_recordings, skipped
from companion.system.programs import Cancelled
from companion.table.snapshot import Snapshot
from companion.table.table import Table

# Seconds between looks for a new voice or recording, and before an engine that broke down is tried again.
LOOK, RETRY = 2.0, 120.0
_NAP = 0.1
# Sentences in a row. One alone may only have a name that the engine cannot say.
_FAILURES = 2
_COMPLAINTS_SHOWN = 5


class _Broken(NamedTuple):
    voice: Path
    why: Message
    retry_at: float


class VoiceJob:
    def __init__(self, table: Table, library: Library, wanted: Callable[[], str], places: Callable[[], Places]) -> None:
        self._table, self._library, self._wanted, self._places = table, library, wanted, places
        self._trouble: CompanionError | None = None
        self._broken: dict[str, _Broken] = {}  # by identity
        self._files: tuple[Listed, ...] | None = None
        self._recordings = Recordings()
        self._misnamed: list[Message] = []
        self._named_for: object = None
        self._chosen_for: object = None

    def run(self, stop: threading.Event, report: Report) -> None:
        library, planned_for, due, failures = self._library, None, 0.0, 0
        try:
            while not stop.is_set():
                snapshot = self._table.snapshot
                if time.monotonic() >= due or self._chosen_for != (self._wanted(), snapshot.preferences.language):
                    self._follow_engine(snapshot, stop.is_set)
                    self._follow_recordings(snapshot)
                    report(self._health())
                    due = time.monotonic() + LOOK
                if planned_for != (planned_for := (snapshot.seq, library.engine, self._files)):
                    self._plan(snapshot)
                try:
                    if library.make_next(stop.is_set, _NAP):
                        failures = 0
                except DeviceFault as fault:
                    if (failures := failures + 1) >= _FAILURES and library.engine:
                        self._set_aside(library.engine, fault.message)
                        failures, due = 0, 0.0
        finally:
            self._use(None)

    def _plan(self, snapshot: Snapshot) -> None:
        if self._library.engine or self._files:
            wording = replace(wording_for(snapshot.preferences), narrating=snapshot.rolling)
            self._library.plan(common_calls.repertoire(snapshot, wording), common_calls.likely_lines(snapshot, wording))

    def _set_aside(self, engine: Engine, why: Message) -> None:
        voice = engine.model.name if isinstance(engine, Piper) else engine.name
        self._broken[engine.identity] = _Broken(Path(voice), why, time.monotonic() + RETRY)

    def _follow_engine(self, snapshot: Snapshot, cancelled: Cancelled) -> None:
        """A voice that works is not changed in mid-race, unless the table asks, nor for one that has not spoken."""

        def works(voice: Piper) -> bool:
            untried = voice.identity not in (*self._broken, present and present.identity)
            if untried and (trouble := voice.trouble(cancelled)):
                self._set_aside(voice, trouble)
            return voice.identity not in self._broken

        present, asked = self._library.engine, (self._wanted(), snapshot.preferences.language)
        if snapshot.status != "running":
            self._broken = {engine: how for engine, how in self._broken.items() if time.monotonic() < how.retry_at}
        elif present and present.identity not in self._broken and asked == self._chosen_for:
            return
        self._chosen_for, self._trouble, engine = asked, None, None
        try:
            engine = choose_engine(*asked, self._places(), works)
        except CompanionError as error:
            self._trouble = error
        if engine and engine.identity in self._broken:
            engine = None
        if (engine and engine.identity) != (present and present.identity):
            self._use(engine)

    def _use(self, engine: Engine | None) -> None:
        if self._library.engine:
            self._library.engine.close()
        self._library.use(engine)

    def _follow_recordings(self, snapshot: Snapshot) -> None:
        folder, language = self._places().recordings, snapshot.preferences.language
        with suppress(OSError):  # a file went while they were listed, and the next look sees that
            if (files := listing(folder, language)) != self._files:
                self._files, self._recordings = files, read_recordings(folder, files)
                self._library.adopt(self._recordings)
        if self._named_for != (table := (self._files, snapshot.seq)):
            calls = common_calls.repertoire(snapshot, wording_for(snapshot.preferences)) if self._files else []
            found = misnamed(self._recordings, language, calls, snapshot.roster.names)
            self._named_for, self._misnamed = table, list(islice(found, _COMPLAINTS_SHOWN))

    def _health(self) -> Health:
        # What is skipped is named, but is no fault while something as good takes its place.
        unused = [*self._recordings.complaints, *self._misnamed][:_COMPLAINTS_SHOWN]
        if self._broken and not self._library.natural:
            return Health("fault", joined(*(broken.why for broken in self._broken.values()), *unused))
        unused[:0] = (skipped(broken.voice, broken.why) for broken in self._broken.values())
        if isinstance(self._trouble, DeviceFault):
            return Health("fault", joined(self._trouble.message, *unused))
        if isinstance(self._trouble, DeviceAbsent):
            return Health("absent", joined(self._trouble.message, *unused))
        engine = self._library.engine and self._library.engine.name
        return Health("ok", joined(Message(N_("Speaking with {engine}."), {"engine": engine}), *unused))
