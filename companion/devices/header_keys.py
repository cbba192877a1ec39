"""Keys wired straight to the Pi's header: a 4x4 matrix, or single buttons to ground."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import combinations
from typing import Any

from companion import settings
from companion.controls.controls import Controls
from companion.devices.box_protocol import KEYS
from companion.devices.debounce import Keypad
from companion.devices.pins import header
from companion.errors import N_, Message
from companion.health import DeviceFault, Health, Report, working
from companion.table.table import fresh_id

# Seconds between scans while a key is down, and while none is. An edge ends the longer wait.
_SCAN, _DOZE = 0.002, 0.25
_SETTLE = 0.00005
_STUCK = N_("These keys are stuck down, or wrongly wired: {keys}")

# The keys that are down, or None if that cannot be told.
ReadKeys = Callable[[], set[str] | None]


class HeaderKeys:
    def __init__(self, controls: Controls, wanted: settings.Keys) -> None:
        self._controls, self._wanted = controls, wanted

    def run(self, stop: threading.Event, report: Report) -> None:
        clock, edge = self._controls.table.clock, threading.Event()
        # Presses wait for the disk in another thread, so that no tap goes unseen meanwhile.
        with wired(self._wanted, edge.set) as scan, ThreadPoolExecutor(1, "presses") as presses:
            keypad, told = Keypad(set(KEYS) if (closed := scan()) is None else closed), None
            while not stop.is_set():
                if told != (stuck := " ".join(key.upper() for key in KEYS if key in keypad.contacts.stuck)):
                    told = stuck
                    report(Health("fault", Message(_STUCK, {"keys": stuck})) if stuck else working())
                edge.clear()
                closed = scan()
                for key, at in keypad.feed(closed, clock()) if closed is not None else ():
                    presses.submit(self._press, key, at, report)
                if closed is not None and keypad.contacts.at_rest:
                    edge.wait(_DOZE)
                else:
                    time.sleep(_SCAN)

    def _press(self, key: str, at: float, report: Report) -> None:
        refusal = self._controls.press(key, fresh_id(), "keys", self._controls.table.clock() - at)
        report(Health("ok", refusal) if refusal else working())


@contextmanager
def wired(wanted: settings.Keys, on_edge: Callable[[], None]) -> Iterator[ReadKeys]:
    with ExitStack() as stack:
        factory = stack.enter_context(header())

        def claim(pin: int, *, wakes: bool) -> Any:
            import gpiozero

            kind = gpiozero.DigitalInputDevice if wakes else gpiozero.InputDevice
            try:
                device = stack.enter_context(kind(pin, pull_up=True, pin_factory=factory))
            except Exception as error:  # each pin library has errors of its own
                raise DeviceFault(N_("Cannot use GPIO {pin}: {cause}"), pin=pin, cause=error) from None
            if wakes:
                device.when_activated = lambda: on_edge()
            return device

        if wanted.wiring == "buttons":
            buttons = {key: claim(pin, wakes=True) for key, pin in zip(KEYS, wanted.buttons, strict=False)}
            yield lambda: {key for key, button in buttons.items() if button.is_active}
        else:
            rows = [claim(pin, wakes=False).pin for pin in wanted.rows]
            columns = [claim(pin, wakes=True) for pin in wanted.columns]
            _drive(rows, rows)
            yield lambda: _scan(rows, columns)


def _scan(rows: list[Any], columns: list[Any]) -> set[str] | None:
    """At rest every row is low, so that any key makes an edge."""
    if not any(column.is_active for column in columns):
        return set()
    closed = []
    for row in rows:
        _drive(rows, [row])
        closed.append({place for place, column in enumerate(columns) if column.is_active})
    _drive(rows, rows)
    if any(len(one & other) > 1 for one, other in combinations(closed, 2)):
        return None  # with no diodes, three keys make a fourth look closed
    return {KEYS[len(columns) * row + place] for row, places in enumerate(closed) for place in places}


def _drive(rows: list[Any], low: list[Any]) -> None:
    """A row is never driven high, so two keys cannot short it to another."""
    for row in rows:
        if row in low:
            row.output_with_state(0)
        else:
            row.input_with_pull("up")
    time.sleep(_SETTLE)
