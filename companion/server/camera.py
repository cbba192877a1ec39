"""The routes of the camera's set-up page, for the host only."""

from flask import Blueprint, Response

from companion.devices.camera.device import Camera
from companion.languages import translations
from companion.server.access import Access
from companion.server.replies import reply
from companion.table.table import Table


def camera_routes(table: Table, camera: Camera, access: Access) -> Blueprint:
    routes = Blueprint("camera", __name__, url_prefix="/page/camera")
    routes.before_request(access.require_host)

    @routes.post("/look")
    def look() -> Response:
        marked, language = table.snapshot.game.dice.marked, translations(table.snapshot.preferences.language)
        return reply({**camera.preview(), "marked_die": marked and language.gettext(marked)})

    @routes.post("/marked-die")
    def marked_die() -> Response:
        camera.learn_marked_die()
        return reply({})

    @routes.get("/kept.zip")
    def kept() -> Response:
        return Response(
            camera.kept_pictures.as_zip(), mimetype="application/zip", headers={"Cache-Control": "no-store"}
        )

    return routes
