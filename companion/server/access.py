"""Who is asking: the host, who shows the host code, or a player, who shows a pass from the host."""

import hashlib
import hmac
from collections.abc import Mapping

from flask import Response, request
from werkzeug.exceptions import Unauthorized

from companion.errors import N_
from companion.server.code_guesses import Guesses

_COOKIE_SECONDS = 365 * 24 * 3600


class Access:
    def __init__(self, code: str, seat_key: str, port: int) -> None:
        self._code, self._seat_key = code, seat_key + code
        # Signed, because a plain hash in a cookie would let the code be guessed past the limit on guesses.
        self._token = hmac.new(self._seat_key.encode(), b"\0host", "sha256").hexdigest()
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
        return _same(request.cookies.get(self._cookie, ""), self._token)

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
        response.delete_cookie(self._cookie if as_host else self._seat_cookie, httponly=True, samesite="Lax")
        return response

    def remember(self, response: Response) -> Response:
        return _with_cookie(response, self._cookie, self._token)

    def pass_for(self, name: str) -> str:
        """Tied to the name and not the game, so that it holds all night."""
        return hmac.new(self._seat_key.encode(), name.encode(), "sha256").hexdigest()[:24]

    def seat(self, seats: Mapping[str, str], shown: str | None = None) -> str | None:
        """The player whose pass this is. By default, the pass in the request's cookie."""
        shown = request.cookies.get(self._seat_cookie, "") if shown is None else shown
        return next((player for name, player in seats.items() if _same(shown, self.pass_for(name))), None)

    def remember_seat(self, response: Response, name: str) -> Response:
        """Keeps the link's own pass, which may have been signed for a name that the player had before."""
        return _with_cookie(response, self._seat_cookie, request.args.get("seat") or self.pass_for(name))


def _with_cookie(response: Response, name: str, value: str) -> Response:
    response.set_cookie(name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def _same(shown: str, secret: str) -> bool:
    return hmac.compare_digest(*(hashlib.sha256(text.encode(errors="replace")).digest() for text in (shown, secret)))
