"""The routes by which the host looks after the companion without a terminal."""

import time
from collections.abc import Callable
from itertools import chain

from flask import Blueprint, Response, request

from companion.errors import Refused
from companion.runtime.chores import Chore
from companion.runtime.maintenance import WifiJoining
from companion.runtime.restoring import HELD, Restoring
from companion.server.access import Access
from companion.server.replies import body_as, reply
from companion.system.wifi import Network
from companion.table.table import Table


def chore_routes(
    table: Table, flashing: Chore, flash: Callable[[], None], wifi: WifiJoining, access: Access
) -> Blueprint:
    routes = access.host_routes("chores")

    @routes.get("/chores")
    def chores() -> Response:
        return reply({"flash": flashing.progress(table.translate), "wifi": wifi.chore.progress(table.translate)})

    @routes.post("/flash")
    def flash_the_pico() -> Response:
        flash()
        return chores()

    @routes.get("/wifi")
    def networks() -> Response:
        return reply({"networks": wifi.in_reach()})

    @routes.post("/wifi")
    def join() -> Response:
        go, answer = wifi.begin(body_as(Network)), chores()
        answer.call_on_close(go)
        return answer

    return routes


def saving_routes(table: Table, restoring: Restoring, report: Callable[[], str], access: Access) -> Blueprint:
    routes = access.host_routes("saving")

    @routes.before_app_request
    def take_no_more() -> None:
        """The restore would overwrite a setting that is saved now."""
        if restoring.accepted and request.method == "POST":
            raise Refused(HELD)

    @routes.get("/backup")
    def save() -> Response:
        parts, name = restoring.save(), time.strftime("race-companion-%Y-%m-%d.backup")
        headers = {"Content-Disposition": f"attachment; filename={name}"}
        # The first part is made now, so that a journal that cannot be opened gets an answer that says so.
        return Response(chain([next(parts)], parts), mimetype="application/octet-stream", headers=headers)

    @routes.get("/backup/left-out")
    def left_out() -> Response:
        return reply({"files": restoring.left_out()})

    @routes.post("/backup")
    def restore() -> Response:
        request.max_content_length = request.content_length  # only the disk limits what can be saved
        restoring.stage(request.stream, as_it_is="overrule" in request.args)
        answer = progress()
        answer.call_on_close(restoring.done.set)
        return answer

    @routes.get("/restoring")
    def progress() -> Response:
        return reply(restoring.chore.progress(table.translate))

    @routes.get("/bug-report")
    def bug_report() -> Response:
        headers = {"Content-Disposition": "attachment; filename=race-companion-report.txt"}
        return Response(report().encode(errors="replace"), mimetype="text/plain", headers=headers)

    return routes
