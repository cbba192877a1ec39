"""`companion flash`: puts the firmware on the button box's Pico."""

import argparse
import sys
import time
from itertools import chain

import serial

from companion.bundled import bundled
from companion.devices.box_protocol import PROTOCOL
from companion.devices.button_box import pico_ports, port_trouble
from companion.errors import BadInput
from companion.health import DeviceAbsent, DeviceFault
from companion.system.programs import run_program

# Seconds. A box that has just lost its companion lets mpremote in only after a restart. mpremote's bytes have no
# newline and block the firmware's read, so that may take five of silence and then the watchdog's eight.
PATIENCE = 25.0
_ATTEMPT = 30.0
_NO_PICO = (
    "no Pico with MicroPython is plugged in; use a USB cable that carries data. A new Pico needs MicroPython first: "
    "hold BOOTSEL while you plug it in, and copy the .uf2 file from micropython.org/download onto it"
)


def main(options: argparse.Namespace) -> int:
    print(flash(options.port))
    return 0


def flash(named: str | None) -> str:
    port = named or _only_pico()
    deadline = time.monotonic() + PATIENCE
    _require_free(port)
    while trouble := _copy(port):
        if time.monotonic() > deadline:
            raise DeviceFault(f"cannot flash {port}; unplug it and try again ({trouble})")
        time.sleep(1)
        port = named or next(iter(pico_ports()), port)  # it may come back under another name
    return f"The Pico at {port} has the firmware, protocol version {PROTOCOL}."


def _only_pico() -> str:
    match pico_ports():
        case []:
            raise DeviceAbsent(_NO_PICO)
        case [port]:
            return port
        case ports:
            raise BadInput(f"several boards are plugged in; choose one of {', '.join(ports)} with --port")


def _require_free(port: str) -> None:
    try:
        serial.Serial(port, exclusive=True).close()
    except OSError as error:
        raise port_trouble(port, error) from None


def _copy(port: str) -> str | None:
    """What went wrong, if anything."""
    copies = [("fs", "cp", str(path), f":{path.name}", "+") for path in sorted(bundled("firmware").glob("*.py"))]
    steps = ["connect", f"port:{port}", "resume", *chain(*copies), "reset"]
    try:
        run_program([sys.executable, "-m", "mpremote", *steps], patience=_ATTEMPT)
    except DeviceFault as fault:
        return str(fault.message.values.get("cause", "it does not answer"))
    return None
