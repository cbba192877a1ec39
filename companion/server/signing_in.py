"""The routes by which a phone becomes the host, with the code or by a key at the table, and signs out."""

from typing import Annotated, Literal

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import Forbidden

from companion.controls.controls import Controls
from companion.errors import N_
from companion.server.access import Access
from companion.server.replies import body_as, reply
from companion.server.seating.seating import Seating


class _SignIn(msgspec.Struct, forbid_unknown_fields=True):
    code: str


class _SignOut(msgspec.Struct, forbid_unknown_fields=True):
    role: Literal["host", "player"]


class _HostRequest(msgspec.Struct, forbid_unknown_fields=True):
    ticket: Annotated[str, msgspec.Meta(max_length=64)] = ""
    withdrawn: bool = False


def sign_in_routes(controls: Controls, access: Access, seating: Seating) -> Blueprint:
    routes, requests = Blueprint("sign-in", __name__, url_prefix="/page"), controls.host_requests

    @routes.post("/host")
    def sign_in() -> Response:
        if not access.accepts(body_as(_SignIn).code):
            raise Forbidden(N_("That is not the host code."))
        return access.remember(reply({}))

    @routes.post("/sign-out")
    def sign_out() -> Response:
        if body_as(_SignOut).role == "host":
            return access.sign_out(reply({}))
        seating.sign_out(access.phone())
        return reply({})

    @routes.post("/host-request")
    def host_request() -> Response:
        asked = body_as(_HostRequest)
        if asked.withdrawn:
            requests.withdraw(asked.ticket)
            return reply({})
        ticket = asked.ticket or requests.join(request.remote_addr or "")
        stage = requests.stage(ticket)
        answer = reply({"ticket": ticket, "stage": stage, "menu": controls.has_menu})
        return access.remember(answer) if stage == "admitted" else answer

    return routes
