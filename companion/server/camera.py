"""The routes of the camera's set-up page, for the host only."""

from flask import Blueprint, Response

from companion.devices.camera.device import Camera, Deed
from companion.languages import translations
from companion.server.access import Access
from companion.server.replies import reply
from companion.table.table import Table


def camera_routes(table: Table, camera: Camera, access: Access) -> Blueprint:
    routes = Blueprint("camera", __name__, url_prefix="/page/camera")
    routes.before_request(access.require_host)

    @routes.post("/look")
    def look() -> Response:
        seen = camera.preview()
        marked, language = table.snapshot.game.dice.marked, translations(table.snapshot.preferences.language)
        if set_up := seen["set_up"]:
            set_up["words"] = set_up["words"].text(language.gettext)
        advice = [words.text(language.gettext) for words in seen.get("advice", ())]
        return reply({**seen, "advice": advice, "marked_die": marked and language.gettext(marked)})

    @routes.post("/<any(begin, next, cancel, forget, 'marked-die'):deed>")
    def set_up(deed: Deed) -> Response:
        camera.set_up(deed)
        return reply({})

    @routes.get("/kept.zip")
    def kept() -> Response:
        return Response(camera.bug_report(), mimetype="application/zip", headers={"Cache-Control": "no-store"})

    return routes
