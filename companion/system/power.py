"""Shuts the Pi down."""

from companion.errors import N_, Refused
from companion.feed import Feed
from companion.health import DeviceFault
from companion.system.programs import run_program


class Power:
    """Only the installed service may: a laptop's owner does not expect a key to turn it off."""

    def __init__(self, *, appliance: bool) -> None:
        self.appliance = appliance
        self.outage = Feed(False)

    def shut_down(self) -> None:
        if not self.appliance:
            raise Refused(N_("Only an installed companion can shut its computer down."))
        self.outage.publish(True)
        try:
            run_program(["systemctl", "--no-ask-password", "poweroff"])
        except DeviceFault:
            self.outage.publish(False)
            raise

    def going_down(self) -> bool:
        """Also by the Pi's own power button, or a command."""
        if not self.appliance or self.outage.value:
            return self.outage.value
        try:
            run_program(["systemctl", "is-system-running"])
        except DeviceFault as answer:  # any state but "running" is a failure to it
            return answer.message.values.get("cause") == "stopping"
        return False
