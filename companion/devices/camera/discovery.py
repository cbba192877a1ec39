"""Which camera the settings mean on this machine."""

import os
import shutil
import sys
from pathlib import Path
from typing import Literal

from companion.errors import N_
from companion.health import DeviceAbsent, DeviceFault, DeviceOff
from companion.system.machine import on_a_pi

# A Pi has many /dev/video nodes that are codecs. Only USB cameras are listed here.
USB_CAMERAS = Path("/dev/v4l/by-id")


def find_camera(source: str) -> tuple[Literal["usb", "pi", "phone", "file"], str]:
    """Its kind and name. `auto` looks only on a Pi: nobody expects a laptop's webcam to switch itself on."""
    if source == "phone":
        return "phone", source
    if source == "auto" and not on_a_pi():
        raise DeviceOff(N_("To use a camera on this computer, choose it under Set-up."))
    if source in ("auto", "usb"):
        if usb := min(USB_CAMERAS.glob("*-video-index0"), default=None):
            return "usb", str(usb)
        if source == "usb" and sys.platform == "darwin":
            return "usb", "0"
        if source == "usb" or not shutil.which("rpicam-vid"):
            raise DeviceAbsent(N_("No camera is plugged in."))
    if source in ("auto", "pi"):
        return "pi", "rpicam-vid"
    path = Path(source).expanduser()
    if not path.exists():
        raise DeviceAbsent(N_("There is no camera or video at {path}."), path=path)
    if not os.access(path, os.R_OK):
        raise DeviceFault(N_("No permission to open {path}. A camera needs the video group."), path=path)
    return "usb" if path.is_char_device() else "file", str(path)
