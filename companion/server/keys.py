"""The routes that join a page to the keys: the host's keyboard, and asking to become the host."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from companion.controls.controls import Controls
from companion.controls.host_requests import HostRequests
from companion.devices.box_protocol import KEYS
from companion.errors import BadField
from companion.languages import translations
from companion.server.access import Access
from companion.server.replies import body, reply
from companion.validation import convert, one_of

_Short = Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
_PAGE_KEYS = [key for key in KEYS if key != "c"]  # the page has a menu of its own


class _Press(msgspec.Struct, forbid_unknown_fields=True):
    id: _Short
    sender: _Short
    key: _Short


class _HostRequest(msgspec.Struct, forbid_unknown_fields=True):
    ticket: Annotated[str, msgspec.Meta(max_length=64)] = ""
    withdrawn: bool = False


def key_routes(keyboard: Controls, requests: HostRequests, access: Access) -> Blueprint:
    routes = Blueprint("keys", __name__, url_prefix="/page")

    @routes.post("/key")
    def press() -> Response:
        access.require_host()
        pressed = convert(body(), _Press)
        if pressed.key not in _PAGE_KEYS:
            raise BadField("key", one_of(_PAGE_KEYS))
        told = keyboard.press(pressed.key, pressed.id, f"page {pressed.sender}")
        language = translations(keyboard.table.snapshot.preferences.language)
        return reply({"text": told.text(language.gettext) if told else ""})

    @routes.post("/host-request")
    def host_request() -> Response:
        asked = convert(body(), _HostRequest)
        if asked.withdrawn:
            requests.withdraw(asked.ticket)
            return reply({})
        ticket = asked.ticket or requests.join(request.remote_addr or "")
        stage = requests.stage(ticket)
        answer = reply({"ticket": ticket, "stage": stage, "menu": keyboard.has_menu})
        return access.remember(answer) if stage == "admitted" else answer

    return routes
