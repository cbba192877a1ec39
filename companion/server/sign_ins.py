"""The browsers that are signed in. Each has a cookie of its own, so that signing out ends every copy of it."""

import hmac
import secrets
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.errors import StorageError
from companion.storage.data_folder import saving, write_durably

# Browsers for each holder: the host, or one player. Then the earliest of them is signed out.
MOST_EACH = 50


class SignIns:
    """The file has only each cookie's digest under `key`, so another key signs everybody out, as damage does."""

    def __init__(self, path: Path, key: str) -> None:
        self._path, self._key, self._lock = path, key.encode(), threading.Lock()
        self._holders: dict[str, str] = {}
        with suppress(OSError, ValueError):
            self._holders = msgspec.json.decode(path.read_bytes(), type=dict[str, str])

    def holder(self, cookie: str) -> str:
        """Empty for a cookie that is unknown, or signed out."""
        return self._holders.get(self._digest(cookie), "")

    def begin(self, holder: str, before: str) -> str:
        """The cookie for a browser that has had `before`."""
        if self.holder(before) == holder:
            return before
        with suppress(StorageError):  # a phone that is handed on takes its new seat all the same
            self.end(before)
        cookie = secrets.token_hex(16)
        with self._lock:
            self._holders[self._digest(cookie)] = holder
            for digest in [digest for digest, whose in self._holders.items() if whose == holder][:-MOST_EACH]:
                del self._holders[digest]
            with suppress(OSError):  # a full disk must not keep the host out
                self._save()
        return cookie

    def end(self, cookie: str) -> None:
        """Raises StorageError if a restart would bring it back."""
        with self._lock, saving(self._path):
            if self._holders.pop(self._digest(cookie), ""):
                try:
                    self._save()
                except OSError:  # a full disk can still forget everybody
                    self._path.unlink(missing_ok=True)

    def _save(self) -> None:
        write_durably(self._path, msgspec.json.encode(self._holders))

    def _digest(self, cookie: str) -> str:
        return hmac.new(self._key, cookie.encode(errors="replace"), "sha256").hexdigest()
