"""A speaker on the Pi, for a table with no phone."""

import contextlib
import shutil
import tempfile
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from companion import settings
from companion.caller import common_calls
from companion.caller.director import Line
from companion.caller.wording import estimate, wording_for
from companion.errors import N_
from companion.feed import Feed, Inbox
from companion.games.speech import Phrase
from companion.health import DeviceAbsent, DeviceFault, Report, working
from companion.sound.clips import Clips, choose_engine
from companion.sound.samples import joined, silence, to_wav, with_bell
from companion.system.programs import run_program
from companion.table.snapshot import Snapshot
from companion.table.table import Table

_PLAYERS = (("aplay", "-q"), ("paplay",), ("afplay",))
CARDS = Path("/proc/asound")


def sound_cards() -> list[str]:
    """Those that can play, by ALSA's names."""
    return sorted({path.parent.name for path in CARDS.glob("*/pcm*p") if path.parent.is_symlink()})


class Speaker:
    name = "speaker"

    def __init__(self, table: Table, wanted: Callable[[], settings.Speaker], folder: Path) -> None:
        self.finished = Feed(0)  # the number of each line, once it has been said
        self._table, self._wanted, self._folder = table, wanted, folder
        self._clips: Clips | None = None
        self._lines = Inbox()
        self._newest = 0
        self._to_make: deque[str] = deque(maxlen=500)

    @property
    def ready(self) -> bool:
        return self._clips is not None

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        """Asking about a sentence has it made, so that a slow engine has it ready another time."""
        clips, seconds = self._clips, 0.0
        for phrase in phrases:
            if clips and (known := clips.seconds.get(phrase.spoken)):
                seconds += known
                continue
            seconds += estimate((phrase,)) + (clips.engine.delay if clips else 0)
            if clips and clips.engine.delay > 1 and phrase.spoken not in tuple(self._to_make):
                self._to_make.append(phrase.spoken)
        return seconds

    def begin(self, number: int, line: Line) -> float:
        self._newest = number
        self._lines.put((number, line))
        return 2 * self.duration(line.phrases) + 2

    def run(self, stop: threading.Event, report: Report) -> None:
        # plughw converts the rate and the channels, which few cards take as they come.
        players = [("aplay", "-q", "-D", f"plughw:CARD={self._wanted().card}")] if self._wanted().card else _PLAYERS
        player = self._wanted().player or next((player for player in players if shutil.which(player[0])), None)
        if player is None:
            raise DeviceAbsent(N_("Install alsa-utils to use a speaker."))
        while not stop.is_set():
            self._serve(player, stop, report)

    def _serve(self, player: tuple[str, ...], stop: threading.Event, report: Report) -> None:
        """Until the table changes its game, its language or its horses' names."""
        snapshot = self._table.snapshot
        preferences, wording = snapshot.preferences, wording_for(snapshot.preferences)
        voices = Path(named).expanduser() if (named := self._wanted().voices) else self._folder / "voices"
        clips = Clips(choose_engine(self._wanted().engine, preferences.language, voices), self._folder / "clips")
        # A moment of silence shows that the sound card works, before any call depends on it.
        try:
            _play(player, to_wav(silence()), stop.is_set)
        except DeviceFault as fault:
            if self._wanted() == settings.Speaker():  # nobody asked for a speaker, and there is none
                raise DeviceAbsent(fault.message.template, **fault.message.values) from None
            raise
        self._to_make = deque(common_calls.repertoire(snapshot, wording), maxlen=500)
        done = threading.Event()
        threading.Thread(target=self._make_ahead, args=(clips, done), name="clips", daemon=True).start()
        self._clips = clips
        report(working(N_("Speaking with {engine}."), engine=clips.engine.name))
        try:
            while not stop.is_set():
                jobs = self._lines.take(0.2)
                if jobs and isinstance(job := jobs[-1], tuple):
                    self._say(job[0], job[1], clips, player, stop)
                if _vocabulary(self._table.snapshot) != _vocabulary(snapshot):
                    return
        finally:
            self._clips = None
            done.set()

    def _say(self, number: int, line: Line, clips: Clips, player: tuple[str, ...], stop: threading.Event) -> None:
        def cancelled() -> bool:
            return self._newest != number or stop.is_set()

        snapshot = self._table.snapshot
        missing = not all(clips.has(phrase.spoken) for phrase in line.phrases)
        if missing and snapshot.status == "running" and shutil.which("espeak-ng"):
            # Piper takes seconds over a new sentence, and a race cannot wait for it.
            quick = choose_engine("espeak-ng", snapshot.preferences.language, self._folder)
            clips = Clips(quick, self._folder / "clips") if quick != clips.engine else clips
        try:
            sounds = [sound for phrase in line.phrases if (sound := clips.get(phrase.spoken, cancelled))]
            if not cancelled():
                _play(player, to_wav(with_bell(joined(sounds)) if line.bell else joined(sounds)), cancelled)
        finally:
            self.finished.publish(number)

    def _make_ahead(self, clips: Clips, done: threading.Event) -> None:
        queue = self._to_make
        while not done.wait(0 if queue else 0.2):
            if queue:
                with contextlib.suppress(DeviceFault):  # reported if the sentence is ever needed
                    clips.get(queue.popleft(), done.is_set)


def _vocabulary(snapshot: Snapshot) -> object:
    return snapshot.game, snapshot.preferences.language, snapshot.preferences.names


def _play(player: tuple[str, ...], wav: bytes, cancelled: Callable[[], bool]) -> None:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        file.write(wav)
        file.flush()
        run_program([*player, file.name], "", cancelled)
