"""The one way in which every device is run: connect, run, report health, retry."""

import logging
import threading
import time

from companion.errors import CompanionError, Message
from companion.feed import Feed
from companion.health import Condition, Device, DeviceAbsent, DeviceOff, Health

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
_TIME_TO_STOP = 0.8
# A device's successor needs its port or its pins.
_TIME_TO_LET_GO = 5.0
_CONDITIONS: dict[type, Condition] = {DeviceAbsent: "absent", DeviceOff: "off"}


class Supervisor:
    """Runs each device in its own thread, so that a slow or broken one delays nothing else."""

    def __init__(self) -> None:
        self.health: Feed[dict[str, Health]] = Feed({})
        self._lock = threading.RLock()
        self._running: dict[str, tuple[threading.Thread, threading.Event]] = {}

    def condition(self, name: str) -> Condition:
        return self.health.value.get(name, Health("off")).condition

    def close(self) -> None:
        with self._lock:
            running = list(self._running.values())
        for _, stop in running:
            stop.set()
        deadline = time.monotonic() + _TIME_TO_STOP
        for thread, _ in running:
            thread.join(timeout=max(0, deadline - time.monotonic()))

    def set(self, name: str, device: Device | None) -> None:
        """Puts a device in the place of the one by that name. None switches it off."""
        with self._lock:
            before = None
            if name in self._running:
                before, stop = self._running[name]
                stop.set()
            self.tell(name, Health("starting" if device else "off"))
            if device:
                stop = threading.Event()
                thread = threading.Thread(
                    target=self._keep_running, args=(name, device, stop, before), name=name, daemon=True
                )
                self._running[name] = thread, stop
                thread.start()

    def tell(self, name: str, health: Health, unexpected: Exception | None = None) -> None:
        with self._lock:
            if health != self.health.value.get(name):
                self.health.publish({**self.health.value, name: health})
                if health.detail.template:
                    level = logging.WARNING if health.condition == "fault" else logging.INFO
                    log.log(level, "%s: %s", name, health.detail.text(), exc_info=unexpected)

    def _keep_running(self, name: str, device: Device, stop: threading.Event, before: threading.Thread | None) -> None:
        def report(health: Health, unexpected: Exception | None = None) -> None:
            with self._lock:
                if not stop.is_set():
                    self.tell(name, health, unexpected)

        if before:
            before.join(timeout=_TIME_TO_LET_GO)
        while not stop.is_set():
            try:
                device.run(stop, report)
            except CompanionError as error:
                report(Health(_CONDITIONS.get(type(error), "fault"), error.message))
            except Exception as error:
                report(Health("fault", Message(f"{type(error).__name__}: {error}")), error)
            stop.wait(RETRY_SECONDS)
