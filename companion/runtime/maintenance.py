"""What the host can do from the page in place of a terminal."""

import threading
from collections.abc import Callable

from companion.errors import N_, Message, Refused
from companion.health import DeviceFault
from companion.runtime.chores import Chore
from companion.system import wifi
from companion.system.hotspot import Hotspot


class WifiJoining:
    """The phone that asks loses the companion as it changes network, so the outcome is also handed to `tell`."""

    def __init__(self, hotspot: Hotspot | None, tell: Callable[[Message], None]) -> None:
        self.chore = Chore()
        self._hotspot, self._tell = hotspot, tell

    def in_reach(self) -> list[str]:
        own = self._radio().wifi.name
        return [name for name in wifi.in_reach() if name != own]

    def begin(self, network: wifi.Network) -> Callable[[], None]:
        """Returns what sets it going, to be called once the phone has had its answer."""
        radio = self._radio()
        self.chore.begin(Message(N_("Joining {name}…"), {"name": network.name}))

        def work() -> None:
            self.chore.do(lambda: self._join(radio, network))
            self._tell(self.chore.message)

        return threading.Thread(target=work, name="wifi", daemon=True).start

    def _join(self, radio: Hotspot, network: wifi.Network) -> Message:
        try:
            radio.join(network)
        except DeviceFault:
            problem = N_("Could not join {name}. Check the name and the password.")
            raise DeviceFault(problem, name=network.name) from None
        return Message(N_("The companion is now on the Wi-Fi {name}."), {"name": network.name})

    def _radio(self) -> Hotspot:
        if self._hotspot is None:
            raise Refused(N_("Only an installed companion can change its Wi-Fi."))
        return self._hotspot
