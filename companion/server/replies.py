"""JSON in, JSON out, and errors as JSON or as a page."""

from typing import Any, TypeVar

import msgspec
from flask import Response, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from companion.errors import (
    N_,
    BadInput,
    CompanionError,
    Message,
    NotAllowed,
    NotFound,
    Overrulable,
    Overtaken,
    Refused,
    TooLarge,
    TooOften,
)
from companion.languages import translations
from companion.validation import convert, to_json

T = TypeVar("T")

MAX_BODY = 64_000
_STATUSES = {BadInput: 400, NotAllowed: 403, NotFound: 404, Refused: 409, TooLarge: 413, TooOften: 429}


def body() -> Any:
    try:
        return msgspec.json.decode(request.get_data())
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise BadInput(N_("What was sent is not valid JSON.")) from None


def body_as(kind: type[T]) -> T:
    return convert(body(), kind)


def reply(value: object, status: int = 200) -> Response:
    data = value if isinstance(value, bytes) else to_json(value)
    return Response(data, status, mimetype="application/json")


def explained(error: CompanionError | HTTPException) -> tuple[Message, int]:
    """What to say, and the status to say it with."""
    if isinstance(error, CompanionError):
        return error.message, next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 503)
    if isinstance(error, RequestEntityTooLarge):
        return Message(N_("This is larger than the limit of 64,000 bytes.")), 413
    return Message(error.description or error.name), error.code or 500


def error_page(error: CompanionError | HTTPException, language: str) -> Response:
    """For an address that people open themselves."""
    message, status = explained(error)
    if isinstance(error, HTTPException) and status == 404:
        message = Message(N_("There is no such page."))
    return Response(render_template("refusal.html", refusal=message.text(translations(language).gettext)), status)


def error_reply(error: CompanionError | HTTPException, language: str) -> Response:
    """`error` is in English and names the `field`, for scripts. `text` is a sentence in the table's language."""
    message, status = explained(error)
    field = error.field if isinstance(error, CompanionError) else ""
    answer = {
        "error": str(error) if field else message.text(),
        "text": message.text(translations(language).gettext),
        "field": field or None,
        "overrulable": isinstance(error, Overrulable),
        "overtaken": isinstance(error, Overtaken),
    }
    response = reply(answer, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
