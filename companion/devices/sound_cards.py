"""The sound cards, and the commands that play on them."""

import shutil
from pathlib import Path

from companion.sound.samples import RATE

CARDS = Path("/proc/asound")
# The card's buffer is most of the wait between a key and its total.
_APLAY = ("aplay", "-q", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE), "-F", "5000", "-B", "20000")
_PAPLAY = ("paplay", "--raw", "--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=30")


def sound_cards() -> list[str]:
    """Those that can play, by ALSA's names."""
    return sorted({path.parent.name for path in CARDS.glob("*/pcm*p") if path.parent.is_symlink()})


def streaming_players(card: str | None) -> list[tuple[str, ...]]:
    """Commands that play their standard input, the best first. A Pi's default card is HDMI or its empty jack."""
    cards = [card] if card else [name for name in sound_cards() if (CARDS / name / "usbid").exists()]
    # plughw is the quickest, and converts the rate. A Pi 4's HDMI, or a card in use, takes only the other.
    named = [(*_APLAY, "-D", f"{way}:CARD={name}") for name in cards for way in ("plughw", "default")]
    players = named if card else [*named[::2], _APLAY, _PAPLAY, *named[1::2]]
    return [player for player in players if shutil.which(player[0])]
