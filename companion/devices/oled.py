"""The 128 by 64 display on the Pi's I2C bus."""

import contextlib
import threading
from collections.abc import Iterator
from typing import Any

from companion import settings
from companion.controls.controls import Controls
from companion.display.screens import Screen
from companion.errors import N_
from companion.feed import Inbox
from companion.health import DeviceAbsent, DeviceFault, DeviceOff, Report, working
from companion.system.machine import on_a_pi
from companion.system.power import Power

_ADDRESSES = (0x3C, 0x3D)
_COMMAND, _NO_OPERATION = 0x00, 0xE3
# Seconds between looks at a still screen, and for each page of a long note.
_POLL, _PAGE = 0.5, 4.0


class Oled:
    """In a shutdown it ends on the farewell, and the Pi's last step turns it off."""

    def __init__(self, controls: Controls, wanted: settings.Display, power: Power) -> None:
        self._controls, self._wanted, self._power = controls, wanted, power

    def run(self, stop: threading.Event, report: Report) -> None:
        table, inbox = self._controls.table, Inbox()
        with (
            connected(self._wanted) as display,
            table.snapshots.deliver_to(inbox),
            self._controls.presses.deliver_to(inbox),
        ):
            report(working(N_("Showing on an {controller}."), controller=type(display).__name__.upper()))
            shown, page, since = None, 0, 0.0
            while not stop.is_set():
                screen, now = self._controls.screen(), table.clock()
                if screen != shown or now - since >= _PAGE:
                    page = show(display, screen, page + 1 if screen == shown else 0)
                    shown, since = screen, now
                else:
                    display.command(_NO_OPERATION)  # fails once it is unplugged
                inbox.take(_POLL)
            if self._power.going_down():
                show(display, self._controls.farewell())
            else:
                display.hide()


def show(display: Any, screen: Screen, page: int = 0) -> int:
    """Returns the page that it showed."""
    from companion.display.picture import pages, picture

    page %= pages(screen)
    display.display(picture(screen, page))
    return page


@contextlib.contextmanager
def connected(wanted: settings.Display) -> Iterator[Any]:
    """`auto` looks only on a Pi: on a laptop, the bus leads to other chips."""
    if wanted.controller == "off" or (wanted.controller == "auto" and not on_a_pi()):
        raise DeviceOff(N_("A display is looked for only on a Raspberry Pi."))
    import smbus2
    from luma.core.error import Error
    from luma.core.interface.serial import i2c
    from luma.oled import device

    missing = DeviceAbsent if wanted.controller == "auto" else DeviceFault
    try:
        bus = smbus2.SMBus(wanted.bus)
    except PermissionError:
        raise DeviceFault(N_("No permission to use I2C. Add this user to the i2c group.")) from None
    except OSError:
        problem = N_("There is no I2C bus {bus}. Turn I2C on in raspi-config, and restart.")
        raise missing(problem, bus=wanted.bus) from None
    with contextlib.closing(bus):
        # Asked first, as luma leaves an exit hook behind at every attempt.
        address = next((address for address in _ADDRESSES if _answers(bus, address)), None)
        if address is None:
            raise missing(N_("No display answers on I2C bus {bus}."), bus=wanted.bus)
        controller = _controller(bus, address) if wanted.controller == "auto" else wanted.controller
        try:
            display = getattr(device, controller)(i2c(bus=bus, address=address), rotate=2 * wanted.upside_down)
            display.persist = True
            yield display
        except (Error, OSError):  # luma's own at a command, and a bare one in mid-frame
            raise DeviceFault(N_("Lost the display. Check its four wires.")) from None


def _answers(bus: Any, address: int) -> bool:
    try:
        bus.write_byte_data(address, _COMMAND, _NO_OPERATION)
    except OSError:
        return False
    return True


def _controller(bus: Any, address: int) -> str:
    """The low bits of the status byte differ, though neither data sheet promises it. Some modules cannot be read."""
    with contextlib.suppress(OSError):
        if bus.read_byte_data(address, _COMMAND) & 0x0F in (0x00, 0x08):
            return "sh1106"
    return "ssd1306"
