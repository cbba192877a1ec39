"""The page's stylesheets, several in one answer, as each request costs a phone on slow Wi-Fi a round trip."""

from pathlib import Path

from flask import Blueprint, Response, current_app, request
from werkzeug.exceptions import NotFound
from werkzeug.security import safe_join


def style_routes() -> Blueprint:
    routes = Blueprint("styles", __name__)

    @routes.get("/page/styles/<path:wanted>")
    def styles(wanted: str) -> Response:
        """`base.css,games/v65/oval.css` is those two sheets of css/, in that order."""
        paths = dict.fromkeys(safe_join(f"{current_app.static_folder}/css", name) for name in wanted.split(","))
        try:
            text = b"".join(Path(path or "").read_bytes() for path in paths)
        except (OSError, ValueError):
            raise NotFound from None
        response = Response(text, mimetype="text/css", headers={"Cache-Control": "no-cache"})
        response.add_etag()
        response.make_conditional(request)
        return response

    return routes
