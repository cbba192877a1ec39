"""The hotspot, against a stand-in nmcli. The real one checks the profile."""

import configparser
import subprocess

import pytest

from companion.display.picture import picture
from companion.display.screens import ways_in
from companion.system.hotspot import PATIENCE, PROFILE, Hotspot, Wifi, profile
from tests.support.display import scanned
from tests.support.runtime import runtime_for
from tests.support.waiting import until
from tools.install_test_tools import find

WIFI = Wifi("Race-AB23", "CDEFGH4567")
ALONE = "wifi:disconnected:\nethernet:unavailable:\nloopback:connected (externally):lo\nwifi-p2p:disconnected:"


def networks(programs, devices, failing=""):
    programs.script("nmcli", f'case "$*" in *device) echo "{devices}";; *"connection up"*) {failing};; esac')


def raised(programs):
    return sum("connection up" in call for call in programs.calls("nmcli"))


def look(hotspot):
    return hotspot.look(lambda: False)


def test_known_networks_get_their_time_and_then_the_hotspot_goes_up_once(programs, clock):
    networks(programs, ALONE)
    hotspot = Hotspot(WIFI, clock)
    look(hotspot)
    clock.wait(PATIENCE - 1)
    assert (look(hotspot).detail.text(), raised(programs)) == ("Looking for a known network.", 0)
    clock.wait(1)
    assert (look(hotspot).detail.text(), hotspot.up) == ("The hotspot Race-AB23 is up.", WIFI)
    networks(programs, f"wifi:connected:{PROFILE}")
    clock.wait(3600)
    assert WIFI.password not in look(hotspot).detail.text()
    assert (hotspot.up, raised(programs)) == (WIFI, 1)


@pytest.mark.parametrize("devices", ["wifi:connected:Home\\:5G", "wifi:disconnected:\nethernet:connected:Wired", ""])
def test_a_network_that_works_is_left_alone(programs, clock, devices):
    networks(programs, devices)
    hotspot = Hotspot(WIFI, clock)
    for _ in range(3):
        look(hotspot)
        clock.wait(PATIENCE)
    assert (hotspot.up, raised(programs)) == (None, 0)


@pytest.mark.parametrize(
    ("saved", "neighbour", "downs"), [("Home", "", 1), ("Home", "10.42.0.57", 0), (PROFILE, "", 0)]
)
def test_a_hotspot_that_nobody_joins_gives_a_slow_router_one_more_chance(
    programs, clock, tmp_path, monkeypatch, saved, neighbour, downs
):
    (tmp_path / "arp").write_text(f"IP address\n{neighbour}")
    monkeypatch.setattr("companion.system.hotspot.NEIGHBOURS", tmp_path / "arp")
    programs.script(
        "nmcli",
        f"""case "$*" in *"connection up"*) echo wifi:connected:{PROFILE} > "$0.state";;
        *"connection down"*) rm "$0.state";; *device) cat "$0.state" 2>/dev/null || echo wifi:disconnected:;;
        *connection) echo 802-11-wireless:{saved};; esac""",
    )
    hotspot = Hotspot(WIFI, clock)
    for _ in range(20):
        look(hotspot)
        clock.wait(PATIENCE)
    assert (hotspot.up, raised(programs)) == (WIFI, 1 + downs)


def test_a_radio_that_refuses_is_reported_and_tried_again(programs, clock):
    networks(programs, ALONE, failing="echo Error: No suitable device found >&2; exit 4")
    hotspot = Hotspot(WIFI, clock)
    for _ in range(4):
        health = look(hotspot)
        clock.wait(PATIENCE)
    assert (health.condition, health.detail.text()) == ("fault", "nmcli failed: Error: No suitable device found")
    assert (hotspot.up, raised(programs)) == (None, 2)


def test_networkmanager_takes_the_profile_as_wpa2_with_its_own_addresses():
    nmcli = find("nmcli") or pytest.skip("nmcli is not installed")
    made = subprocess.run(
        [nmcli, "--offline", "connection", "add", "save", "no", *profile(WIFI)], capture_output=True, text=True
    )
    assert made.stderr == ""
    keyfile = configparser.ConfigParser()
    keyfile.read_string(made.stdout)
    assert dict(keyfile["wifi"]) == {"band": "bg", "mode": "ap", "ssid": WIFI.name}
    security = [keyfile["wifi-security"][key] for key in ("key-mgmt", "proto", "pairwise", "psk")]
    assert security == ["wpa-psk", "rsn;", "ccmp;", WIFI.password]
    assert (keyfile["ipv4"]["method"], keyfile["connection"]["autoconnect"]) == ("shared", "false")


def test_the_display_has_a_code_to_join_by_that_outlasts_a_restart(live_table, programs):
    networks(programs, f"wifi:connected:{PROFILE}")
    with runtime_for(live_table, appliance=True).running() as runtime:
        until(lambda: runtime.surroundings().wifi)
        join, _, hint = ways_in(live_table.snapshot, runtime.surroundings())
    wifi = runtime_for(live_table, appliance=True).wifi
    assert scanned(picture(join)) == f"WIFI:T:WPA;S:{wifi.name};P:{wifi.password};;"
    assert "mobile data" in hint.text


@pytest.mark.parametrize(("settings", "appliance"), [("network.hotspot = false", True), ("", False)])
def test_switched_off_or_on_a_laptop_the_network_is_never_touched(live_table, programs, settings, appliance):
    with runtime_for(live_table, settings, appliance=appliance).running() as runtime:
        assert [health.condition for name, health in runtime.supervisor.health.value.items() if name == "hotspot"] == [
            "off"
        ] * appliance
    assert programs.calls("nmcli") == []
