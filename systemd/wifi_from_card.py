#!/usr/bin/python3
"""Keeps the Pi on its Wi-Fi: copies Imager's connection to a safe place, and takes a password from the boot drive.

With `why`, it says instead why the Pi is not online. It runs before anything is installed, so it needs only Python.
"""

import configparser
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

BOOT = Path("/boot/firmware")
NETPLAN = Path("/etc/netplan")
# NetworkManager's connections: those that netplan writes anew at each start, and those that stay as they are.
GENERATED = Path("/run/NetworkManager/system-connections")
KEPT = Path("/etc/NetworkManager/system-connections")

FORM = """\
# To put the Pi on a Wi-Fi, or if it cannot join the one that you gave Imager, fill in these two lines.
# With no name, Imager's is used. The Pi reads this file when it starts, and then wipes the password from it.
name:
password:
"""
_HASH = "[0-9A-Fa-f]{64}"
# Above Imager's 0, and the 10 of a network that was joined from the page.
_FROM_THE_CARD = 20
_USE_THE_FORM = "write the password in race-companion/wifi.txt on the card, or join the Pi to the router with a cable."


class Keyfile(configparser.ConfigParser):
    """One of NetworkManager's connections."""

    def __init__(self, text: str = "") -> None:
        super().__init__(delimiters=("=",), comment_prefixes=("#",), interpolation=None, strict=False)
        self.read_string(text)

    def optionxform(self, optionstr: str) -> str:
        return optionstr

    @property
    def network(self) -> str:
        """Its name is either a list of bytes or escaped text."""
        name = self.get("wifi", "ssid", fallback="")
        if re.fullmatch(r"(\d{1,3};)+", name):
            return bytes(int(byte) % 256 for byte in name.split(";")[:-1]).decode(errors="replace")
        return re.sub(r"\\(.)", lambda escape: " " if escape[1] == "s" else escape[1], name).replace("\\;", ";")

    @property
    def has_only_a_hash(self) -> bool:
        return bool(re.fullmatch(_HASH, self.get("wifi-security", "psk", fallback="")))

    def keep(self, kind: str, priority: int) -> None:
        """Under a name of its own for each kind and network, so that a later one takes the place of an earlier."""
        name = f"{kind}-{hashlib.sha256(self.network.encode()).hexdigest()[:8]}"
        own = {"id": name, "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, name)), "autoconnect-priority": str(priority)}
        self.read_dict({"connection": own})
        text = "".join(
            f"[{section}]\n" + "".join(f"{key}={value}\n" for key, value in self.items(section)) + "\n"
            for section in self.sections()
        )
        path = KEPT / f"{name}.nmconnection"
        if not path.exists() or path.read_text("utf-8") != text:
            _write_durably(path, text)
            _run("nmcli", "connection", "load", str(path))


def _write_durably(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}")  # NetworkManager passes over hidden files
    draft.touch(0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)


def _run(*command: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        return subprocess.run(command, env=environment, capture_output=True, timeout=40).stdout.decode(errors="replace")
    return ""


def _connections(folder: Path, pattern: str = "*.nmconnection") -> Iterator[Keyfile]:
    """Those that join a Wi-Fi."""
    for path in sorted(folder.glob(pattern)):
        with suppress(OSError, ValueError, configparser.Error):
            keyfile = Keyfile(path.read_text("utf-8"))
            if keyfile.network and keyfile.get("wifi", "mode", fallback="infrastructure") == "infrastructure":
                yield keyfile


def _from_imagers_file() -> list[Keyfile]:
    """Has netplan work the connections out again, in a folder of their own."""
    with tempfile.TemporaryDirectory(dir=GENERATED.parents[1]) as root, suppress(OSError):
        plans = Path(root, "etc/netplan")
        plans.mkdir(parents=True)
        shutil.copyfile(BOOT / "network-config", plans / "1.yaml")
        (plans / "2.yaml").write_text("network: {version: 2, renderer: NetworkManager}\n")
        for plan in plans.iterdir():
            plan.chmod(0o600)
        _run("/usr/libexec/netplan/generate", "--root-dir", root)
        return list(_connections(Path(root, "run/NetworkManager/system-connections")))
    return []


def keep_netplans_connections() -> None:
    """Raspberry Pi OS rewrites netplan's files at each start, and a power cut just then leaves them empty."""
    found = list(_connections(GENERATED, "netplan-*.nmconnection"))
    emptied = any(path.stat().st_size == 0 for path in NETPLAN.glob("*.yaml"))
    if emptied and not found and not any(_connections(KEPT)):
        found = _from_imagers_file()
    for keyfile in found:
        # Below the original, which goes on being used for as long as it is there.
        keyfile.keep("kept-wifi", keyfile.getint("connection", "autoconnect-priority", fallback=0) - 1)


def _decoded(content: bytes) -> str:
    """As Notepad or TextEdit may have saved it."""
    with suppress(UnicodeError):
        return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    return content.decode("cp1252", errors="replace")


def _join(name: str, password: str) -> str:
    """Returns what the owner is told in the file."""
    known = {keyfile.network: keyfile for keyfile in _connections(KEPT)}
    if not name and len(known) == 1:
        (name,) = known
    if not 1 <= len(name.encode()) <= 32:
        return "NOT USED: write the name of the Wi-Fi too. It has at most 32 letters."
    if not (8 <= len(password.encode()) <= 63 or re.fullmatch(_HASH, password)):
        return "NOT USED: a Wi-Fi's password has 8 to 63 characters."
    hidden = known[name].get("wifi", "hidden", fallback="false") if name in known else "false"
    # The first joins a WPA2 or a mixed network. The second is for one that takes only WPA3.
    for below, (kind, keys) in enumerate((("card-wifi", "wpa-psk"), ("card-wpa3", "sae"))):
        keyfile = Keyfile()
        keyfile["connection"] = {"type": "wifi"}
        keyfile["wifi"] = {"ssid": "".join(f"{byte};" for byte in name.encode()), "hidden": hidden}
        keyfile["wifi-security"] = {"key-mgmt": keys, "psk": password.replace("\\", "\\\\")}
        keyfile["ipv4"] = keyfile["ipv6"] = {"method": "auto"}
        keyfile.keep(kind, _FROM_THE_CARD - below)
    return f"The Pi has taken the password for {name}."


def read_the_form() -> None:
    """The file is wiped only once its password is safe, so a power cut loses nothing."""
    form = BOOT / "race-companion/wifi.txt"
    # Notepad adds an ending of its own where Windows hides the one that was typed.
    for path in filter(Path.exists, (form, form.with_suffix(".txt.txt"))):
        content = path.read_bytes()
        lines = [line for line in map(str.strip, _decoded(content).splitlines()) if line and not line.startswith("#")]
        parts = [line.partition(":") for line in lines]
        given = {key.strip().lower(): value.strip() for key, _, value in parts}
        if given.keys() - {"name", "password"}:
            outcome = 'NOT USED: write the name after "name:" and the password after "password:", on the same lines.'
        elif any(given.values()):
            outcome = _join(given.get("name", ""), given.get("password", ""))
        else:
            continue
        print(outcome)
        # In place, since a file that is replaced leaves its old bytes on the drive.
        with path.open("r+b") as file:
            blank = f"# {outcome}\n{FORM}".encode()
            file.write(blank.ljust(len(content), b"\n"))
            file.flush()
            os.fsync(file.fileno())
            file.truncate(len(blank))
            os.fsync(file.fileno())
    if BOOT.is_dir() and not form.exists():
        form.parent.mkdir(exist_ok=True)
        form.write_text(FORM)


def why_offline() -> str:
    """One line, for the owner."""
    states = _run("nmcli", "--terse", "--fields", "TYPE,STATE", "device").splitlines()
    if {"wifi:connected", "ethernet:connected"} & set(states):
        return "The Pi is on your network, so the trouble lies beyond it. Check that the router has the internet."
    if not (connections := [*_connections(KEPT), *_connections(GENERATED)]):
        return f"The Pi has been given no Wi-Fi. Give its name and {_USE_THE_FORM}"
    if not any(state.startswith("wifi:") and not state.endswith(("unavailable", "unmanaged")) for state in states):
        return "The Pi's Wi-Fi is off, as it is when Imager was given no country. Join it to the router with a cable."
    listed = _run("nmcli", "--terse", "--escape", "no", "--fields", "SECURITY,SSID", "device", "wifi", "list")
    heard = [line.partition(":")[::2] for line in listed.splitlines()]
    names = list(dict.fromkeys(keyfile.network for keyfile in connections))
    for name in names:
        if security := " ".join(f"{kinds} " for kinds, its_name in heard if its_name == name):
            hashed = all(keyfile.has_only_a_hash for keyfile in connections if keyfile.network == name)
            if "WPA3" in security and hashed:
                cause = f'The Wi-Fi "{name}" offers WPA3, which needs the password itself, and Imager kept only a hash.'
                return f"{cause} So {_USE_THE_FORM}"
            if "WPA3" in security:
                return (
                    f'The Wi-Fi "{name}" refuses the Pi. The password is wrong, or WPA3 fails on this Pi. Use a cable.'
                )
            return f'The Wi-Fi "{name}" refuses the Pi, so its password may be wrong. To try again, {_USE_THE_FORM}'
    return f'No Wi-Fi named "{names[0]}" is in reach. Move the Pi nearer, or give the right name and {_USE_THE_FORM}'


if __name__ == "__main__":
    if sys.argv[1:] == ["why"]:
        print(why_offline())
    else:
        keep_netplans_connections()
        read_the_form()
