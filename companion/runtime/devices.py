"""Every device, built from the settings, and built again when they change."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.devices.automatic_dice import AutomaticDice
from companion.devices.button_box import ButtonBox
from companion.devices.camera.device import Camera
from companion.devices.header_keys import HeaderKeys
from companion.devices.oled import Oled
from companion.devices.speaker import Speaker
from companion.devices.virtual import VirtualHost, VirtualStrip
from companion.devices.wled import Wled
from companion.display.controls import Controls
from companion.display.screens import Surroundings
from companion.errors import N_, Message
from companion.feed import Feed
from companion.games.speech import Phrase
from companion.health import Device, Health, working
from companion.languages import translations
from companion.lights.painter import Painter
from companion.runtime.caller_loop import CallerLoop
from companion.runtime.health_view import label
from companion.runtime.supervisor import Supervisor
from companion.runtime.voice_fetch import VoiceFetch
from companion.runtime.voice_job import VoiceJob
from companion.settings import Settings
from companion.settings_file import SettingsFile
from companion.sound.library import Library
from companion.sound.places import Places
from companion.storage.data_folder import stored_host_code, stored_hotspot
from companion.system.hotspot import Hotspot, Wifi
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


class Runtime:
    """All that runs around one table. Each part is handed what it needs, and none knows of this object."""

    def __init__(
        self, table: Table, file: SettingsFile, folder: Path, role: Role, url: Callable[[], str | None]
    ) -> None:
        self.table, self.file, self._role = table, file, role
        self.code = file.settings.host_code or stored_host_code(folder)
        self.wifi = Wifi(*stored_hotspot(folder)) if role.appliance else None
        self.supervisor, self.power = Supervisor(), Power(appliance=role.appliance)
        self.history, self.reruns = History(table, folder), Reruns(table)
        self.ruler = TimedMode(table.clock)
        self.painter = partial(Painter, table, self.reruns, self.ruler)
        self.camera = Camera(table, lambda: file.settings.camera, folder, self._say)
        self._places = partial(_sound_places, file, role.home or folder, folder)
        self.sounds, self.voice_fetch = Library(self._places().clips), VoiceFetch(self._places)
        self.speaker = Speaker(table, self.sounds, lambda: file.settings.speaker)
        self.caller = CallerLoop(table, self.sounds, self.speaker)
        self.virtual_strip = VirtualStrip(self.painter, lambda: file.settings.strip) if role.demo else None
        self._hotspot = Hotspot(self.wifi, table.clock) if self.wifi else None
        self.surroundings = partial(_surroundings, url, self.code, self._hotspot, self.supervisor.health, file)
        self.controls = Controls(table, self.reruns, self.power, file, self.surroundings)
        self._built_from: dict[str, object] = {}

    @contextmanager
    def running(self) -> Iterator["Runtime"]:
        fixed: dict[str, Device | None] = {
            "caller": self.caller,
            "voice": VoiceJob(self.table, self.sounds, lambda: self.file.settings.speaker.engine, self._places),
            "dice": AutomaticDice(self.table),
            "reruns": self.reruns,
        }
        if self._role.demo:
            fixed |= {"strip": self.virtual_strip, "host": VirtualHost(self.table, self._role.demo)}
        with closing(self.supervisor), closing(self.voice_fetch), self.file.changes.calling(self._follow):
            for name, device in fixed.items():
                self.supervisor.set(name, device)
            yield self

    def _say(self, words: Message) -> None:
        text = words.text(translations(self.table.snapshot.preferences.language).gettext)
        self.caller.say(Phrase(text, text))

    def _follow(self, settings: Settings) -> None:
        """Restarts only the devices whose settings have changed."""
        for name, (wanted, on, device) in self._plan(settings).items():
            if self._built_from.get(name) != wanted:
                self._built_from[name] = wanted
                self.supervisor.set(name, device if on else None)
        self.supervisor.tell("settings", settings_health(self.file))

    def _plan(self, settings: Settings) -> dict[str, tuple[object, bool, Device]]:
        """For each device: the settings that it depends on, whether they want it, and the device."""
        box, keys, display, wled, strip = settings.box, settings.keys, settings.display, settings.wled, settings.strip
        second, real, controls, speaker = wled.strip or strip, not self._role.demo, self.controls, settings.speaker
        plan: dict[str, tuple[object, bool, Device]] = {
            "box": (
                (box, strip),
                real and box.port != "off",
                ButtonBox(controls, self.painter(strip), strip, box.port),
            ),
            "keys": (keys, real and keys.wiring != "off", HeaderKeys(controls, keys)),
            "display": (display, real and display.controller != "off", Oled(controls, display, self.power)),
            "wled": ((wled, second), bool(wled.host), Wled(self.painter(second), wled.host or "", wled.port)),
            "camera": (settings.camera, real and settings.camera.source != "off", self.camera),
            "speaker": ((speaker.engine, speaker.card, speaker.player), speaker.engine != "off", self.speaker),
        }
        if self._hotspot:
            plan["hotspot"] = (settings.network.hotspot, settings.network.hotspot, self._hotspot)
        return plan


def _sound_places(file: SettingsFile, home: Path, folder: Path) -> Places:
    return Places.of(home, file.settings.speaker.voices, scratch=folder)


def _surroundings(
    url: Callable[[], str | None],
    code: str,
    hotspot: Hotspot | None,
    health: Feed[dict[str, Health]],
    file: SettingsFile,
) -> Surroundings:
    devices = health.value
    ailments = tuple((label(name), own.detail) for name, own in devices.items() if own.condition == "fault")
    has_display = devices.get("display", Health("off")).condition == "ok"
    wifi = hotspot.up if hotspot else None
    return Surroundings(url(), code, wifi, ailments, file.settings.network.hotspot, has_display)


def settings_health(file: SettingsFile) -> Health:
    if file.complaint is None:
        return working()
    return Health("fault", Message(N_("Defaults are in use, because of {mistake}"), {"mistake": file.complaint}))
