"""Puts the Flask app together."""

import mimetypes
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from companion.bundled import bundled
from companion.errors import CompanionError
from companion.feed import Feed
from companion.runtime.devices import Runtime
from companion.server.access import Access
from companion.server.address import Address
from companion.server.api import api_routes
from companion.server.board_photos import photo_routes
from companion.server.camera import camera_routes
from companion.server.compression import compressed
from companion.server.events import Streams
from companion.server.files import file_routes
from companion.server.hdmi import hdmi_routes
from companion.server.history import history_routes
from companion.server.maintenance import chore_routes, saving_routes
from companion.server.origins import require_own_page
from companion.server.page import page_routes
from companion.server.phone_camera.camera_pass import CameraPass
from companion.server.phone_camera.frames import frame_routes
from companion.server.phone_camera.invitation import invitation_routes
from companion.server.phone_camera.secure_port import SecurePort
from companion.server.pi_card import pi_card_routes
from companion.server.reach import Visitors, reach_routes
from companion.server.replies import MAX_BODY, error_page, error_reply
from companion.server.seating.routes import seating_routes
from companion.server.seating.seating import Seating
from companion.server.set_up import set_up_routes
from companion.server.signing_in import sign_in_routes
from companion.server.sound import phone_sound_routes, sound_set_up_routes
from companion.server.starting import starting_routes
from companion.server.styles import style_routes
from companion.server.table_card import card_routes
from companion.server.tv_admission import TvAdmission
from companion.server.wled import wled_routes

WEB = bundled("web")
# Python asks the system for these, and where Windows' registry calls a script plain text, browsers refuse to run it.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".mp4": "video/mp4"}

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create_app(
    runtime: Runtime, address: Address, access: Access, seating: Seating, secure: SecurePort, camera_pass: CameraPass
) -> tuple[Flask, Streams]:
    """Each group of routes is handed only what it serves."""
    by_tv = TvAdmission(runtime.tv, access, runtime.table.clock)
    table, file, power, health = runtime.table, runtime.file, runtime.power, runtime.supervisor.health
    caller, strip = runtime.caller, runtime.virtual_strip
    feeds: dict[str, Feed[Any]] = {"voice": caller.speaking, "sound": caller.orders, "caption": caller.utterances}
    feeds |= {"health": health, "rerun": runtime.reruns.steps, "outage": power.outage, "seating": seating.views}
    feeds |= {"photos": runtime.photos.views}
    feeds |= {"strip": strip.frames} if strip else {}
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    streams, visitors = Streams(table, caller.phones, feeds), Visitors(address)
    app = Flask(__name__, static_folder=WEB / "static", static_url_path="/static", template_folder=WEB)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    for routes in (
        api_routes(table, access, seating, health),
        page_routes(table, access, seating, address, power, visitors, is_demo=runtime.is_demo),
        reach_routes(table, visitors, address, secure, access),
        style_routes(),
        sign_in_routes(runtime.controls, by_tv, access, seating),
        hdmi_routes(runtime.tv, runtime.surroundings, runtime.controls.host_requests, access, by_tv),
        seating_routes(seating, access),
        phone_sound_routes(table, caller, runtime.sounds),
        sound_set_up_routes(table, runtime.speaker, runtime.voice_fetch, access),
        file_routes(table, access),
        history_routes(runtime.history, runtime.reruns, access),
        camera_routes(table, runtime.camera, access),
        frame_routes(table, runtime.camera, access, camera_pass),
        invitation_routes(file, runtime.camera, access, address, secure, camera_pass, is_demo=runtime.is_demo),
        photo_routes(table, runtime.photos, access, seating),
        set_up_routes(table, file, runtime.controls, runtime.ruler, power, access),
        wled_routes(file, runtime.wled_finder, runtime.wifi, access),
        chore_routes(table, runtime.flashing, runtime.flash, runtime.wifi_joining, access),
        starting_routes(table, runtime.greetings, access),
        saving_routes(table, runtime.restoring, runtime.bug_report, access),
        card_routes(table, file, runtime.wifi, address, access, runtime.supervisor),
        pi_card_routes(table, access),
    ):
        app.register_blueprint(routes)
    app.after_request(compressed)
    app.before_request(lambda: require_own_page(file.settings.network.names, address))
    app.context_processor(lambda: {"language": table.snapshot.preferences.language, "_": table.translate})

    @app.errorhandler(CompanionError)
    @app.errorhandler(HTTPException)
    def explain(error: CompanionError | HTTPException) -> Response:
        is_browsed = "text/html" in request.headers.get("Accept", "") and not request.path.startswith("/api/")
        return (error_page if is_browsed else error_reply)(error, table.snapshot.preferences.language)

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")  # only the page's own files say otherwise
        return response

    return app, streams
