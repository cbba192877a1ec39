"""Refuses requests that another site has made a guest's browser send."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import Response, render_template, request
from werkzeug.exceptions import Forbidden

from companion.server.address import Address
from companion.validation import quoted

# Nobody can register a name under these, and then point it at the companion.
_LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".localhost")


def require_own_page(names: Iterable[str], address: Address) -> Response | None:
    """Returns the page for a person who has come by an unknown name."""
    host = request.headers.get("Host", "localhost")
    if not _is_ours(host, names):
        if "text/html" in request.accept_mimetypes.values():
            return _way_in(address)
        raise Forbidden(
            f"the name {quoted(host)} is refused; use the address, or add it to network.names in the settings"
        )
    origin = request.headers.get("Origin", f"http://{host}").partition("://")[2]
    if origin.lower().removesuffix(":80") != host.lower().removesuffix(":80"):
        raise Forbidden("requests from other sites are refused")
    return None


def _way_in(address: Address) -> Response:
    """A site that has pointed its own name here can read this page. It learns only the address that it pointed at."""
    reached = address.url(request.environ["SERVER_NAME"])
    link = reached + request.full_path.removeprefix("/").removesuffix("?")
    return Response(render_template("unknown-name.html", address=reached, link=link), 403)


def _is_ours(host: str, names: Iterable[str]) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
        if "." in name and not name.endswith(_LOCAL_ENDINGS) and name not in map(str.lower, names):
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
