"""The Pi's HDMI ports, and the service that shows the broadcast on them, which is called the kiosk."""

import re
from contextlib import suppress
from pathlib import Path

CONNECTORS = Path("/sys/class/drm")
# The name of both the kiosk's unit and its user.
KIOSK = "race-companion-tv"
NEEDED = (Path(f"/etc/systemd/system/{KIOSK}.service"), Path("/usr/bin/cage"), Path("/usr/bin/chromium"))
DESKTOP = Path("/etc/systemd/system/display-manager.service")
_SOCKETS = Path("/proc/self/net/tcp")
_LOOPBACK = "0100007F"


def ports_with_a_tv() -> list[int]:
    """By the numbers that are printed on the Pi, which count from 0."""
    ports = []
    for connector in CONNECTORS.glob("card*-HDMI-A-*"):
        with suppress(OSError, ValueError):  # its driver is being unloaded
            if (connector / "status").read_text().strip() == "connected":
                ports.append(int(connector.name.rpartition("-")[2]) - 1)
    return sorted(ports)


def kiosk_is_installed() -> bool:
    """The same conditions as its unit's."""
    return all(path.exists() for path in NEEDED) and not DESKTOP.exists()


def is_the_kiosk(client: tuple[str, int], own_port: int) -> bool:
    """Whether a connection is from the kiosk's user. Other programs, such as a proxy, are on the loopback too."""
    if client[0] != "127.0.0.1" or not kiosk_is_installed():
        return False
    import pwd  # which only Unix has

    with suppress(KeyError, OSError):
        # The kernel's list has the socket's two ends, its state (01 is established), three more columns and its user.
        line = (
            rf"{_LOOPBACK}:{client[1]:04X} {_LOOPBACK}:{own_port:04X} 01(?: +\S+){{3}} +{pwd.getpwnam(KIOSK).pw_uid} "
        )
        return bool(re.search(line, _SOCKETS.read_text()))
    return False
