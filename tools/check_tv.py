"""Has the real unit's cage and Chromium show a race in a booted Debian, and judges what its screenshots show.

cage draws in memory. The HDMI port is a file in the place of the kernel's, and this check does what udev would.
"""

import argparse
import re
import shutil
import time
from pathlib import Path

import numpy as np
import zxingcpp
from PIL import Image

from tools.check_roots import (
    HOST_CODE,
    INSTALL,
    PROJECT,
    SOURCE,
    Root,
    check,
    fresh_root,
    installers_packages,
    soon,
    this_architecture,
)

UNIT = "race-companion-tv"
# The installer's, and what this check and the installer's need in the system.
PACKAGES = f"{installers_packages(tv=True)} grim iproute2 python3-numpy tesseract-ocr"
PORT = "/run/classes/drm/card1-HDMI-A-1/status"
# The system's address on a network that is only its own loopback.
ADDRESS = "192.168.77.2"
SHOTS = PROJECT / "dist/tv"
PATIENCE = 240


class Tv:
    """A TV beside the booted system, with somebody watching it."""

    def __init__(self, root: Root) -> None:
        self.root, self.text = root, ""
        root.run(f"""
            mkdir -p {Path(PORT).parent} /run/systemd/system/{UNIT}.service.d
            echo disconnected >{PORT}
            cp -PR /sys/class/net /run/classes
            mount --bind /run/classes /sys/class
            printf '[Service]\\nEnvironment=WLR_BACKENDS=headless WLR_RENDERER=pixman\\n' \
                >/run/systemd/system/{UNIT}.service.d/headless.conf
            systemctl daemon-reload
        """)
        # This cage hands Chromium's picture straight on, and then draws only what has changed into a screenshot. It
        # draws everything if the screen is upside down, and grim turns it back.
        if root.run("XDG_RUNTIME_DIR=/tmp cage -v").endswith(" 0.1.4"):
            root.write("/usr/local/bin/cage", '#!/bin/sh\nexec /usr/bin/cage -rr "$@"\n', 0o755)

    def switch(self, on: bool) -> None:
        rules = (self.root / "/etc/udev/rules.d/70-race-companion.rules").read_text()
        (udev,) = re.findall(r'SUBSYSTEM=="drm".*RUN\+="(.*)"', rules)
        self.root.run(f"echo {'connected' if on else 'disconnected'} >{PORT}; {udev}")

    def property(self, name: str, unit: str = UNIT) -> str:
        return self.root.run(f"systemctl show --value --property {name} {unit}")

    def is_idle(self) -> bool:
        owners = self.root.attempt("stat -c %U /proc/[0-9]*").stdout.split()
        return self.property("ActiveState") == "inactive" and UNIT not in owners

    def picture(self, name: str) -> Image.Image | None:
        if self.root.attempt(f"XDG_RUNTIME_DIR=/run/{UNIT} timeout 20 grim -l 1 /srv/tv.png").returncode:
            return None
        SHOTS.mkdir(parents=True, exist_ok=True)
        return Image.open(shutil.copy(self.root / "/srv/tv.png", SHOTS / f"{name}.png")).convert("RGB")

    def shows(self, name: str, pattern: str) -> re.Match[str] | None:
        """Waits until Tesseract reads this in a screenshot, which is kept under that name."""

        def read() -> re.Match[str] | None:
            if self.picture(name):
                words = self.root.attempt("OMP_THREAD_LIMIT=1 tesseract /srv/tv.png - --psm 11 2>/dev/null").stdout
                self.text = " ".join(words.split())
            return re.search(pattern, self.text, re.IGNORECASE)

        self.text = ""
        soon(read, PATIENCE, pause=2)
        return re.search(pattern, self.text, re.IGNORECASE)

    def check_shows(self, claim: str, name: str, pattern: str) -> re.Match[str]:
        found = self.shows(name, pattern)
        check(claim, found, found or f"{self.text}\n{self.root.run(f'journalctl --unit {UNIT} --lines 40')}")
        assert found
        return found

    def health(self) -> str:
        return str(self.root.ask("/api/health")["body"]["devices"]["tv"]["condition"])


