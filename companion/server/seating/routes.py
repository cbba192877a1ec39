"""The routes by which a guest joins the game, and the host lets newcomers in and locks the table."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from companion.errors import N_, BadInput
from companion.games.colours import TokenColour
from companion.games.people import Name
from companion.server.access import Access
from companion.server.replies import body_as, reply
from companion.server.seating.seating import Seating


class _Join(msgspec.Struct, forbid_unknown_fields=True):
    name: Name
    colour: TokenColour | None = None


class _Answer(msgspec.Struct, forbid_unknown_fields=True):
    id: Annotated[str, msgspec.Meta(max_length=64)]
    admit: bool
    overrule: bool = False


class _Lock(msgspec.Struct, forbid_unknown_fields=True):
    locked: bool


def seating_routes(seating: Seating, access: Access) -> Blueprint:
    routes = Blueprint("seating", __name__, url_prefix="/page")

    @routes.post("/join")
    def join() -> Response:
        asked = body_as(_Join)
        if not (phone := access.phone()):
            raise BadInput(N_("To join, this browser must allow cookies."))
        seating.join(phone, request.remote_addr or "", asked.name, asked.colour, as_host=access.is_host())
        return reply({"phone": phone, "seat": seating.seat_of(phone)})

    @routes.post("/stop-waiting")
    def stop_waiting() -> Response:
        seating.withdraw(access.phone())
        return reply({})

    @routes.post("/admit")
    def admit() -> Response:
        access.require_host()
        said = body_as(_Answer)
        seating.answer(said.id, admit=said.admit, overrule=said.overrule)
        return reply({})

    @routes.post("/lock")
    def lock() -> Response:
        access.require_host()
        seating.lock(locked=body_as(_Lock).locked)
        return reply({})

    return routes
