"""The Wi-Fi networks in reach, and joining one, through NetworkManager."""

import hashlib
import re
import uuid
from contextlib import suppress
from typing import Annotated

import msgspec

from companion.errors import N_, Invalid
from companion.health import DeviceFault
from companion.system.programs import Cancelled, never, run_program

_MOST_LISTED = 30
_PASSWORD = r"^([ -~]{8,63}|[0-9A-Fa-f]{64}|)\Z"
_PASSWORD_RULE = N_("Enter 8 to 63 plain ASCII characters, or nothing for an open network.")


class Network(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    password: Annotated[str, msgspec.Meta(pattern=_PASSWORD, description=_PASSWORD_RULE)] = ""

    def __post_init__(self) -> None:
        if not 1 <= len(self.name.encode(errors="replace")) <= 32 or re.search("[\0-\x1f]", self.name):
            raise Invalid(N_("Enter a name of 1 to 32 characters. Letters such as æ count as two."), field="name")


def nmcli(*words: str, cancelled: Cancelled = never) -> str:
    # In English, and with names as they are: plain C would turn æ into a question mark.
    return run_program(["nmcli", *words], "", cancelled, LC_ALL="C.UTF-8") or ""


def in_reach(*, rescan: bool = True) -> dict[str, str]:
    """Each network's name and kinds of security, the strongest first. A radio that is a hotspot may see none."""
    fields = ("--terse", "--escape", "no", "--fields", "SECURITY,SSID")
    listed = nmcli(*fields, "device", "wifi", "list", "--rescan", "auto" if rescan else "no")
    found: dict[str, str] = {}
    for security, _, name in (line.partition(":") for line in listed.splitlines()):
        if name and len(found) < _MOST_LISTED:
            found.setdefault(name, security)
    return found


def profile(network: Network, security: str | None) -> list[str]:
    """`security` is None for a network that was not seen, and so may be hidden."""
    only_wpa3 = security and "WPA3" in security and "WPA2" not in security
    key = ("wifi-sec.key-mgmt", "sae" if only_wpa3 else "wpa-psk", "wifi-sec.psk", network.password)
    return [
        *("type", "wifi", "con-name", _profile_name(network), "ssid", network.name),
        *("wifi.hidden", "yes" if security is None else "no", "connection.autoconnect-priority", "10"),
        *(key if network.password else ()),
    ]


def join(network: Network) -> None:
    """Raises DeviceFault, and then leaves the saved networks as they were."""
    fresh = str(uuid.uuid4())
    nmcli("radio", "wifi", "on")
    nmcli("connection", "add", *profile(network, in_reach(rescan=False).get(network.name)), "connection.uuid", fresh)
    try:
        nmcli("--wait", "45", "connection", "up", "uuid", fresh)
    except DeviceFault:
        with suppress(DeviceFault):
            nmcli("connection", "delete", "uuid", fresh)
        raise
    with suppress(DeviceFault):  # an earlier profile for the same network may have an old password
        for line in nmcli("--terse", "--fields", "UUID,NAME", "connection").splitlines():
            saved, _, name = line.partition(":")
            if name == _profile_name(network) and saved != fresh:
                nmcli("connection", "delete", "uuid", saved)


def _profile_name(network: Network) -> str:
    return f"race-companion-wifi-{hashlib.sha256(network.name.encode()).hexdigest()[:8]}"
