"""JSON in, JSON out, and errors as JSON."""

from typing import Any

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from companion.errors import BadInput, CompanionError, Message, NotAllowed, NotFound, Overrulable, Overtaken, Refused
from companion.languages import translations
from companion.validation import to_json

MAX_BODY = 64_000
_STATUSES = {BadInput: 400, NotAllowed: 403, NotFound: 404, Refused: 409, Overrulable: 409, Overtaken: 409}


def body() -> Any:
    try:
        return msgspec.json.decode(request.get_data())
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"the body is not valid JSON: {error}") from None


def reply(value: object, status: int = 200) -> Response:
    data = value if isinstance(value, bytes) else to_json(value)
    return Response(data, status, mimetype="application/json", headers={"Cache-Control": "no-store"})


def error_reply(error: CompanionError | HTTPException, language: str) -> Response:
    """`error` is in English, for scripts; `text` is the same in the table's language."""
    if isinstance(error, CompanionError):
        message = error.message
        status = _STATUSES.get(type(error), 503)
    elif isinstance(error, RequestEntityTooLarge):
        message, status = Message(f"the body is larger than the limit of {MAX_BODY:,} bytes"), 413
    else:
        message, status = Message(error.description or error.name), error.code or 500
    text = message.text(translations(language).gettext)
    kinds = {"overrulable": isinstance(error, Overrulable), "overtaken": isinstance(error, Overtaken)}
    response = reply({"error": message.text(), "text": text, **kinds}, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