def _roll(root: Root, *totals: int) -> None:
    for total in totals:
        root.as_host("/api/commands", {"id": str(time.time()), "type": "roll", "total": total})


def starting(tv: Tv) -> None:
    root = tv.root
    root.as_host("/api/commands", {"id": str(time.time()), "type": "new-game", "game": "ready-set-bet"})
    tv.switch(on=False)
    check("with no TV, nothing of it runs", soon(tv.is_idle) and soon(lambda: tv.health() == "absent"))

    slow = "/run/systemd/system/race-companion.service.d/slow.conf"
    root.run(f"""
        mkdir -p {Path(slow).parent}
        printf '[Service]\\nExecStartPre=sh -c "until [ -e /srv/go ]; do sleep 1; done"\\n' >{slow}
        systemctl daemon-reload
        systemctl stop race-companion
        systemctl start --no-block race-companion
        systemd-run --quiet --unit squatter python3 -m http.server --directory /srv/tv.png 80
    """)
    tv.switch(on=True)
    tv.check_shows("a TV that is plugged in while the companion starts says so", "1-starting", "Starting up")
    root.run("touch /srv/go")
    tv.check_shows("it says why the companion cannot start", "2-cannot-start", "cannot start.*port 80 is in use")
    root.run(f"rm {slow} /srv/go; systemctl daemon-reload; systemctl stop squatter")
    tv.check_shows("it goes on to the broadcast, and says that there is no network", "3-no-network", "no network yet")
    check("the companion knows that the picture is up", soon(lambda: tv.health() == "ok"))


def becoming_the_host(tv: Tv) -> None:
    root = tv.root
    root.run(f"ip address add {ADDRESS}/32 dev lo")
    tv.check_shows("once there is a network, it says how to become the host", "4-join", "Who is the host")

    def codes() -> list[str]:
        return [code.text for code in zxingcpp.read_barcodes(tv.picture("4-join"))]

    check("its one QR code is the guests' link", soon(lambda: codes() == [f"http://{ADDRESS}/"]), codes())
    check("the host code is not on it", root.host_code().upper() not in tv.text.upper())

    # A phone that asks again and again, as its page does, and sends the number once that has been read.
    phone = f'from tools.check_race import become_host; become_host("{ADDRESS}", "/srv/number", "/srv/cookie")'
    root.run(f"systemd-run --quiet --collect --working-directory {SOURCE} python3 -Bc '{phone}'")
    cookie = root / "/srv/cookie"

    def admitted() -> bool:
        found = tv.shows("5-number", r"type this number.*?(\d{3}) ?(\d{3})\b|(\d{3}) (\d{3})\b.*type this number")
        root.write("/srv/number", "".join(filter(None, found.groups())) if found else "")
        return soon(cookie.exists, 5)

    check("a phone that types the number on the TV is the host", soon(admitted, PATIENCE), tv.text)
    check("its cookie works", root.ask("/page/settings", at=ADDRESS, Cookie=cookie.read_text())["status"] == 200)
    cookie.unlink()


def _out_on_the_course(picture: Image.Image | None) -> np.ndarray:
    """How many pixels of the board's red, and of its orange, lie about halfway along the lanes."""
    assert picture
    lanes = picture.resize((1280, 720)).crop((500, 210, 1000, 600))
    hue, saturation, value = np.moveaxis(np.asarray(lanes.convert("HSV"), float), 2, 0)
    vivid, degrees = (saturation > 190) & (value > 190), hue * 360 / 255
    return np.array([(vivid & (degrees > 348)).sum(), (vivid & (abs(degrees - 31) < 4)).sum()])


