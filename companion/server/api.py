"""The routes that outside scripts may rely on."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import Unauthorized

from companion.errors import BadInput
from companion.feed import Feed
from companion.health import Health
from companion.runtime.health_view import health_view
from companion.server.access import NEEDS_THE_CODE, Access
from companion.server.replies import body, reply
from companion.server.seating.seating import Seating
from companion.server.sound import MAX_PHONE_NAME
from companion.table.table import Table


def api_routes(table: Table, access: Access, seating: Seating, devices: Feed[dict[str, Health]]) -> Blueprint:
    routes = Blueprint("api", __name__, url_prefix="/api")

    @routes.get("/state")
    def state() -> Response:
        return reply(table.snapshot.json)

    @routes.get("/events")
    def events() -> Response:
        phone = request.args.get("phone", "")
        if len(phone) > MAX_PHONE_NAME:
            raise BadInput(f"phone is longer than {MAX_PHONE_NAME} characters")
        access.is_signed_in()  # after a restart, this is all that is heard of a host's open page
        if request.method == "GET":
            request.environ["asgi.scope"]["state"]["stream"] = phone  # the loop goes on from these headers
        return Response(iter(()), mimetype="text/event-stream")

    @routes.get("/health")
    def health() -> Response:
        return reply(health_view(devices.value))

    @routes.post("/commands")
    def commands() -> Response:
        if access.is_host():
            return reply(table.submit(body()).json)
        with table.undisturbed():  # or the name could pass to somebody else in between
            if (seat := seating.seat_of(access.phone())) is None:
                raise Unauthorized(NEEDS_THE_CODE)
            snapshot = table.submit(body(), seat=seat)
        return reply(snapshot.json)

    return routes
