"""`POST /api/frames`, by which a phone or a script is the camera."""

import re
from collections.abc import Sequence

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge, Unauthorized

from companion.devices.camera.device import Camera
from companion.devices.camera.sent_frames import MAX_FRAME_BYTES, Crop, SentFrame
from companion.errors import N_, BadInput, TooLarge
from companion.server.access import Access
from companion.server.camera import SeenDie, SeenThrow
from companion.server.phone_camera.camera_pass import CameraPass
from companion.server.replies import reply
from companion.table.preferences import Tray
from companion.table.table import Table

_MOST_QUIET_MS, _MOST_MS, _LONGEST_NAME = 5000, 1e15, 64
_CROP = re.compile(r"([0-9]{1,4}),([0-9]{1,4}),([0-9]{1,4}),([0-9]{1,4})")


class Received(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the sender should do next, and what the camera has made of its pictures.

    `afresh` says that the companion had given the sender up, so that frames which wait there are of no use.
    """

    afresh: bool
    busy: bool  # every movement matters just now
    area: Tray  # the part of the picture to send
    pixels: int  # of the whole picture
    advice: Sequence[str]
    taught: bool = False
    dice: tuple[SeenDie, ...] = ()
    floor: tuple[tuple[float, float], ...] = ()
    throws: tuple[SeenThrow, ...] = ()


def frame_routes(table: Table, camera: Camera, access: Access, camera_pass: CameraPass) -> Blueprint:
    routes = Blueprint("frames", __name__)

    @routes.post("/api/frames")
    def frames() -> Response:
        scheme, _, shown = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "camera":
            access.require_host()
        elif not camera_pass.accepts(shown):
            raise Unauthorized(N_("This phone is no longer the camera. The host can show a new code."))
        answer = camera.receive(_sent_frame())
        return reply(msgspec.convert(answer | {"advice": [*map(table.translate, answer["advice"])]}, Received))

    return routes


def _sent_frame() -> SentFrame:
    request.max_content_length = MAX_FRAME_BYTES
    try:
        jpeg = request.get_data()
    except RequestEntityTooLarge:
        raise TooLarge(N_("A picture may have at most 1,000,000 bytes.")) from None
    headers, crop = request.headers, None
    if "X-Crop" in headers:
        if not (numbers := _CROP.fullmatch(headers["X-Crop"])):
            raise BadInput("X-Crop must be left,top,width,height")
        crop = Crop(*map(int, numbers.groups()))
    if len(sender := headers.get("X-Sender", request.remote_addr or "")) > _LONGEST_NAME:
        raise BadInput(f"X-Sender is longer than {_LONGEST_NAME} characters")
    quiet = _seconds("X-Quiet-For", _MOST_QUIET_MS) if "X-Quiet-For" in headers else None
    after = _seconds("X-After", _MOST_MS) if "X-After" in headers else None
    frame = SentFrame(jpeg, _seconds("X-Taken-At", _MOST_MS), sender, quiet, crop, after)
    frame.check()
    return frame


def _seconds(header: str, most_ms: float) -> float:
    try:
        milliseconds = float(request.headers.get(header, ""))
    except ValueError:
        milliseconds = -1
    if not 0 <= milliseconds <= most_ms:
        raise BadInput(f"{header} must be a number of milliseconds from 0 to {most_ms:,.0f}")
    return milliseconds / 1000
