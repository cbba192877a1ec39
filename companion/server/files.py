"""The routes by which the game that is on gives and takes files of its own."""

from flask import Blueprint, Response, request

from companion.errors import N_, NotFound, Overrulable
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
        text = as_text(request.get_data(), "the file", encodings_of(table.snapshot.preferences.language))
        snapshot = table.snapshot
        if not (files := snapshot.game.files):
            raise NotFound(N_("This game takes no files."))
        command = files.take(snapshot.state, text)
        if request.args.get("overrule") != "true" and (loss := files.replaces(snapshot.state, command)):
            raise Overrulable(loss)
        return reply(table.give(command, "file", snapshot.seq).json)

    return routes
