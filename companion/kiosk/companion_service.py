"""The companion as the kiosk sees it from outside: over HTTP, as any guest does, and through systemd."""

import http.client
import json
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from companion.errors import N_
from companion.health import DeviceFault
from companion.kiosk.start_page import Progress
from companion.languages import SOURCE_LANGUAGE, translations
from companion.system.programs import run_program

HOST, PORT = "127.0.0.1", 80
# Seconds: for an answer, and between looks at the table's language.
_PATIENCE, _LANGUAGE_LOOK = 2.0, 30.0


class CompanionService:
    """The table's language is kept in `language_file`, since it is needed before the companion can tell it."""

    def __init__(self, language_file: Path) -> None:
        self._language_file, self._language, self._language_due = language_file, SOURCE_LANGUAGE, 0.0
        with suppress(OSError, ValueError):
            self._language = language_file.read_text()
        self._done, self._doing, self._cause = 0.25, N_("Starting up…"), ""

    def progress(self) -> Progress:
        _ = translations(self._language).gettext
        advice = _("To log in, plug in a keyboard, type any letter, and press Ctrl+Alt+F1.") if self._done == 0 else ""
        link = f"http://{HOST}:{PORT}/?view=tv&hdmi" if self._done == 1 else None
        return Progress(self._done, _(self._doing), self._cause, advice, link)

    def look(self) -> str | None:
        """Returns the TV's condition, as the companion has it, or None if it does not answer."""
        try:
            condition = str(_get("/api/health")["devices"].get("tv", {}).get("condition", "off"))
            self._follow_language()
        except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError) as error:
            # It takes its port first, and answers there once it has rebuilt the games.
            self._ask_systemd(has_port=isinstance(error, TimeoutError))
            return None
        self._done, self._doing, self._cause = 1, N_("Ready."), ""
        return condition

    def _follow_language(self) -> None:
        if time.monotonic() >= self._language_due:
            self._language_due = time.monotonic() + _LANGUAGE_LOOK
            if (language := _get("/api/state")["preferences"]["language"]) != self._language:
                self._language = language
                with suppress(OSError):
                    self._language_file.write_text(language)

    def _ask_systemd(self, *, has_port: bool) -> None:
        told = ""
        with suppress(DeviceFault):
            asked = "--property=ActiveState,NRestarts,StatusText,Job"
            told = run_program(["systemctl", "show", asked, "race-companion"], patience=5) or ""
        unit = dict(line.partition("=")[::2] for line in told.splitlines())
        # systemd forgets the cause at each new try.
        self._cause = unit.get("StatusText") or self._cause
        if self._cause or int(unit.get("NRestarts") or 0) > 1:
            self._done, self._doing = 0, N_("The companion cannot start. It keeps trying.")
        elif unit.get("ActiveState") in ("inactive", "failed") and not unit.get("Job"):
            self._done, self._doing = 0, N_("The companion has been stopped.")
        elif has_port:
            self._done, self._doing = 0.7, N_("Opening the saved games…")
        else:
            self._done, self._doing = 0.4, N_("Starting up…")


def _get(path: str) -> Any:
    with closing(http.client.HTTPConnection(HOST, PORT, timeout=_PATIENCE)) as connection:
        connection.request("GET", path)
        return json.load(connection.getresponse())
