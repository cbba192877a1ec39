"""Installs, upgrades and removes the service in a fresh Debian, and tries it under a real systemd and polkit."""

import argparse
import json
import subprocess
import time

from PIL import Image

from companion.devices import tv
from tools import check_tv
from tools.check_roots import DATA, HOST_CODE, INSTALL, PYTHON, SOURCE, Root, check, fresh_root, soon, this_architecture

SUITES = ("bookworm", "trixie")
BOOT_CONFIG = "/boot/firmware/config.txt"
MODULES = "/usr/lib/python3/dist-packages"
STOCK_CONFIG = "#dtparam=i2c_arm=on\ndtparam=audio=on\n[cm4]\notg_mode=1\n"
WIFI_FIRMWARE = "/lib/firmware/cypress/cyfmac43455-sdio"
# Shares mDNS's port with Avahi and joins its group, on the loopback.
MULTICAST = """from socket import *
mdns = socket(AF_INET, SOCK_DGRAM)
mdns.setsockopt(SOL_SOCKET, SO_REUSEADDR, 1)
mdns.bind(("", 5353))
mdns.setsockopt(IPPROTO_IP, IP_ADD_MEMBERSHIP, inet_aton("224.0.0.251") + inet_aton("127.0.0.1"))"""
# Runs inside the unit's hardening. The nodes have no driver, so one that may be opened says "No such device".
PROBE = f"""#!/bin/sh -e
for group in audio dialout gpio i2c input video; do cat /dev/probe-$group 2>&1 | grep 'No such device'; done
cat /dev/probe-disk 2>&1 | grep 'Permission denied'
touch /opt/race-companion/probe 2>&1 | grep Read-only
touch probe
cat {HOST_CODE}
{PYTHON} -c '{MULTICAST}'
espeak-ng -w /tmp/call.wav 'They are off'
{PYTHON} -c 'import cv2, ifaddr; assert ifaddr.get_adapters()'
nmcli device status
nmcli radio wifi on
words=$({PYTHON} -c 'from companion.system.hotspot import *; print(*profile(Wifi("Probe", "password")))')
nmcli connection add save no $words
nmcli connection up race-companion-hotspot 2>&1 | grep 'No suitable device'
nmcli connection delete race-companion-hotspot
nmcli connection add type wifi con-name home ssid Home wifi-sec.key-mgmt wpa-psk wifi-sec.psk password
nmcli connection up home 2>&1 | grep 'No suitable device'
nmcli connection delete home
nmcli --terse general permissions | grep wifi.scan:yes
nmcli --terse general permissions | grep network-control:yes
nmcli --terse general permissions | grep wifi.share.protected:yes
nmcli networking off 2>&1 | grep -i 'not authorized'
systemctl --no-ask-password stop avahi-daemon 2>&1 | grep -iE 'denied|authentication'
systemctl --no-ask-password kill race-companion-tv 2>&1 | grep -iE 'denied|authentication'
"""


def _property(root: Root, name: str, unit: str = "race-companion") -> str:
    return root.run(f"systemctl show --value --property {name} {unit}")


def _post(root: Root, path: str, body: object) -> subprocess.CompletedProcess[str]:
    call = f"post(80, {root.host_code()!r}, {path!r}, {body!r})"
    return root.attempt(f'cd {SOURCE}; python3 -Bc "from tools.check_race import post; {call}"')


def first_install(root: Root) -> None:
    """As in an image that is being prepared."""
    root.write(BOOT_CONFIG, STOCK_CONFIG)
    root.run("dpkg --purge --force-depends seatd")  # it came with cage, and must be the installer's own
    root.run(f"{INSTALL} --dry-run")
    refused = root.attempt(f"setpriv --reuid 65534 {INSTALL}")
    check("without root it asks for sudo", refused.returncode == 1 and "sudo" in refused.stdout, refused.stdout)
    check("a dry run makes nothing", not root.system_files() and "companion" not in root.run("getent passwd"))
    root.run(INSTALL, online=True)
    root.check_versions()
    config = (root / BOOT_CONFIG).read_text()
    check("I2C is on, for every model", "otg_mode=1\n" in config and "\n[all]\ndtparam=i2c_arm=on\n" in config, config)
    root.run(
        f"""
        {PYTHON} -m pip download --quiet --dest /srv/wheels -c {SOURCE}/constraints.txt hatchling '{SOURCE}[camera]'
        {PYTHON} -m pip install --quiet --no-deps --target /srv/lgpio{MODULES} --only-binary :all: \
            --platform manylinux_2_34_$(uname -m) --python-version 3.11 'lgpio>=0.2'
        mv /srv/lgpio{MODULES}/_lgpio.*.so /srv/lgpio{MODULES}/_lgpio.so
        """,
        online=True,
    )
    # The booted system has no network.
    root.write("/etc/pip.conf", "[global]\nno-index = true\nfind-links = /srv/wheels\n")


