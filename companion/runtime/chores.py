"""The slow jobs that the host starts from the page, such as flashing the Pico."""

import sys
import threading
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from companion.errors import N_, CompanionError, Message, Overrulable, Refused
from companion.health import DeviceFault, Health, Report
from companion.system.programs import run_program

State = Literal["idle", "busy", "done", "failed"]

_FLASH_SECONDS = 120.0
INTERRUPTED = Message(N_("It was interrupted. Try again."))
NO_PICO = N_(
    "No Pico with MicroPython is plugged in. For a new one, hold BOOTSEL while you plug it into a computer, and "
    "copy the .uf2 file from micropython.org/download onto it."
)


class Progress(Struct, frozen=True, omit_defaults=True):
    state: State
    text: str
    overrulable: bool = False


class Chore:
    """One run at a time. Its outcome is kept, for a page that has lost its connection meanwhile."""

    def __init__(self) -> None:
        self._now: tuple[State, Message, bool] = ("idle", Message(""), False)
        self._lock = threading.Lock()

    @property
    def busy(self) -> bool:
        return self._now[0] == "busy"

    @property
    def message(self) -> Message:
        return self._now[1]

    def progress(self, translate: Callable[[Message], str]) -> Progress:
        state, message, overrulable = self._now
        return Progress(state, translate(message), overrulable)

    def begin(self, message: Message) -> None:
        with self._lock:
            if self.busy:
                raise Refused(N_("That is being done already."))
            self.report(message)

    def report(self, message: Message, state: State = "busy") -> None:
        self._now = state, message, False

    def fail(self, error: BaseException) -> None:
        message = error.message if isinstance(error, CompanionError) else INTERRUPTED
        self._now = "failed", message, isinstance(error, Overrulable)

    def do(self, work: Callable[[], Message]) -> None:
        try:
            self.report(work(), "done")
        except BaseException as error:
            self.fail(error)
            if not isinstance(error, CompanionError):
                raise


class Flashing:
    """Takes the button box's place among the devices, so that it starts only when the box has let its port go."""

    def __init__(self, chore: Chore, port: str | None, afterwards: Callable[[], None]) -> None:
        self._chore, self._port, self._afterwards = chore, port, afterwards

    def run(self, stop: threading.Event, report: Report) -> None:
        report(Health("starting", self._chore.message))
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
            raise DeviceFault(INTERRUPTED)
        return Message(N_("The Pico has the firmware."))
