"""Each device's name, and what to do when it does not work."""

from collections.abc import Mapping

from msgspec import Struct

from companion.errors import N_
from companion.health import Condition, Health
from companion.languages import translations

# Parts with nothing to plug in have no advice, and people see them only when they fail.
_DEVICES = {
    "box": (N_("Button box"), N_("Use a USB cable that carries data. A new Pico needs MicroPython and the firmware.")),
    "numpad": (N_("Numpad"), N_("Plug it, or its dongle, into a USB port. A wireless one may need a new battery.")),
    "keys": (N_("Keys on the header"), N_("Check the wiring and the pin numbers, and try each key under Set-up.")),
    "display": (N_("Display"), N_("Wire VCC, SDA, SCL and GND to pins 1, 3, 5 and 9 of the header.")),
    "wled": (N_("WLED"), N_("Check that it is on and on this network. Then search for it under Set-up.")),
    "camera": (N_("Camera"), N_("Try another USB port. Reseat a ribbon cable only with the power off.")),
    "speaker": (N_("Speaker"), N_("Plug it in, and choose its sound card under Set-up. A phone can be the voice.")),
    "voice": (N_("The announcer"), N_("Fetch the natural voice under Set-up, or run: companion voice")),
    "tv": (N_("TV on the HDMI"), N_("Switch the TV on, and choose the input that the Pi is plugged into.")),
    "hotspot": (N_("Hotspot"), N_("Set the Wi-Fi country in raspi-config, and restart.")),
    "storage": (N_("Saved games"), N_("Check the free space. A card that fails or turns read-only needs replacing.")),
    "settings": (N_("Settings"), N_("Mend the file and restart, or save a change under Set-up to drop the mistake.")),
    "caller": (N_("Caller"), ""),
    "dice": (N_("Automatic dice"), ""),
    "reruns": (N_("History"), ""),
    "past": (N_("The players' record"), ""),
    "strip": (N_("The LED strip"), ""),
    "host": (N_("The demo"), ""),
}


class DeviceHealth(Struct, frozen=True):
    label: str
    condition: Condition
    detail: str
    advice: str
    internal: bool
    rows: int


class HealthView(Struct, frozen=True):
    devices: Mapping[str, DeviceHealth]


def label(name: str) -> str:
    """Yet to be translated."""
    return _DEVICES[name][0]


def health_view(health: Mapping[str, Health], language: str = "en") -> HealthView:
    translate = translations(language).gettext

    def view(name: str, device: Health) -> DeviceHealth:
        title, usual = _DEVICES[name]
        advice = usual if device.advice is None else device.advice
        return DeviceHealth(
            label=translate(title),
            condition=device.condition,
            detail=device.detail.text(translate),
            advice=translate(advice) if advice and device.condition in ("absent", "fault") else "",
            internal=not usual,
            rows=device.rows,
        )

    return HealthView({name: view(name, health[name]) for name in _DEVICES if name in health})