def _pose_as_pi_os(root: Root) -> None:
    """Debian has none of these. lgpio is PyPI's, packed as Raspberry Pi OS packs its own; the others are stand-ins."""
    control = "Package: python3-lgpio\nVersion: 0.2\nArchitecture: all\nMaintainer: none\nDescription: stand-in\n"
    root.write("/srv/lgpio/DEBIAN/control", control)
    root.run("dpkg-deb --build /srv/lgpio /srv/lgpio.deb; dpkg --install /srv/lgpio.deb; nmcli radio wifi off")
    root.write("/usr/bin/raspi-config", '#!/bin/sh\necho "$*" >>/srv/raspi-config\n', 0o755)
    root.write("/usr/bin/rpicam-vid", "#!/bin/sh\nexit 1\n", 0o755)
    for kind, priority in (("standard", 50), ("minimal", 10)):
        file = f"{WIFI_FIRMWARE}-{kind}.bin"
        root.write(file, kind)
        root.run(f"update-alternatives --install {WIFI_FIRMWARE}.bin cyfmac43455-sdio.bin {file} {priority}")


def second_install(root: Root) -> None:
    check("the service starts at boot with no network", _property(root, "ActiveState") == "active")
    user = root.run(f"stat -c %U /proc/{_property(root, 'MainPID')}")
    check(f"it runs as {user}", user == "race-companion")
    race = root.run(f"python3 {SOURCE}/tools/check_race.py 80 {root.host_code()}")
    check(f"it serves a race on port 80: {race}", "won" in race)
    clips = root / DATA / "clips"
    check("the hardened service makes its calls", soon(lambda: len(list(clips.glob("*.wav"))) > 20, 120))
    doctor = root.attempt("companion doctor").stdout
    check("it speaks with the natural voice that the installer fetched", "Speaking with Piper." in doctor, doctor)
    saved = _post(root, "/page/settings", {"strip": {"leds": 60}})
    check("it saves settings", not saved.returncode and "60" in (root / DATA / "settings.toml").read_text(), saved)
    _pose_as_pi_os(root)

    before = root.table(), (root / BOOT_CONFIG).read_text()
    wrong = root.attempt(f"{INSTALL} --country UK")
    check("a country that does not exist is refused", wrong.returncode == 1 and "GB" in wrong.stdout, wrong.stdout)
    output = root.run(f"{INSTALL} --country dk")
    check("the installer ends by showing the host code", root.host_code() in output, output)
    wifi = (root / "/srv/raspi-config").read_text(), root.run("nmcli radio wifi")
    check("the Wi-Fi gets its country and is turned on", wifi == ("nonint do_wifi_country DK\n", "enabled"), wifi)
    check("the hotspot gets the firmware for 19 phones", root.run(f"cat {WIFI_FIRMWARE}.bin") == "minimal")
    check(
        "NetworkManager turns Wi-Fi power saving off", "wifi.powersave=2" in root.run("NetworkManager --print-config")
    )
    after = root.table(), (root / BOOT_CONFIG).read_text()
    check("a second run changes no game, setting or boot option", before == after and len(root.releases()) == 1, after)
    check("the system's NumPy is untouched", not root.run("dpkg --verify python3-numpy; ls /usr/local/lib/py*/dist-*"))
    lgpio = root.run(
        f"cd /tmp; {PYTHON} -c 'import lgpio, os; lgpio.gpiochip_open; print(os.readlink(lgpio.__file__))'"
    )
    check("the system's lgpio is used", lgpio == f"{MODULES}/lgpio.py", lgpio)


