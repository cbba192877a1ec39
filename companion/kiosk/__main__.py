"""Runs the browser for as long as a TV is connected. When this ends, systemd starts it again if there is one."""

import os
import sys
import time
from pathlib import Path

from companion.kiosk.browser import browser
from companion.kiosk.companion_service import CompanionService
from companion.kiosk.resolution import limit_resolution
from companion.kiosk.start_page import start_page
from companion.kiosk.watchdog import Watchdog
from companion.system.hdmi import ports_with_a_tv

# Seconds between looks, while the companion starts and once it is up.
_EAGER, _CALM = 0.5, 2.0


def main() -> str:
    """Returns why it has ended."""
    scratch, kept = Path(os.environ["RUNTIME_DIRECTORY"]), Path(os.environ["STATE_DIRECTORY"])
    service, watchdog = CompanionService(kept / "language"), Watchdog(time.monotonic)
    with start_page(service.progress) as url, browser(url, scratch) as compositor:
        while compositor.poll() is None:
            condition = service.look()
            if reason := watchdog.reason_to_end(bool(ports_with_a_tv()), condition):
                return reason
            limit_resolution()
            time.sleep(_CALM if condition else _EAGER)
    return f"cage ended with status {compositor.returncode}."


if __name__ == "__main__":
    print(main(), file=sys.stderr)
