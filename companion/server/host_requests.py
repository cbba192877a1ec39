"""The route by which a phone asks to become the host."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from companion.controls.controls import Controls
from companion.server.access import Access
from companion.server.replies import body, reply
from companion.validation import convert


class _HostRequest(msgspec.Struct, forbid_unknown_fields=True):
    ticket: Annotated[str, msgspec.Meta(max_length=64)] = ""
    withdrawn: bool = False


def host_request_routes(controls: Controls, access: Access) -> Blueprint:
    routes, requests = Blueprint("host-request", __name__, url_prefix="/page"), controls.host_requests

    @routes.post("/host-request")
    def host_request() -> Response:
        asked = convert(body(), _HostRequest)
        if asked.withdrawn:
            requests.withdraw(asked.ticket)
            return reply({})
        ticket = asked.ticket or requests.join(request.remote_addr or "")
        stage = requests.stage(ticket)
        answer = reply({"ticket": ticket, "stage": stage, "menu": controls.has_menu})
        return access.remember(answer) if stage == "admitted" else answer

    return routes
