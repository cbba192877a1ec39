"""The routes by which the host or a player sends a photo of the board, checks it and books it."""

from collections.abc import Sequence
from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct
from werkzeug.exceptions import RequestEntityTooLarge, Unauthorized

from companion.errors import N_, BadInput, NotFound, TooLarge
from companion.games.board_photo import Answers, Spot
from companion.games.commands import Strict
from companion.runtime.photo_drafts import MAX_PHOTO_BYTES, Draft, PhotoDrafts, Status, Upload, fingerprint
from companion.server.access import NEEDS_THE_CODE, Access
from companion.server.replies import body_as, reply
from companion.server.seating.seating import Seating
from companion.table.parsing import MAX_ID
from companion.table.table import Table
from companion.validation import side_by_side
from companion.vision.board.layout import SLOTS, SPOTS
from companion.vision.board.reading import Point

UPLOAD_PATH = "/page/photos"


class Place(Struct, frozen=True):
    """On the flattened photo, as left, top, right and bottom. On a card it is the whole slot."""

    spot: Spot
    box: tuple[float, float, float, float]


class Reviewed(Struct, frozen=True):
    """A draft as its phone shows it. The game's own `review` comes beside these, once a photo has been read."""

    id: str
    race: int
    status: Status
    photos: int
    trouble: str | None
    corners_may_help: bool
    answers: Answers
    booking: str | None
    for_the_host: bool
    places: Sequence[Place]


class _Review(Struct, frozen=True):
    review: Struct | None


class _Answering(Strict, frozen=True):
    answers: Answers | None = None


class _Booking(Strict, frozen=True):
    id: Annotated[str, Meta(min_length=1, max_length=MAX_ID)]
    booking: Annotated[str, Meta(max_length=MAX_ID)] | None


_PLACES = [Place((spot.bet, spot.square), (*SLOTS.get(spot.bet, box),)) for spot, box in SPOTS.items()]


def photo_routes(table: Table, drafts: PhotoDrafts, access: Access, seating: Seating) -> Blueprint:
    routes = Blueprint("photos", __name__, url_prefix=UPLOAD_PATH)

    def asker() -> str | None:
        """The seat, or None for the host."""
        if access.is_host():
            return None
        if (seat := seating.seat_of(access.phone())) is None:
            raise Unauthorized(NEEDS_THE_CODE)
        return seat

    def reviewed(draft: Draft, seat: str | None) -> Response:
        status, refusal, answers = draft.status, draft.refusal, draft.answers
        proposal = None if status == "reading" else drafts.propose(draft, seat)
        common = Reviewed(
            id=draft.id,
            race=draft.race,
            status=status,
            photos=draft.photos,
            trouble=table.translate(refusal.message) if refusal else None,
            corners_may_help=bool(refusal and refusal.corners_may_help),
            answers=answers,
            booking=fingerprint(proposal) if proposal else None,
            for_the_host=bool(proposal and proposal.for_the_host),
            places=_PLACES,
        )
        return reply(side_by_side(common, _Review(proposal.view if proposal else None)))

    @routes.post("")
    def upload() -> Response:
        seat, phone, query = asker(), access.phone(), request.args
        game, race = query.get("game", 0, int), query.get("race", 0, int)
        sent = Upload(_jpeg(), _corners(query.get("corners", "")), drafts.colours(game, race, seat))
        draft = drafts.receive(Draft(phone, seating.seat_of(phone) or "", game, race), sent, query.get("draft", ""))
        return reviewed(draft, seat)

    @routes.post("/<id>/review")
    def review(id: str) -> Response:
        draft = drafts.find(id, access.phone(), seat := asker())
        draft.answers = body_as(_Answering).answers or draft.answers
        return reviewed(draft, seat)

    @routes.get("/<id>/flat.jpg")
    def flattened(id: str) -> Response:
        if not (read := drafts.find(id, access.phone(), asker()).read):
            raise NotFound(N_("That photo has not been read."))
        # Each close-up shows it again. Its address changes with every further photo.
        return Response(read.flat_jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=600"})

    @routes.post("/<id>/book")
    def book(id: str) -> Response:
        draft, booking = drafts.find(id, access.phone(), seat := asker()), body_as(_Booking)
        drafts.book(draft, seat, booking.id, booking.booking)
        return reply({})

    @routes.get("/kept.zip")
    def kept() -> Response:
        access.require_host()
        headers = {"Content-Disposition": "attachment; filename=race-companion-board-photos.zip"}
        return Response(drafts.kept_zip(), mimetype="application/zip", headers=headers)

    @routes.post("/forget")
    def forget() -> Response:
        access.require_host()
        drafts.forget_tokens()
        return reply({})

    return routes


def _jpeg() -> bytes:
    request.max_content_length = MAX_PHOTO_BYTES
    try:
        photo = request.get_data()
    except RequestEntityTooLarge:
        raise TooLarge(N_("A photo of the board may have at most 2,000,000 bytes.")) from None
    # Another format can unpack to hundreds of megabytes, and the page sends none.
    if not photo.startswith(b"\xff\xd8"):
        raise BadInput(N_("That photo is damaged. Take another."))
    return photo


def _corners(text: str) -> list[Point]:
    """None, or four, each across and down in parts of the picture."""
    try:
        parts = [float(part) for part in text.split(",") if text]
    except ValueError:
        parts = [-1]
    if len(parts) not in (0, 8) or not all(0 <= part <= 1 for part in parts):
        raise BadInput("corners must be eight numbers from 0 to 1")
    return list(zip(parts[::2], parts[1::2], strict=True))
