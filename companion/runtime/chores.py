"""The slow jobs that the host starts from the page: flashing the Pico, and joining a Wi-Fi."""

import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from companion.errors import N_, CompanionError, Message, Refused
from companion.health import DeviceFault, Health, Report
from companion.system.programs import run_program

_FLASH_SECONDS = 120.0
NO_PICO = N_(
    "No Pico with MicroPython is plugged in. For a new one, hold BOOTSEL while you plug it into a computer, and "
    "copy the .uf2 file from micropython.org/download onto it."
)


@dataclass(frozen=True)
class Progress:
    state: Literal["idle", "busy", "done", "failed"]
    message: Message


class Chore:
    """One run at a time. Its outcome is kept, for a page that has lost its connection meanwhile."""

    def __init__(self) -> None:
        self.progress = Progress("idle", Message(""))
        self._lock = threading.Lock()

    def begin(self, message: Message) -> None:
        with self._lock:
            if self.progress.state == "busy":
                raise Refused(N_("That is being done already."))
            self.progress = Progress("busy", message)

    def do(self, work: Callable[[], Message]) -> None:
        outcome = Progress("failed", Message(N_("It was interrupted. Try again.")))
        try:
            outcome = Progress("done", work())
        except CompanionError as error:
            outcome = Progress("failed", error.message)
        finally:
            self.progress = outcome


class Flashing:
    """Takes the button box's place among the devices, so that it starts only when the box has let its port go."""

    def __init__(self, chore: Chore, port: str | None, afterwards: Callable[[], None]) -> None:
        self._chore, self._port, self._afterwards = chore, port, afterwards

    def run(self, stop: threading.Event, report: Report) -> None:
        report(Health("starting", self._chore.progress.message))
        try:
            self._chore.do(lambda: self._flash(stop))
        finally:
            if not stop.is_set():
                self._afterwards()

    def _flash(self, stop: threading.Event) -> Message:
        command = [sys.executable, "-m", "companion", "flash", *([f"--port={self._port}"] if self._port else [])]
        try:
            output = run_program(command, "", stop.is_set, patience=_FLASH_SECONDS)
        except DeviceFault as fault:
            cause = fault.message.values.get("cause", fault.message)
            raise DeviceFault(N_("The Pico was not flashed: {cause}"), cause=cause) from None
        if output is None:
            raise DeviceFault(N_("It was interrupted. Try again."))
        return Message(N_("The Pico has the firmware."))