def racing(tv: Tv) -> None:
    root = tv.root
    _roll(root, 7)
    tv.check_shows("the first roll brings up the course", "6-at-the-gate", "Bets open")
    at_the_gate = _out_on_the_course(tv.picture("6-at-the-gate"))

    def have_run(name: str) -> list[bool]:
        return list(_out_on_the_course(tv.picture(name)) - at_the_gate > 150)

    _roll(root, *(6, 8) * 8)
    only_red = soon(lambda: have_run("7-red-leads") == [True, False], pause=2)
    check("the red horses run when 6 and 8 are rolled, and the orange ones stay", only_red)
    _roll(root, *(5, 9) * 8)
    check("the orange ones follow on 5 and 9", soon(lambda: have_run("8-level") == [True, True], pause=2))

    companion = tv.property("MainPID", "race-companion")
    tv.switch(on=False)
    check("when the TV is switched off, cage and Chromium end", soon(tv.is_idle), tv.property("ActiveState"))
    _roll(root, *(7, 6) * 7)
    tv.switch(on=True)
    tv.check_shows("switched on again, it shows the finish that it missed", "9-result", r"\bwin(s|ner)\b|result")

    cage = tv.property("MainPID")
    tv.switch(on=False)
    time.sleep(3)
    tv.switch(on=True)
    time.sleep(12)
    check("a TV that drops the line for a moment keeps its picture", tv.property("MainPID") == cage)
    root.run("kill -KILL $(grep -las 'type=[r]enderer' /proc/[0-9]*/cmdline | cut -d/ -f3)")
    restarted = soon(lambda: tv.property("MainPID") not in (cage, "0") and tv.health() == "ok", PATIENCE, pause=1)
    check("a page that crashes comes back", restarted)
    check("the companion ran on through all that", tv.property("MainPID", "race-companion") == companion)


def rights(tv: Tv) -> None:
    root = tv.root
    roll = {"id": "tv", "type": "roll", "total": 7}
    answers = [
        root.ask(*request, user=UNIT) for request in (("/page/hdmi",), ("/api/commands", roll), ("/page/settings",))
    ]
    statuses = [answer["status"] for answer in answers]
    check("the TV's user may ask for its band, and for nothing of the host's", statuses == [200, 401, 401], answers)
    check("nobody else on the loopback may ask for the band", root.ask("/page/hdmi")["status"] == 401)
    root.write(HOST_CODE, "# None chosen\n")
    inside = f"nsenter --target {tv.property('MainPID')} --mount setpriv --reuid {UNIT} --regid {UNIT} --init-groups"
    tries = (f"cat {HOST_CODE}", "ls /var/lib/race-companion", "nmcli radio wifi off", "systemctl stop avahi-daemon")
    allowed = [one for one in tries if not root.attempt(f"{inside} {one}").returncode]
    root.run(f"{inside} true; rm {HOST_CODE}")
    check("it can read no host code, and change no network or service", not allowed, allowed)
    renderers = root.run("grep -las 'type=[r]enderer' /proc/[0-9]*/cmdline | cut -d/ -f3").split()
    spaces = {root.run(f"readlink /proc/{process}/ns/user") for process in (tv.property("MainPID"), renderers[0])}
    check("Chromium's own sandbox is on", len(spaces) == 2, spaces)
    print(root.run(f"systemd-analyze security {UNIT} | tail -1"))


def turning_off(tv: Tv) -> None:
    tv.root.as_host("/page/settings", {"tv": {"hdmi": False}})
    check("turned off under Set-up, it ends", soon(tv.is_idle) and tv.health() == "off")
    tv.switch(on=True)
    check("and a TV that is plugged in starts nothing", not soon(lambda: not tv.is_idle(), 5))
    tv.root.as_host("/page/settings", {"tv": {"hdmi": True}})
    check("turned on, it is back", soon(lambda: tv.health() == "ok", PATIENCE, pause=1))
    doctor = tv.root.attempt("companion doctor").stdout
    check("the doctor says so", "The broadcast is on HDMI 0." in doctor, doctor)


def broadcast(root: Root) -> None:
    """In a booted system with a running companion. The TV is left on."""
    tv = Tv(root)
    for part in (starting, becoming_the_host, racing, rights, turning_off):
        part(tv)
    log = root.run(f"journalctl --unit {UNIT}")
    check("cage has never crashed", "cage ended with status -11" not in log, log)
    print(f"The screenshots are in {SHOTS}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", choices=("bookworm", "trixie"), default="trixie")
    with fresh_root(parser.parse_args().suite, this_architecture(), PACKAGES) as root:
        root.run(f"{INSTALL} --voice none", online=True)
        with root.booted():
            broadcast(root)


if __name__ == "__main__":
    main()
