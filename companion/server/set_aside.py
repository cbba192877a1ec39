"""Keeps the values that a choice under Set-up displaces, and brings them back when it is reversed."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from companion.errors import BadField
from companion.lights.arrangement import PANEL_LEDS, Arrangement
from companion.settings import Lengths, Settings
from companion.validation import one_of, plain

_PORTS = ("auto", "off")
_SOURCES = ("auto", "usb", "pi", "off")


def completed(asked: Mapping[str, Any], settings: Settings, cards: Sequence[str]) -> dict[str, Any]:
    """A page's changes, with what they set aside and bring back. A path must be one that the file has named."""
    changes, now = deepcopy(dict(asked)), plain(settings)
    kept: dict[str, Any] = {}
    for section, key, usual, is_path in (
        ("box", "port", _PORTS, True),
        ("numpad", "device", _PORTS, True),
        ("camera", "source", _SOURCES, True),
        ("speaker", "card", cards, False),
        ("wled", "host", (), False),
    ):
        if key in changes.get(section, ()):
            wanted, present, slot = changes[section][key], now[section][key], f"{section}_{key}"
            choices = list(dict.fromkeys(filter(None, (*usual, present, now["set_aside"][slot]))))
            if is_path and wanted not in choices:
                raise BadField(f"{section}.{key}", one_of(choices))
            if present and present not in (wanted, *usual):
                kept[slot] = present

    wled = changes.get("wled", {})
    if settings.wled.mac and wled.get("host", settings.wled.host) != settings.wled.host:
        wled |= {"mac": None, "web_port": None}  # a typed address is meant, and not the controller that was found
    if settings.wled.strip and wled.get("strip", {}) is None:
        kept["wled_layout"] = now["wled"]["strip"]
    elif not settings.wled.strip and wled.get("strip") == {}:
        wled["strip"] = now["set_aside"]["wled_layout"] or {}

    for prefix, strip, change in (
        ("", settings.strip, changes.get("strip")),
        ("wled_", settings.wled.strip, wled.get("strip")),
    ):
        if strip and isinstance(change, dict) and "layout" in change:
            kept |= _change_lengths(strip, change, now["set_aside"], prefix)
    return changes | ({"set_aside": kept} if kept else {})


def _change_lengths(
    strip: Arrangement, change: dict[str, Any], aside: Mapping[str, Any], prefix: str
) -> dict[str, Any]:
    """A strip and a panel each keep their own length and dark ends. Returns those to set aside."""
    was, becomes = ("panel" if layout == "panel" else "strip" for layout in (strip.layout, change["layout"]))
    if was == becomes:
        return {}
    first_time = plain(Lengths(PANEL_LEDS)) if becomes == "panel" else {}
    for name, value in (aside[prefix + becomes] or first_time).items():
        change.setdefault(name, value)
    return {prefix + was: plain(Lengths(strip.leds, strip.offset, strip.trim))}
