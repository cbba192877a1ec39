"""Sends the page's scripts, styles and words gzipped, since a whole table loads them at once over one small radio."""

import gzip

from flask import Response, request

_PAGE_FILES = ("/static/", "/page/styles/", "/page/words/")


def compressed(response: Response) -> Response:
    if not request.path.startswith(_PAGE_FILES) or not str(response.mimetype).endswith(("javascript", "css", "json")):
        return response
    response.vary.add("Accept-Encoding")
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), 6))
        response.content_encoding = "gzip"
    return response
