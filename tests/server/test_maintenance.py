"""What the host does from the page in place of a terminal. test_guests.py keeps guests from every route."""

import logging
import subprocess

import pytest
import serial

from companion.daemon import companion
from companion.runtime import chores, owner_code
from companion.runtime.devices import Role
from companion.settings_file import SettingsFile
from companion.system import wifi
from tests.support.daemon import CODE, Client, settings_text
from tests.support.runtime import runtime_for
from tests.support.waiting import until
from tools.install_test_tools import find


@pytest.fixture
def installed(tmp_path, programs):
    (tmp_path / "settings.toml").write_text(settings_text())
    file = SettingsFile(tmp_path / "settings.toml")
    with companion(file, tmp_path / "data", "127.0.0.1", 0, Role(appliance=True)) as running:
        client = Client(running.address.port)
        client.runtime = running.runtime
        yield client


def outcome(client, chore):
    return until(lambda: (one := client.as_host("/page/chores")[1][chore])["state"] != "busy" and one)


def test_a_report_has_the_game_and_the_log_and_no_code(installed):
    password = installed.runtime.wifi.password
    installed.roll(11)
    installed.seat(CODE.upper())
    logging.getLogger("companion").warning("nmcli choked on %s", password)
    report = installed.as_host("/page/bug-report")[1].decode()
    assert all(
        part in report for part in ('"total": 11', "choked on (hidden)", "numpad: off", '"leds": 144', "msgspec")
    )
    assert CODE not in report.lower() and password not in report


def test_the_box_lets_go_of_its_port_to_be_flashed_and_comes_back(installed, pico, monkeypatch):
    def flash(command, *_, **__):
        serial.Serial(pico.port, exclusive=True).close()
        flashed.append(command[-2:])
        return ""

    flashed = []
    monkeypatch.setattr(chores, "run_program", flash)
    monkeypatch.setattr("companion.runtime.devices.pico_ports", list)
    assert "hold BOOTSEL" in installed.as_host("/page/flash", {})[1]["text"]
    installed.runtime.file.change({"box": {"port": pico.port}})
    until(lambda: installed.health("box")["condition"] == "ok")
    installed.as_host("/page/flash", {})
    assert (outcome(installed, "flash")["state"], flashed) == ("done", [["flash", f"--port={pico.port}"]])
    until(lambda: installed.health("box")["condition"] == "ok")


def test_a_new_pico_is_flashed_from_the_page_and_becomes_the_box(installed, bare_pico):
    installed.runtime.file.change({"box": {"port": bare_pico.port}})
    until(lambda: bare_pico.starts > 1)  # the box has found its prompt, and restarted it
    installed.as_host("/page/flash", {})
    assert outcome(installed, "flash") == {"state": "done", "text": "The Pico has the firmware."}
    until(lambda: installed.health("box")["condition"] == "ok", lambda: installed.health("box"))


def test_a_flash_that_fails_says_why(installed, tmp_path):
    installed.runtime.file.change({"box": {"port": str(tmp_path / "gone")}})
    installed.as_host("/page/flash", {})
    assert "No button box is plugged in at" in outcome(installed, "flash")["text"]


def test_another_wifi_is_joined_and_only_then_is_its_old_profile_dropped(installed, programs):
    name = wifi._profile_name(wifi.Network("Hjem: æ"))
    listing = (
        f'*"wifi list"*) printf "WPA3:Hjem: æ\\n:\\nWPA2:Next door\\n";; *UUID,NAME*) printf "1:{name}\\n2:Home\\n";;'
    )
    programs.script("nmcli", f'case "$*" in {listing} *device) echo wifi:connected:Home;; esac')
    assert installed.as_host("/page/wifi")[1] == {"networks": ["Hjem: æ", "Next door"]}
    installed.as_host("/page/wifi", {"name": "Hjem: æ", "password": "oats and hay"})
    assert outcome(installed, "wifi") == {"state": "done", "text": "The companion is now on the Wi-Fi Hjem: æ."}
    added, raised, dropped = (call for call in programs.calls("nmcli") if "connection " in call)
    assert "key-mgmt sae" in added and raised.endswith(added[-36:]) and dropped == "connection delete uuid 1"
    until(lambda: (said := installed.runtime.caller.utterances.value) and "The address is" in said.shown)


def test_a_wrong_password_leaves_no_profile_and_brings_the_hotspot_back(installed, programs):
    until(lambda: installed.health("hotspot")["condition"] == "ok")
    programs.script("nmcli", 'case "$*" in *"up uuid"*) echo Secrets were required >&2; exit 4;; esac')
    installed.runtime._hotspot.up = installed.runtime.wifi
    installed.as_host("/page/wifi", {"name": "Home", "password": "not the one"})
    assert outcome(installed, "wifi")["text"] == "Could not join Home. Check the name and the password."
    calls = programs.calls("nmcli")
    assert any(call.startswith("connection delete uuid") for call in calls) and calls[-1].endswith(
        "up race-companion-hotspot"
    )


def test_a_name_or_password_that_no_wifi_has_is_refused(installed):
    for field, value in [
        ("name", ""),
        ("name", "æ" * 17),
        ("name", "a\0b"),
        ("password", "short"),
        ("password", "z" * 64),
    ]:
        status, answer = installed.as_host("/page/wifi", {"name": "Home", field: value})
        assert (status, answer["field"]) == (400, field)


def test_a_laptops_wifi_is_never_touched(served, programs):
    assert [served.as_host("/page/wifi", body)[0] for body in (None, {"name": "Home"})] == [409, 409]
    assert programs.calls("nmcli") == []


@pytest.mark.parametrize("name", ["--help", "Hjem: æ", "1;2;3"])
def test_networkmanager_takes_the_profile(name):
    nmcli = find("nmcli") or pytest.skip("nmcli is not installed")
    fresh = ["connection.uuid", "0e0e0e0e-0e0e-4e0e-8e0e-0e0e0e0e0e0e"]
    profile = wifi.profile(wifi.Network(name, "-- oats --"), "WPA2")
    made = subprocess.run([nmcli, "--offline", "connection", "add", *profile, *fresh], capture_output=True, text=True)
    assert made.stderr == "" and "psk=-- oats --\n" in made.stdout and f"uuid={fresh[1]}" in made.stdout


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("host-code.txt", b"my horse", "my horse"),
        ("host-code.txt", "# Min kode, på én linje\r\n\r\n  my horse \r\n\r\n".encode("cp1252"), "my horse"),
        ("host-code.txt", "my horse\r\n".encode("utf-8-sig"), "my horse"),
        ("host-code.txt", "my horse\r\n".encode("utf-16"), "my horse"),
        ("host-code.txt", "\ufeffmy horse".encode("utf-16-be"), "my horse"),
        ("host-code.txt.txt", b"my horse", "my horse"),
        ("host-code.txt", b"# Write your code below.\n", CODE),
        ("host-code.txt", b"abc", None),
        ("host-code.txt", b"horse" * 41, None),
        ("host-code.txt", b"my horse\nyour horse", None),
        ("host-code.txt", "blå horse".encode(), None),
    ],
)
def test_the_owners_code_on_the_card(table, tmp_path, monkeypatch, name, data, code):
    monkeypatch.setattr(owner_code, "FILE", tmp_path / "host-code.txt")
    (tmp_path / name).write_bytes(data)
    assert runtime_for(table, appliance=True).code == (code or CODE)
    assert runtime_for(table).code == CODE
    complaint = owner_code.owner_code()[1]
    assert complaint is None if code else "4 to 200" in complaint.text() and "horse" not in complaint.text()
