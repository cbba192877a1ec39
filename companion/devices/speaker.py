"""A speaker on the companion, for a table with no phone."""

import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import get_args

import numpy as np

from companion import settings
from companion.caller.director import Line
from companion.caller.racecourse import Effect, gain
from companion.caller.wording import wording_for
from companion.devices.sound_cards import plays_on_hdmi, sound_cards, streaming_players, turn_up, usb_cards
from companion.devices.sound_stream import BLOCK, LONG_BLOCK, SoundStream
from companion.errors import N_, Refused
from companion.feed import Feed
from companion.health import DeviceAbsent, DeviceFault, Health, Report, working
from companion.sound.library import Library
from companion.sound.playback import Playback
from companion.sound.samples import Sound, silence, to_wav
from companion.system.programs import Cancelled, run_program
from companion.table.table import Table

# Seconds between tries when no player works. A card that is plugged in is tried at once.
FIRST_RETRY, LAST_RETRY = 1.0, 60.0
# Seconds of silence that show a card to work, and after which it is fed no more.
_TRIAL, _REST = 0.3, 20.0
_LOOK = 1.0


class Speaker:
    def __init__(
        self,
        table: Table,
        library: Library,
        wanted: Callable[[], settings.Speaker],
        tv_ports: Callable[[], list[int]],
        *,
        appliance: bool,
    ) -> None:
        self.finished = Feed(0)  # the number of each line, once it has been said
        self.playback = Playback(library, self.finished.publish)
        self.open = False
        self._table, self._library, self._wanted = table, library, wanted
        self._tv_ports, self._appliance = tv_ports, appliance

    def test(self) -> None:
        """A call over the gates, whoever is the voice."""
        if not self.open:
            raise Refused(N_("The speaker is not working, so there is nothing to hear."))
        call = wording_for(self._table.snapshot.preferences).say("And they're off!")
        self.playback.stage(self.playback.mixer.ambience, ("gates",))
        self.playback.begin(0, Line((call,), level="lively"))

    def run(self, stop: threading.Event, report: Report) -> None:
        pause = FIRST_RETRY
        while not stop.is_set():
            cards, began = self._plugged_in(), time.monotonic()
            try:
                self._play(cards, stop, report)
                continue
            except (DeviceAbsent, DeviceFault) as trouble:
                asked_for = self._wanted().card or self._wanted().player or self._wanted().engine != "auto"
                faulty = isinstance(trouble, DeviceFault) and (asked_for or self.open)
                report(Health("fault" if faulty else "absent", trouble.message))
            finally:
                worked, self.open = self.open, False
            pause = FIRST_RETRY if worked and time.monotonic() - began > _LOOK else pause
            until = time.monotonic() + pause
            while time.monotonic() < until and self._plugged_in() == cards and not stop.wait(min(_LOOK, pause)):
                pass
            pause = min(LAST_RETRY, 2 * pause)

    def _plugged_in(self) -> object:
        """Changes when another card may be the one to play on. Beside a USB speaker, a TV makes no difference."""
        return sound_cards(), [] if usb_cards() else self._tv_ports()

    def _play(self, cards: object, stop: threading.Event, report: Report) -> None:
        """Until told to stop, or the cards change."""
        wanted = self._wanted()
        players = [] if wanted.player else streaming_players(wanted.card, self._tv_ports())
        if wanted.player or (not players and shutil.which("afplay")):
            return self._play_files(wanted.player or ("afplay",), stop, report)
        faults: list[DeviceFault] = []
        for player in players:
            try:
                with closing(SoundStream(player)) as stream:
                    return self._stream(stream, cards, stop, report, may_rest=not plays_on_hdmi(player))
            except DeviceFault as fault:
                if self.open:
                    raise
                faults.append(fault)
        raise faults[0] if faults else DeviceAbsent(N_("Install alsa-utils to use a speaker."))

    def _stream(
        self, stream: SoundStream, cards: object, stop: threading.Event, report: Report, *, may_rest: bool
    ) -> None:
        """A TV is fed even silence, since it would take a second to wake and swallow the first call."""
        while stream.fed < _TRIAL and not stop.is_set():
            stream.feed(lambda: np.zeros(BLOCK, np.float32))
        if self._appliance:  # on another computer, the levels are its user's
            turn_up(stop.is_set)
        self._opened(report)
        stream.rest()
        playback, heard, looked = self.playback, time.monotonic(), time.monotonic()
        while not stop.is_set():
            now = time.monotonic()
            heard = heard if playback.silent else now
            if now - heard < _REST or not may_rest:
                stream.feed(lambda: self._mixed(max(BLOCK, min(LONG_BLOCK, playback.sentence_left))))
                playback.end_if_said()
            else:
                playback.news.wait(0.2)
                playback.news.clear()
                stream.rest()
            if now - looked > _LOOK:
                looked = now
                stream.check()
                if self._plugged_in() != cards:
                    return

    def _play_files(self, player: tuple[str, ...], stop: threading.Event, report: Report) -> None:
        """A player that takes only whole files gets each line with the racecourse under it, and each effect."""
        playback = self.playback
        _play_file(player, silence(0.05), stop.is_set)
        self._opened(report)
        while not stop.is_set():
            playback.news.clear()
            number = playback.number
            if playback.mixer.has_effects if number is None else playback.ready():
                self._play_whole(player, number, stop)
            else:
                playback.news.wait(0.2 if number is None else 0.02)

    def _play_whole(self, player: tuple[str, ...], number: int | None, stop: threading.Event) -> None:
        playback, blocks = self.playback, [self._mixed(BLOCK)]
        while playback.number == number and (playback.mixer.has_effects if number is None else playback.mixer.speaking):
            blocks.append(self._mixed(BLOCK))
        _play_file(player, np.concatenate(blocks), lambda: playback.number != number or stop.is_set())
        if playback.number == number:
            playback.end_if_said()

    def _opened(self, report: Report) -> None:
        for effect in get_args(Effect):  # now, since making one would hold up the sound
            self._library.effect(effect)
        self.open = True
        report(working())

    def _mixed(self, count: int) -> Sound:
        return self.playback.render(count) * np.float32(gain(self._wanted().volume))


def _play_file(player: tuple[str, ...], sound: Sound, cancelled: Cancelled) -> None:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        file.write(to_wav(sound))
        file.flush()
        run_program([*player, file.name], "", cancelled)