def phone_camera(root: Root) -> None:
    """The port and the certificate are made on demand, and so inside the unit's hardening."""
    invitation = root.as_host("/page/phone-camera/invite", {"now": 1000 * time.time()})
    page = root.ask("/camera", at="localhost")["body"]
    check("inviting a phone to be the camera opens port 443", "https://localhost:443/" in page, page)

    def state() -> object:
        return root.ask("/api/state", at="localhost", trust=f"{DATA}/certificate.pem")["body"]["seq"]

    certificate = (root / DATA / "certificate.pem").read_bytes()
    check("it serves the table there, with a certificate that it has made", state() == root.table()[0])
    Image.new("RGB", (640, 480), "green").save(root / "/srv/frame.jpg")
    call = f"send_frame('{DATA}/certificate.pem', '{invitation['path'].partition('#')[2]}', '/srv/frame.jpg')"
    sent = root.attempt(f'cd {SOURCE}; python3 -Bc "from tools.check_race import send_frame; {call}"')
    check("it takes a frame with the camera's pass", not sent.returncode, sent.stdout)
    root.run("systemctl restart race-companion")
    same = state() == root.table()[0] and (root / DATA / "certificate.pem").read_bytes() == certificate
    check("after a restart the port is open again, with the same certificate", same)
    root.as_host("/page/phone-camera/withdraw", {})


def _tv_comes_up(root: Root) -> bool:
    return soon(lambda: root.ask("/api/health")["body"]["devices"]["tv"]["condition"] == "ok", 240, pause=2)


def upgrades(root: Root) -> None:
    """With the TV on at first."""
    table, browser = root.table(), _property(root, "MainPID", check_tv.UNIT)
    root.run(f"sed -i 's/^version = .*/version = \"99\"/' {SOURCE}/pyproject.toml; {INSTALL}")
    check("an upgrade keeps games and settings", (root.run("companion --version"), root.table()) == ("99", table))
    root.check_versions()
    renewed = soon(lambda: _property(root, "MainPID", check_tv.UNIT) not in (browser, "0"))
    time.sleep(tv.SILENCE)
    check("the TV shows the new version", renewed and _tv_comes_up(root))
    root.run(f"echo disconnected >{check_tv.PORT}")

    releases, unit = root.releases(), root.run("systemctl cat race-companion")
    faults = {
        "lacks a library": f"sed -i 's/flask>=/flask>=99/' pyproject.toml; {INSTALL}",
        "loses its terminal": f"""
            env --default-signal=HUP setsid {INSTALL} &
            until [ $(ls -d /opt/race-companion/release-* | wc -l) = 2 ]; do kill -0 $!; sleep 0.2; done
            kill -HUP -$!
            wait $!""",
        "spoils the games and crashes": f"""
            echo 'import os; os.system("echo spoilt | tee {DATA}/*.sqlite"); os._exit(1)' >companion/daemon.py
            echo '# changed' >>systemd/race-companion.service
            {INSTALL}""",
    }
    for fault, script in faults.items():
        done = root.attempt(f"cd {SOURCE}; {script}")
        root.copy_source()
        now = root.run("companion --version"), root.releases(), root.run("systemctl cat race-companion"), root.table()
        intact = done.returncode and "still in place" in done.stdout and now == ("99", releases, unit, table)
        check(f"an upgrade that {fault} leaves the old one running", intact, (done.stdout, now))


def _comes_back(root: Root, script: str) -> bool:
    process = _property(root, "MainPID")
    root.attempt(script)
    return soon(lambda: _property(root, "MainPID") not in (process, "0") and _property(root, "SubState") == "running")


def service(root: Root) -> None:
    table, process = root.table(), _property(root, "MainPID")
    time.sleep(1.5 * int(_property(root, "WatchdogUSec").removesuffix("s")))
    check("an idle table feeds the watchdog", _property(root, "MainPID") == process)
    check("the watchdog restarts it when it hangs", _comes_back(root, "systemctl kill -s STOP race-companion"))
    crashes = [_comes_back(root, "systemctl kill -s KILL race-companion") for _ in range(6)]
    check("it comes back from six crashes in a row with its race", all(crashes) and root.table() == table)
    check("it comes back after a flash that finds no Pico", _comes_back(root, "companion flash"))
    doctor = json.loads(root.attempt("companion doctor --json").stdout)
    saving = doctor["running"] and doctor["devices"]["storage"]["condition"] == "ok"
    check("the doctor finds it, and hears that games are saved", saving, doctor)
    log = root.run("journalctl --unit race-companion")
    check("the host code is not in its log", "is running" in log and root.host_code() not in log, log)
    began = time.monotonic()
    root.run("systemctl stop race-companion")
    seconds = time.monotonic() - began
    check(f"it stops cleanly in {seconds:.1f} s", seconds < 2 and _property(root, "Result") == "success")
    print(root.run("systemctl --version | head -1; systemd-analyze security race-companion | tail -1"))


