"""How a device is, and the ways in which it can fail."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from companion.errors import CompanionError, Message

Condition = Literal["starting", "ok", "absent", "fault", "off"]
_NO_DETAIL = Message("")


class DeviceAbsent(CompanionError):
    """Nothing is plugged in, which is no fault: every device is optional."""


class DeviceOff(CompanionError):
    """It is not looked for on this computer."""


class DeviceFault(CompanionError):
    """It is there, or was asked for by name, and does not work."""


@dataclass(frozen=True)
class Health:
    condition: Condition
    detail: Message = _NO_DETAIL
    advice: str | None = None  # yet to be translated; in place of the device's usual advice, which is about plugs
    rows: int = 0  # of LEDs, if it has any


Report = Callable[[Health], None]


class Device(Protocol):
    def run(self, stop: threading.Event, report: Report) -> None:
        """Connect, report, and work until `stop` is set. Raise to be tried again."""


def working(template: str = "", /, **values: object) -> Health:
    return Health("ok", Message(template, values))


def explained(fault: Message, advice: str = "") -> Health:
    """The fault of a device that is well connected."""
    return Health("fault", fault, advice)


@dataclass(frozen=True)
class WithLights:
    """A device whose health also says in how many rows its LEDs lie, since the horses' colours depend on that."""

    device: Device
    rows: int

    def run(self, stop: threading.Event, report: Report) -> None:
        self.device.run(stop, lambda health: report(replace(health, rows=self.rows)))
