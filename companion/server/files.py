"""The routes by which the game that is on gives and takes files of its own."""

from flask import Blueprint, Response, request

from companion.errors import N_, NotFound
from companion.languages import encodings_of
from companion.server.access import Access
from companion.server.replies import reply
from companion.table.table import Table
from companion.textfile import as_text


def file_routes(table: Table, access: Access) -> Blueprint:
    routes = Blueprint("files", __name__, url_prefix="/api/files")

    @routes.get("/<name>")
    def export(name: str) -> Response:
        snapshot = table.snapshot
        if not (files := snapshot.game.files) or name not in files.exports:
            raise NotFound(N_("This game has no such file."))
        kind = "text/csv" if name.endswith(".csv") else "application/json"
        return Response(files.exports[name](snapshot.state), mimetype=kind)

    @routes.post("")
    def take() -> Response:
        access.require_host()
        snapshot = table.snapshot
        if not snapshot.game.files:
            raise NotFound(N_("This game takes no files."))
        text = as_text(request.get_data(), "the file", encodings_of(snapshot.preferences.language))
        command = snapshot.game.files.take(snapshot.state, text)
        return reply(table.give(command, "file").json)

    return routes