def _inside_hardening(root: Root, script: str) -> subprocess.CompletedProcess[str]:
    """In a copy of the installed unit that runs the script instead."""
    root.write("/srv/probe", script, 0o755)
    return root.attempt("""
        sed -E 's#^ExecStart=.*#ExecStart=/srv/probe#; s/^Type=.*/Type=oneshot/; /^(Restart|WatchdogSec)=/d' \
            /etc/systemd/system/race-companion.service >/run/systemd/system/probe.service
        systemctl daemon-reload
        systemctl start probe || { journalctl --unit probe --output cat; exit 1; }
    """)


def hardening(root: Root) -> None:
    for group in ("audio", "dialout", "gpio", "i2c", "input", "video", "disk"):
        # Major 60 is set aside for experiments.
        root.run(f"mknod -m 660 /dev/probe-{group} c 60 0; chgrp {group} /dev/probe-{group}")
    root.write(HOST_CODE, "# None chosen\n")
    done = _inside_hardening(root, f"{PROBE}{PYTHON} -c 'import lgpio'\n")
    (root / HOST_CODE).unlink()
    check("its hardening allows devices, speech, mDNS and Wi-Fi profiles, not others", not done.returncode, done.stdout)


def removal(root: Root) -> None:
    root.run("systemctl start race-companion")
    table = root.table()
    root.run(f"echo connected >{check_tv.PORT}")
    check("the companion starts the TV's unit when udev has not", _tv_comes_up(root))
    root.run(f"/opt/race-companion/current/systemd/install.sh --uninstall; echo disconnected >{check_tv.PORT}")
    left = root.run("getent passwd; grep -ls chromium /proc/[0-9]*/comm || true; systemctl is-enabled seatd || true")
    gone = check_tv.UNIT not in left and "/proc" not in left and left.endswith("disabled")
    check("uninstalling ends the broadcast, removes its user and leaves seatd idle", gone, left)
    check("uninstalling leaves only the games", root.system_files() == DATA, root.system_files())
    undone = root.run(f"cat {WIFI_FIRMWARE}.bin"), (root / BOOT_CONFIG).read_text()
    check("it puts the Wi-Fi firmware and config.txt back", undone == ("standard", STOCK_CONFIG), undone)
    root.run(INSTALL)
    check("a new install finds them", root.table() == table)
    root.run(f"{INSTALL} --uninstall --delete-games; {INSTALL} --uninstall")
    check("--delete-games leaves nothing", not root.system_files() and "companion" not in root.run("getent passwd"))
    failed = root.attempt(f"systemd-run --unit other python3 -m http.server --directory /srv/wheels 80; {INSTALL}")
    left = set(root.system_files().split()) - {"/boot/firmware/race-companion"}  # the form for the Wi-Fi's password
    clean = failed.returncode == 1 and "port 80" in failed.stdout.lower() and left == {DATA}
    check("a first install that finds port 80 taken says so, and leaves no service", clean, (left, failed.stdout))
    root.run(f"systemctl stop other; {INSTALL}")
    check("a first install starts the service at once", _property(root, "ActiveState") == "active")


def power_off(root: Root, container: subprocess.Popen[bytes]) -> None:
    root.write("/usr/sbin/i2cset", '#!/bin/sh\necho "$*" >>/srv/i2c\n', 0o755)
    done = _post(root, "/page/shut-down", {})
    check("the host's page shuts the system down", soon(lambda: container.poll() is not None), done.stdout)
    check("the display is turned off at the end", "1 0x3c 0x00 0xae" in (root / "/srv/i2c").read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", choices=SUITES, help="default: both")
    chosen = parser.parse_args().suite
    for suite in [chosen] if chosen else SUITES:
        with fresh_root(suite, this_architecture(), check_tv.PACKAGES) as root:
            first_install(root)
            with root.booted() as container:
                for part in (second_install, phone_camera, check_tv.broadcast, upgrades, service, hardening, removal):
                    part(root)
                power_off(root, container)


if __name__ == "__main__":
    main()
