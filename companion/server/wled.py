"""The routes by which the host finds a WLED controller and chooses it."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response

from companion.devices.wled_finder import WledFinder
from companion.devices.wled_info import ask, fitted
from companion.errors import N_, NotFound
from companion.server.access import Access
from companion.server.replies import body, reply
from companion.settings import Settings
from companion.settings_file import SettingsFile
from companion.system.hotspot import Wifi
from companion.validation import convert


class _Choice(msgspec.Struct, forbid_unknown_fields=True):
    mac: Annotated[str, msgspec.Meta(max_length=12)]


def wled_routes(file: SettingsFile, finder: WledFinder, hotspot: Wifi | None, access: Access) -> Blueprint:
    routes = Blueprint("wled", __name__, url_prefix="/page/wled")
    routes.before_request(access.require_host)

    @routes.post("/search")
    def search() -> Response:
        found = [
            {"name": one.info.name, "mac": one.info.mac, "host": one.host, "leds": one.info.leds.count}
            for one in finder.search()
        ]
        return reply({"found": found, "hotspot": hotspot if file.settings.network.hotspot else None})

    @routes.post("")
    def choose() -> Response:
        mac = convert(body(), _Choice).mac
        chosen = next((one for one in finder.found if one.info.mac == mac), None)
        # Asked again, because its length may have been set since the search.
        if not chosen or not (info := ask(chosen.host, chosen.web_port)) or info.mac != mac:
            raise NotFound(N_("That WLED no longer answers. Search again."))

        def changes(present: Settings) -> dict[str, object]:
            strip = fitted(present.wled.strip or present.strip, info)
            web_port = None if chosen.web_port == 80 else chosen.web_port
            return {"wled": {"host": chosen.host, "mac": mac, "web_port": web_port, "strip": strip}}

        file.revise(changes)
        return reply({})

    return routes
