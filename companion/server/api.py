"""The routes that outside scripts may rely on."""

from flask import Blueprint, Response, request

from companion.errors import BadInput
from companion.feed import Feed
from companion.health import Health
from companion.runtime.health_view import health_view
from companion.server.access import Access
from companion.server.replies import body, reply
from companion.server.sound import MAX_PHONE_NAME
from companion.table.table import Table


def api_routes(table: Table, access: Access, devices: Feed[dict[str, Health]]) -> Blueprint:
    routes = Blueprint("api", __name__, url_prefix="/api")

    @routes.get("/state")
    def state() -> Response:
        return reply(table.snapshot.json)

    @routes.get("/events")
    def events() -> Response:
        phone = request.args.get("phone", "")
        if len(phone) > MAX_PHONE_NAME:
            raise BadInput(f"phone is longer than {MAX_PHONE_NAME} characters")
        if request.method == "GET":
            request.environ["asgi.scope"]["state"]["stream"] = phone  # the loop goes on from these headers
        return Response(iter(()), mimetype="text/event-stream")

    @routes.get("/health")
    def health() -> Response:
        return reply(health_view(devices.value))

    @routes.post("/commands")
    def commands() -> Response:
        seat = access.require_host_or_seat(table.snapshot.seats)
        return reply(table.submit(body(), seat=seat).json)

    return routes
