"""Refuses requests that another site has made a guest's browser send."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import request
from werkzeug.exceptions import Forbidden

from companion.validation import quoted

# Nobody can register a name under these, and then point it at the companion.
_LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".localhost")


def require_own_page(names: Iterable[str]) -> None:
    host = request.headers.get("Host", "localhost")
    if not _is_ours(host, names):
        raise Forbidden(
            f"the name {quoted(host)} is refused; use the address, or add it to network.names in the settings"
        )
    origin = request.headers.get("Origin", f"http://{host}").partition("://")[2]
    if origin.lower().removesuffix(":80") != host.lower().removesuffix(":80"):
        raise Forbidden("requests from other sites are refused")


def _is_ours(host: str, names: Iterable[str]) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
        if "." in name and not name.endswith(_LOCAL_ENDINGS) and name not in map(str.lower, names):
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
