"""The pass in the camera's QR code. It lets a phone send pictures, and nothing more."""

import hmac
import secrets
import threading
from contextlib import suppress
from pathlib import Path

from companion.storage.data_folder import saving, write_durably

_BYTES = 12


class CameraPass:
    """It is kept, so that the phone goes on after a restart. `text` is empty while none is given out."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock, self.text = path, threading.Lock(), ""
        with suppress(OSError, ValueError):
            if len(kept := bytes.fromhex(path.read_text())) == _BYTES:
                self.text = kept.hex()

    def give_out(self) -> None:
        with self._lock, suppress(OSError):  # a full disk must not keep the camera out
            if not self.text:
                self.text = secrets.token_hex(_BYTES)
                write_durably(self._path, f"{self.text}\n".encode())

    def withdraw(self) -> None:
        """Raises StorageError if a restart would bring it back."""
        with self._lock, saving(self._path):
            self.text = ""
            if self._path.exists():
                self._path.unlink()

    def accepts(self, shown: str) -> bool:
        return bool(text := self.text) and hmac.compare_digest(shown.encode(errors="replace"), text.encode())
