"""Every device, built from the settings, and built again when they change."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.caller.wording import wording_for
from companion.controls.controls import Controls
from companion.devices.automatic_dice import AutomaticDice
from companion.devices.button_box import ButtonBox, pico_ports
from companion.devices.camera.device import Camera
from companion.devices.header_keys import HeaderKeys
from companion.devices.numpad import Numpad
from companion.devices.oled import Oled
from companion.devices.speaker import Speaker
from companion.devices.tv import Tv
from companion.devices.virtual import VirtualHost, VirtualStrip
from companion.devices.wled import Wled
from companion.devices.wled_finder import WledFinder
from companion.display import spoken
from companion.display.screens import Surroundings
from companion.errors import N_, Message, Refused
from companion.games.speech import Phrase
from companion.health import Device, Health, WithLights, working
from companion.lights.painter import Painter
from companion.runtime.bug_report import RecentLog, bug_report
from companion.runtime.caller_loop import CallerLoop
from companion.runtime.chores import NO_PICO, Chore, Flashing
from companion.runtime.greetings import Greetings
from companion.runtime.health_view import label
from companion.runtime.maintenance import WifiJoining
from companion.runtime.owner_code import owner_code
from companion.runtime.past_job import PastJob
from companion.runtime.photo_drafts import PhotoDrafts
from companion.runtime.restoring import Restoring
from companion.runtime.supervisor import Supervisor
from companion.runtime.voice_fetch import VoiceFetch
from companion.runtime.voice_job import VoiceJob
from companion.settings import Settings
from companion.settings_file import SettingsFile
from companion.sound.library import Library
from companion.sound.places import Places
from companion.storage.data_folder import stored_host_code, stored_hotspot
from companion.system.hotspot import Hotspot, Wifi
from companion.system.machine import may_have_a_header
from companion.system.power import Power
from companion.table.history import History
from companion.table.reruns import Reruns
from companion.table.table import Table
from companion.timed_mode import TimedMode


@dataclass(frozen=True)
class Role:
    """`demo` names a game that plays itself. An `appliance` may shut its computer down, and raise a hotspot."""

    demo: str | None = None
    appliance: bool = False
    home: Path | None = None  # the folder with the voices and recordings, if games are kept in another for now
    mdns: tuple[str, int] | None = None  # where to ask for WLED controllers, if anywhere


class Runtime:
    """All that runs around one table. Each part is handed what it needs, and none knows of this object."""

    def __init__(
        self, table: Table, file: SettingsFile, folder: Path, role: Role, url: Callable[[], str | None]
    ) -> None:
        self.table, self.file, self._role, self._url = table, file, role, url
        self._folder, self._home, self.is_demo = folder, role.home or folder, bool(role.demo)
        own_code, self._code_trouble = owner_code() if role.appliance else (None, None)
        self.code = own_code or file.settings.host_code or stored_host_code(folder)
        self.wifi = Wifi(*stored_hotspot(folder)) if role.appliance else None
        self.supervisor, self.power = Supervisor(), Power(appliance=role.appliance)
        self.history, self.reruns = History(table, folder), Reruns(table)
        self.ruler = TimedMode(table.clock)
        self.painter = partial(Painter, table, self.reruns, self.ruler)
        self.camera = Camera(table, lambda: file.settings.camera, folder, self._say)
        self.sounds, self.voice_fetch = Library(self._places().clips), VoiceFetch(self._places)
        self.tv = Tv(lambda: role.appliance and file.settings.tv.hdmi, self._home, table.clock)
        self.speaker = Speaker(
            table, self.sounds, lambda: file.settings.speaker, self.tv.ports, appliance=role.appliance
        )
        self.caller = CallerLoop(table, self.sounds, self.speaker, self._lit)
        self.virtual_strip = VirtualStrip(self.painter, lambda: file.settings.strip) if role.demo else None
        self._hotspot = Hotspot(self.wifi, table.clock) if self.wifi else None
        self.photos = PhotoDrafts(table, folder)
        self.controls = Controls(
            table, self.reruns, self.power, file, self.surroundings, self.camera, self.caller.say, self.photos.warning
        )
        self.wled_finder, self.flashing, self._log = WledFinder(role.mdns), Chore(), RecentLog()
        self.wifi_joining = WifiJoining(self._hotspot, self._say_with_the_address)
        self.restoring = Restoring(table, file, folder, self._home)
        self.greetings = Greetings(table, folder if role.demo else self._home, appliance=role.appliance)
        self._built_from: dict[str, object] = {}
        self._building = threading.RLock()

    @contextmanager
    def running(self) -> Iterator["Runtime"]:
        fixed: dict[str, Device | None] = {
            "caller": self.caller,
            "voice": VoiceJob(self.table, self.sounds, lambda: self.file.settings.speaker.engine, self._places),
            "dice": AutomaticDice(self.table, quiet_since=self.caller.quiet_since),
            "reruns": self.reruns,
            "past": PastJob(self.table, self.history, self.caller.recall),
        }
        if self._role.appliance:
            fixed["tv"] = self.tv
        if self._role.demo:
            fixed |= {"strip": self.virtual_strip, "host": VirtualHost(self.table, self._role.demo)}
        with (
            self._log.listening(),
            closing(self.supervisor),
            closing(self.voice_fetch),
            closing(self.restoring),
            closing(self.photos),
            self.file.changes.calling(self._follow),
        ):
            for name, device in fixed.items():
                self.supervisor.set(name, device)
            yield self

    def surroundings(self) -> Surroundings:
        health, condition = self.supervisor.health.value, self.supervisor.condition
        ailments = tuple((label(name), own.detail) for name, own in health.items() if own.condition == "fault")
        wifi, hotspot_allowed = self._hotspot.up if self._hotspot else None, self.file.settings.network.hotspot
        has_display, has_camera = condition("display") == "ok", condition("camera") in ("ok", "fault")
        return Surroundings(
            self._url(), self.code, wifi, ailments, hotspot_allowed, has_display, self.caller.audible, has_camera
        )

    def _lit(self) -> bool:
        return any(self.supervisor.condition(name) == "ok" for name in ("box", "wled", "strip"))

    def _places(self) -> Places:
        return Places.of(self._home, self.file.settings.speaker.voices, scratch=self._folder)

    def _say(self, words: Message) -> None:
        text = self.table.translate(words)
        self.caller.say(Phrase(text, text))

    def flash(self) -> None:
        """Puts the firmware on the Pico, and then has the button box back."""
        port = None if self.file.settings.box.port in ("auto", "off") else self.file.settings.box.port
        if self._role.demo or not (port or pico_ports()):
            raise Refused(NO_PICO)
        with self._building:
            self.flashing.begin(Message(N_("Flashing the Pico. Leave it plugged in.")))
            self._built_from.pop("box", None)
            self.supervisor.set("box", Flashing(self.flashing, port, lambda: self._follow(self.file.settings)))

    def bug_report(self) -> str:
        settings, game = self.file.settings, self.table.snapshot.play.number
        secrets = filter(None, (self.code, settings.host_code, self.wifi.password if self.wifi else ""))
        return bug_report(self._folder, game, settings, self.supervisor.health.value, self._log, secrets)

    def _say_with_the_address(self, news: Message) -> None:
        wording = wording_for(self.table.snapshot.preferences)
        told = spoken.sentence(self.table.translate(news), wording)
        self.caller.say(told, *spoken.way_in(self.surroundings(), wording))

    def _follow(self, settings: Settings) -> None:
        """Restarts only the devices whose settings have changed."""
        with self._building:
            for name, (wanted, on, device) in self._plan(settings).items():
                if self._built_from.get(name) != wanted and not (name == "box" and self.flashing.busy):
                    self._built_from[name] = wanted
                    self.supervisor.set(name, device if on else None)
        trouble = self._code_trouble
        self.supervisor.tell("settings", Health("fault", trouble) if trouble else settings_health(self.file))

    def _plan(self, settings: Settings) -> dict[str, tuple[object, bool, Device]]:
        """For each device: the settings that it depends on, whether they want it, and the device."""
        box, keys, display, wled, strip = settings.box, settings.keys, settings.display, settings.wled, settings.strip
        second, real, controls, speaker = wled.strip or strip, not self._role.demo, self.controls, settings.speaker
        plan: dict[str, tuple[object, bool, Device]] = {
            "box": (
                (box, strip),
                real and box.port != "off",
                WithLights(ButtonBox(controls, self.painter(strip), strip, box.port), strip.shape[0]),
            ),
            "numpad": (
                settings.numpad,
                real and settings.numpad.device != "off",
                Numpad(controls, settings.numpad.device, appliance=self._role.appliance),
            ),
            "wled": (
                (wled, second),
                bool(wled.host),
                WithLights(Wled(self.painter(second), wled, self.wled_finder), second.shape[0]),
            ),
            "camera": (settings.camera, real and settings.camera.source != "off", self.camera),
            "speaker": ((speaker.engine, speaker.card, speaker.player), speaker.engine != "off", self.speaker),
        }
        if may_have_a_header():
            plan["keys"] = (keys, real and keys.wiring != "off", HeaderKeys(controls, keys))
            plan["display"] = (display, real and display.controller != "off", Oled(controls, display, self.power))
        if self._hotspot:
            plan["hotspot"] = (settings.network.hotspot, settings.network.hotspot, self._hotspot)
        return plan


def settings_health(file: SettingsFile) -> Health:
    if file.complaint is None:
        return working()
    return Health("fault", Message(N_("Defaults are in use, because of {mistake}"), {"mistake": file.complaint}))
