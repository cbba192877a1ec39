"""The routes by which the host finds a WLED controller and chooses it."""

import re
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response

from companion.devices.wled_finder import WledFinder
from companion.devices.wled_info import Controller, controller_at, fitted
from companion.errors import N_, NotFound
from companion.server.access import Access
from companion.server.replies import body_as, reply
from companion.settings import Settings, stored_settings
from companion.settings_file import SettingsFile
from companion.system.hotspot import Wifi


class _Choice(msgspec.Struct, forbid_unknown_fields=True):
    mac: Annotated[str, msgspec.Meta(max_length=12)]


class Found(msgspec.Struct, frozen=True):
    name: str
    mac: str
    host: str
    leds: int


class WledSearch(msgspec.Struct, frozen=True):
    found: list[Found]
    hotspot: Wifi | None


def typed_address(address: object, present: Settings) -> dict[str, Any]:
    """The changes to the WLED section when an address is typed. If a controller answers there, it gives its length."""
    host = re.sub(r"(?i)^https?://|[/#].*", "", address) if isinstance(address, str) else address
    if host == present.wled.host:
        return {"host": host}
    # The address is meant, and not the controller that was found before.
    changes = {"host": host, "mac": None, "web_port": None}
    wanted = stored_settings({"wled": {"host": host, "port": present.wled.port}}).wled
    there = controller_at(*wanted.page) if host else None
    return changes | ({"strip": fitted(present.wled.strip or present.strip, there.info)} if there else {})


def wled_routes(file: SettingsFile, finder: WledFinder, hotspot: Wifi | None, access: Access) -> Blueprint:
    routes = access.host_routes("wled", "/page/wled")

    def at_the_address() -> list[Controller]:
        """It can be chosen again also on a network where no search finds it."""
        wled = file.settings.wled
        return [there] if wled.host and (there := controller_at(*wled.page)) else []

    @routes.post("/search")
    def search() -> Response:
        each = {one.info.mac: one for one in [*finder.search(), *at_the_address()]}
        found = [Found(one.info.name, mac, one.host, one.info.leds.count) for mac, one in each.items()]
        return reply(WledSearch(found, hotspot if file.settings.network.hotspot else None))

    @routes.post("")
    def choose() -> Response:
        mac = body_as(_Choice).mac
        # Asked again, because its length may have been set since the search.
        answers = [controller_at(one.host, one.web_port) for one in finder.found if one.info.mac == mac]
        chosen = next((one for one in list(filter(None, answers)) or at_the_address() if one.info.mac == mac), None)
        if not chosen:
            raise NotFound(N_("That WLED no longer answers. Search again."))

        def changes(present: Settings) -> dict[str, object]:
            strip = fitted(present.wled.strip or present.strip, chosen.info)
            web_port = None if chosen.web_port == 80 else chosen.web_port
            return {"wled": {"host": chosen.host, "mac": mac, "web_port": web_port, "strip": strip}}

        file.revise(changes)
        return reply({})

    return routes
