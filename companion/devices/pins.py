"""Opens the Pi's header for gpiozero, and explains the ways in which that fails."""

import importlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from companion.errors import N_
from companion.health import DeviceFault

CHIPS = Path("/dev")
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm")


@contextmanager
def header() -> Iterator[Any]:
    """A pin factory: lgpio's, which alone works on every Pi, unless gpiozero has been told to use another."""
    from gpiozero import Device

    if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") != "lgpio":
        Device.ensure_pin_factory()
    if Device.pin_factory:
        yield Device.pin_factory
        return
    chip = header_chip(load_lgpio())
    from gpiozero.pins.lgpio import LGPIOFactory

    with closing(LGPIOFactory(chip=chip)) as factory:
        yield factory


def load_lgpio() -> Any:
    if not os.access(".", os.W_OK):
        # It makes a pipe in the working directory. This also moves the process there, which has only absolute paths.
        os.environ.setdefault("LG_WD", tempfile.gettempdir())
    try:
        lgpio = importlib.import_module("lgpio")
    except ImportError:
        raise DeviceFault(N_("Keys on the header need lgpio. Run the installer, or install python3-lgpio.")) from None
    if not hasattr(lgpio, "gpiochip_open"):
        raise DeviceFault(N_("pip has installed an empty lgpio. Uninstall it, and use python3-lgpio."))
    return lgpio


def header_chip(lgpio: Any) -> int:
    """By its label, as its number changes with the model and the kernel."""
    chips = sorted(CHIPS.glob("gpiochip[0-9]*"))
    for path in chips:
        number = int(path.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        try:
            if lgpio.gpio_get_chip_info(handle)[3].startswith(_HEADER_LABELS):
                return number
        finally:
            lgpio.gpiochip_close(handle)
    if not all(os.access(path, os.R_OK | os.W_OK) for path in chips):
        raise DeviceFault(N_("No permission to use the header's pins. Add this user to the gpio group."))
    raise DeviceFault(N_("This computer has no Raspberry Pi header."))
