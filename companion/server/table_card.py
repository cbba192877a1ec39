"""The printable table card, key overlay and strip ruler, for the host only: it may hold the hotspot's password."""

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import segno
from flask import Blueprint, Response, render_template, request
from markupsafe import Markup

from companion.caller.wording import wording_for
from companion.devices.box_protocol import KEYS
from companion.display.screens import MOBILE_DATA
from companion.games.catalogue import GAMES
from companion.games.colours import Palette, css
from companion.games.track import Runner
from companion.lights.arrangement import Arrangement
from companion.lights.paper_ruler import paper_ruler
from companion.lights.preview import with_horses
from companion.runtime.supervisor import Supervisor
from companion.server.access import Access
from companion.server.address import Address
from companion.server.numpad_overlay import numpad_labels
from companion.settings import Settings
from companion.settings_file import SettingsFile
from companion.system.hotspot import Wifi
from companion.table.table import Table

# Millimetres from key to key: that of keyboard switches, and the least and most that fit the page.
_PITCH = (19.05, 10, 30)
# LEDs a metre: the usual strip, the usual panel, and the least and most.
_STRIP, _PANEL, _DENSITIES = 144, 100, (10, 400)
_HOTSPOT_ADDRESS = "10.42.0.1"


@dataclass(frozen=True)
class _Number:
    """One that was typed into the form. With a `fault`, the usual value stands in for it."""

    value: float
    fault: str = ""


def card_routes(
    table: Table, file: SettingsFile, wifi: Wifi | None, address: Address, access: Access, devices: Supervisor
) -> Blueprint:
    routes = access.host_routes("card")

    @routes.get("/card")
    def card() -> Response:
        preferences = table.snapshot.preferences
        wording = wording_for(preferences)
        _ = wording.language.gettext
        has_box = any(devices.condition(name) == "ok" for name in ("box", "keys"))
        for_numpad = request.args.get("keys", "box" if has_box else "numpad") == "numpad"
        keypads = [("box", _("Button box")), ("numpad", _("Numpad"))]
        strips = _strips(
            file.settings, request.args.get("strip") or ("box" if devices.condition("box") == "ok" else "wled")
        )
        strip, outputs = next(iter(strips.values()), None), {"box": _("Button box"), "wled": "WLED"}
        rows = strip.shape[0] if strip else 1
        track = with_horses(table.snapshot.track_on(rows))
        pitch = _number("pitch", *_PITCH, _)
        density = _number("per_metre", _PANEL if strip and strip.layout == "panel" else _STRIP, *_DENSITIES, _)
        watch = address.for_guests(request.host_url)
        scans = [(_("Scan to join"), watch, watch)]
        if wifi and file.settings.network.hotspot:
            # On paper a name outlasts an address, which the router may change.
            named, own = (address.url(host) for host in (f"{socket.gethostname()}.local", _HOTSPOT_ADDRESS))
            scans = [
                (_("Scan to join"), f"{named}join", named if watch in (named, own) else f"{named} {watch}"),
                (_("With no Wi-Fi, join this"), wifi.link, f"{wifi.name} · {wifi.password}"),
                (_("Then scan this"), own, f"{own} {_(MOBILE_DATA)}"),
            ]
        shared_keys = {
            "undo": ("↶", _("Undo")),
            "b": ("B", _("Automatic dice")),
            "c": ("C", _("Menu")),
            "next": ("→", _("Next")),
        }
        shared_hints = [
            _("Undo takes back the last entry. To mend an earlier roll, tap it on the host's page."),
            _("Tap Sound on, on one phone, to hear the race called."),
            _("To switch off, hold C for three seconds, and unplug when the display goes dark.")
            if not for_numpad
            else _("To switch off, hold the dot for three seconds, and unplug twenty seconds later."),
        ]
        texts = {_(game.title): game.card(wording) for game in GAMES.values() if game.card}
        page = render_template(
            "card.html",
            pitch=pitch,
            keypads=keypads[::-1] if for_numpad else keypads,
            density=density,
            strips=len(strips) > 1 and [(name, outputs[name]) for name in strips],
            scans=[(title, _qr_code(link), text) for title, link, text in scans],
            games=[
                (
                    title,
                    [*own.hints, *shared_hints],
                    [{**shared_keys, **own.keys}.get(key, ("", "")) for key in KEYS],
                    _legend(own.legend, preferences.palette, rows),
                    own.about_lights,
                )
                for title, own in texts.items()
            ],
            numpads=for_numpad
            and [(title, numpad_labels({**shared_keys, **own.keys}, _)) for title, own in texts.items()],
            ruler=strip and paper_ruler(track, strip, density.value),
            ruler_leds=strip and strip.shape[1],
            ruler_legend=_legend(track.runners, "distinct"),  # they are in the table's palette already
        )
        return Response(page, 400 if pitch.fault or density.fault else 200)

    return routes


def _strips(settings: Settings, first: str) -> dict[str, Arrangement]:
    """The layouts of the strips that are switched on. The one to print comes first."""
    strips: dict[str, Arrangement] = {} if settings.box.port == "off" else {"box": settings.strip}
    if settings.wled.host and (settings.wled.strip or not strips):
        strips["wled"] = settings.wled.strip or settings.strip
    return dict(sorted(strips.items(), key=lambda named: named[0] != first))


def _number(name: str, usual: float, least: int, most: int, _: Callable[[str], str]) -> _Number:
    with suppress(ValueError):
        if least <= (value := float(request.args.get(name, str(usual)).replace(",", "."))) <= most:
            return _Number(value)
    return _Number(usual, _("Enter a number from {least} to {most}.").format(least=least, most=most))


def _legend(runners: Sequence[Runner], palette: Palette, rows: int = 1) -> list[tuple[str, str, str]]:
    lit = (runner.in_palette(palette, own_lane=rows >= len(runners)) for runner in runners)
    return [(runner.horse, css(runner.colour), runner.rhythm) for runner in lit]


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True))
