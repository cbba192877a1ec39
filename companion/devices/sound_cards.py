"""The sound cards, and the commands that play on them."""

import shutil
from contextlib import suppress
from pathlib import Path

from companion.errors import N_
from companion.health import DeviceAbsent, DeviceFault
from companion.sound.samples import RATE
from companion.system.programs import Cancelled, run_program

CARDS = Path("/proc/asound")
_PI_JACK, _PI_HDMI = "Headphones", "vc4hdmi"
# The card's buffer is most of the wait between a key and its total.
_APLAY = ("aplay", "-q", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE), "-F", "5000", "-B", "20000")
_PAPLAY = ("paplay", "--raw", "--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=30")


def sound_cards() -> list[str]:
    """Those that can play, by ALSA's names."""
    return sorted({path.parent.name for path in CARDS.glob("*/pcm*p") if path.parent.is_symlink()})


def usb_cards() -> list[str]:
    return [name for name in sound_cards() if (CARDS / name / "usbid").exists()]


def hdmi_cards(ports: list[int]) -> list[str]:
    """Those of a Pi's HDMI ports, the last port first, as it has the picture. With one port, the name has no number."""
    present = sound_cards()
    return [name for port in ports[::-1] for name in (f"{_PI_HDMI}{port}", _PI_HDMI) if name in present]


def plays_on_hdmi(player: tuple[str, ...]) -> bool:
    return f"CARD={_PI_HDMI}" in player[-1]


def streaming_players(card: str | None, tv_ports: list[int]) -> list[tuple[str, ...]]:
    """Commands that play their standard input, the best first. Raises DeviceAbsent if only a Pi's jack is there."""
    cards = [card] if card else usb_cards()
    if not cards and (tvs := hdmi_cards(tv_ports)) and shutil.which(_APLAY[0]):
        # The port takes only IEC958 frames, which these two names make.
        return [(*_APLAY, "-D", f"{way}:CARD={name}") for name in tvs for way in ("default", "sysdefault")]
    # The jack opens with nothing plugged in, and may be the default card. So it plays only when it is chosen.
    has_jack = _PI_JACK in set(sound_cards()) - set(usb_cards())
    if has_jack and not cards:
        raise DeviceAbsent(N_("No USB speaker or TV is plugged in. For the headphone jack, choose its sound card."))
    # plughw is the quickest, and converts the rate. A Pi 4's HDMI, or a card in use, takes only the other.
    named = [(*_APLAY, "-D", f"{way}:CARD={name}") for name in cards for way in ("plughw", "default")]
    players = named if card or has_jack else [*named[::2], _APLAY, _PAPLAY, *named[1::2]]
    return [player for player in players if shutil.which(player[0])]


def turn_up(cancelled: Cancelled) -> None:
    """ALSA starts a card that it has not seen at -20 dB. With --stdin, amixer skips missing controls."""
    orders = "".join(f"sset {name} playback 0dB unmute\n" for name in ("Master", "PCM", "Speaker", "Headphone"))
    for card in usb_cards():
        with suppress(DeviceFault):  # a card with no mixer plays all the same
            run_program(["amixer", "-q", "-D", f"hw:CARD={card}", "--stdin"], orders, cancelled, patience=2)
