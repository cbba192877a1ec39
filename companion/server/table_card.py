"""The printable table card and key overlay of each game, for the host only: it may hold the hotspot's password."""

import socket
from contextlib import suppress

import segno
from flask import Blueprint, Response, render_template, request
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from companion.caller.wording import wording_for
from companion.devices.box_protocol import KEYS
from companion.display.screens import MOBILE_DATA
from companion.errors import CompanionError
from companion.games.catalogue import GAMES
from companion.languages import translations
from companion.server.access import Access
from companion.server.address import Address
from companion.server.replies import explained
from companion.settings_file import SettingsFile
from companion.system.hotspot import Wifi
from companion.table.table import Table

# Millimetres from key to key: that of keyboard switches, and the least and most that fit the page.
PITCH, _CLOSEST, _WIDEST = 19.05, 10, 30
_HOTSPOT_ADDRESS = "10.42.0.1"


def card_routes(table: Table, file: SettingsFile, wifi: Wifi | None, address: Address, access: Access) -> Blueprint:
    routes = Blueprint("card", __name__, url_prefix="/page")
    routes.before_request(access.require_host)

    @routes.errorhandler(CompanionError)
    @routes.errorhandler(HTTPException)
    def refusal(error: CompanionError | HTTPException) -> Response:
        """People open this address themselves, so it answers with a page."""
        (message, status), language = explained(error), table.snapshot.preferences.language
        translate = translations(language).gettext
        page = render_template("card.html", language=language, refusal=message.text(translate), _=translate)
        return Response(page, status, headers={"Cache-Control": "no-store"})

    @routes.get("/card")
    def card() -> Response:
        preferences = table.snapshot.preferences
        wording = wording_for(preferences)
        _ = wording.language.gettext
        pitch = _pitch(request.args.get("pitch", str(PITCH)))
        watch = address.for_guests(request.host_url)
        scans = [(_("Scan to watch"), watch, watch)]
        if wifi and file.settings.network.hotspot:
            # On paper a name outlasts an address, which the router may change.
            named, own = (address.url(host) for host in (f"{socket.gethostname()}.local", _HOTSPOT_ADDRESS))
            scans = [
                (_("Scan to watch"), named, named if watch in (named, own) else f"{named} {watch}"),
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
            _("To switch off, hold C for three seconds, and unplug when the display goes dark."),
        ]
        texts = {_(game.title): game.card(wording) for game in GAMES.values() if game.card}
        page = render_template(
            "card.html",
            language=preferences.language,
            pitch=pitch or PITCH,
            bad_pitch=not pitch and _("Enter a number from {least} to {most}.").format(least=_CLOSEST, most=_WIDEST),
            scans=[(title, _qr_code(link), text) for title, link, text in scans],
            games=[
                (title, [*own.hints, *shared_hints], [{**shared_keys, **own.keys}.get(key, ("", "")) for key in KEYS])
                for title, own in texts.items()
            ],
            _=_,
        )
        return Response(page, 200 if pitch else 400, headers={"Cache-Control": "no-store"})

    return routes


def _pitch(typed: str) -> float | None:
    with suppress(ValueError):
        if _CLOSEST <= (pitch := float(typed.replace(",", "."))) <= _WIDEST:
            return pitch
    return None


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True))
