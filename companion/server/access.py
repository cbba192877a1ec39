"""Who is asking: the host, who shows the host code, or a player, who shows a pass from the host."""

import hashlib
import hmac
from collections.abc import Mapping
from pathlib import Path

from flask import Blueprint, Response, request
from werkzeug.exceptions import Unauthorized

from companion.errors import N_
from companion.server.code_guesses import Guesses
from companion.server.sign_ins import SignIns

_COOKIE_SECONDS = 365 * 24 * 3600
_HOST = "host"  # a player's sign-in is held by their pass


class Access:
    def __init__(self, code: str, seat_key: str, port: int, folder: Path) -> None:
        self._code, self._seat_key = code, seat_key + code
        self._sign_ins = SignIns(folder / "signed-in", self._seat_key)
        # Browsers share cookies between ports, and a demo must not sign the host out of the real table.
        self._cookie, self._seat_cookie = f"host-{port}", f"seat-{port}"
        self._guesses = Guesses()

    def accepts(self, code: str) -> bool:
        """As a person types it: phone keyboards change case and add spaces."""
        return self._guesses.judge(request.remote_addr or "", _same(code.strip().upper(), self._code.upper()))

    def is_host(self) -> bool:
        scheme, _, code = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self._guesses.judge(request.remote_addr or "", _same(code.strip(), self._code))
        return self._holder(self._cookie) == _HOST

    def host_routes(self, name: str, prefix: str = "/page") -> Blueprint:
        """A group of routes that refuses everybody but the host."""
        routes = Blueprint(name, __name__, url_prefix=prefix)
        routes.before_request(self.require_host)
        return routes

    def require_host(self) -> None:
        self.require_host_or_seat({})

    def require_host_or_seat(self, seats: Mapping[str, str]) -> str | None:
        """The player's name, or None for the host."""
        if self.is_host():
            return None
        if (name := self.seat(seats)) is None:
            raise Unauthorized(N_("This needs the host code."))
        return name

    def sign_out(self, response: Response, *, as_host: bool) -> Response:
        """Only this browser, and only as the one thing: a player who has been the host is a player again."""
        cookie = self._cookie if as_host else self._seat_cookie
        self._sign_ins.end(request.cookies.get(cookie, ""))
        response.delete_cookie(cookie, httponly=True, samesite="Lax")
        return response

    def remember(self, response: Response) -> Response:
        return self._sign_in(response, self._cookie, _HOST)

    def pass_for(self, name: str) -> str:
        """Tied to the name and not the game, so that it holds all night."""
        return hmac.new(self._seat_key.encode(), name.encode(), "sha256").hexdigest()[:24]

    def seat(self, seats: Mapping[str, str], shown: str | None = None) -> str | None:
        """The player whose pass this is. By default, the pass that the browser signed in with."""
        shown = self._holder(self._seat_cookie) if shown is None else shown
        return next((player for name, player in seats.items() if _same(shown, self.pass_for(name))), None)

    def remember_seat(self, response: Response, name: str) -> Response:
        """Keeps the link's own pass, which may have been signed for a name that the player had before."""
        return self._sign_in(response, self._seat_cookie, request.args.get("seat") or self.pass_for(name))

    def _holder(self, cookie: str) -> str:
        return self._sign_ins.holder(request.cookies.get(cookie, ""))

    def _sign_in(self, response: Response, cookie: str, holder: str) -> Response:
        value = self._sign_ins.begin(holder, request.cookies.get(cookie, ""))
        response.set_cookie(cookie, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response


def _same(shown: str, secret: str) -> bool:
    return hmac.compare_digest(*(hashlib.sha256(text.encode(errors="replace")).digest() for text in (shown, secret)))
