"""The routes by which the host looks after the companion without a terminal."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Response, request, send_file

from companion.errors import BadInput, StorageError
from companion.languages import translations
from companion.runtime.chores import Chore
from companion.runtime.maintenance import FirstVisit, WifiJoining
from companion.runtime.restoring import Restoring
from companion.server.access import Access
from companion.server.replies import body, reply
from companion.storage.archive import MAX_BYTES, TOO_LARGE
from companion.system.wifi import Network
from companion.table.table import Table
from companion.validation import convert


def _for_the_host(name: str, access: Access) -> Blueprint:
    routes = Blueprint(name, __name__, url_prefix="/page")
    routes.before_request(access.require_host)
    return routes


def chore_routes(
    table: Table, flashing: Chore, flash: Callable[[], None], wifi: WifiJoining, visit: FirstVisit, access: Access
) -> Blueprint:
    routes = _for_the_host("chores", access)

    @routes.get("/chores")
    def chores() -> Response:
        translate = translations(table.snapshot.preferences.language).gettext
        each = {"flash": flashing.progress, "wifi": wifi.chore.progress}
        return reply({name: {"state": one.state, "text": one.message.text(translate)} for name, one in each.items()})

    @routes.post("/flash")
    def flash_the_pico() -> Response:
        flash()
        return chores()

    @routes.get("/wifi")
    def networks() -> Response:
        return reply({"networks": wifi.in_reach()})

    @routes.post("/wifi")
    def join() -> Response:
        go, answer = wifi.begin(convert(body(), Network)), chores()
        answer.call_on_close(go)
        return answer

    @routes.route("/first-visit", methods=["GET", "POST"])
    def first_visit() -> Response:
        if request.method == "POST":
            visit.end()
        return reply({"due": visit.due})

    return routes


def saving_routes(restoring: Restoring, report: Callable[[], str], access: Access) -> Blueprint:
    routes = _for_the_host("saving", access)

    @routes.get("/backup")
    def save() -> Response:
        try:
            file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
            restoring.save(file)
        except OSError as error:
            raise StorageError("{path}: {cause}", path=Path(tempfile.gettempdir()), cause=error.strerror) from None
        size = file.tell()
        file.seek(0)
        response = send_file(file, "application/octet-stream", True, time.strftime("race-companion-%Y-%m-%d.backup"))
        response.content_length, response.headers["Cache-Control"] = size, "no-store"
        return response

    @routes.post("/backup")
    def restore() -> Response:
        if (request.content_length or 0) > MAX_BYTES:
            raise BadInput(TOO_LARGE)
        request.max_content_length = MAX_BYTES
        answer = reply({"left": restoring.stage(request.stream)})
        answer.call_on_close(restoring.done.set)
        return answer

    @routes.get("/restarting")
    def restarting() -> Response:
        return reply({"restarting": restoring.done.is_set()})

    @routes.get("/bug-report")
    def bug_report() -> Response:
        headers = {"Cache-Control": "no-store", "Content-Disposition": "attachment; filename=race-companion-report.txt"}
        return Response(report().encode(errors="replace"), mimetype="text/plain", headers=headers)

    return routes
