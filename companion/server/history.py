"""The routes for past games."""

import msgspec
from flask import Blueprint, Response, request

from companion.games.spreadsheet import as_csv
from companion.server.access import Access
from companion.server.replies import body_as, reply
from companion.table.history import History
from companion.table.reruns import Reruns


class _Rerun(msgspec.Struct, forbid_unknown_fields=True):
    game: int | None = None
    race: int = 1


def history_routes(history: History, reruns: Reruns, access: Access) -> Blueprint:
    routes = Blueprint("history", __name__)

    @routes.get("/api/games")
    def games() -> Response:
        return reply(history.page(request.args.get("before", type=int)))

    @routes.get("/api/games/<int:number>.json")
    def as_json(number: int) -> Response:
        return reply(history.export(number))

    @routes.get("/api/games/<int:number>.csv")
    def as_spreadsheet(number: int) -> Response:
        return Response(as_csv(history.rows(number)), mimetype="text/csv")

    @routes.post("/page/rerun")
    def rerun() -> Response:
        access.require_host()
        wanted = body_as(_Rerun)
        if wanted.game is None:
            reruns.end()
        else:
            reruns.show(history.play(wanted.game), wanted.race)
        return reply({})

    return routes
