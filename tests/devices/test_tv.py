"""A TV on the Pi's HDMI, as the companion follows it. tools/check_tv.py runs the real kiosk."""

import pytest

from companion.devices.tv import OFF_MARK, SILENCE, TIME_TO_START
from companion.health import DeviceFault
from companion.system import hdmi as ports
from tests.support.runtime import runtime_for


@pytest.fixture
def pi(table, hdmi, programs):
    runtime = runtime_for(table, appliance=True)
    runtime.orders = lambda: [call.split()[-2] for call in programs.calls("systemctl")]
    return runtime


def test_a_tv_that_comes_later_is_given_the_broadcast_each_time(pi, hdmi):
    assert (pi.tv.look().condition, pi.orders()) == ("absent", [])
    hdmi.plug_in(1)
    assert [pi.tv.look().condition for _ in range(2)] == ["starting"] * 2
    pi.tv.hear()
    assert (pi.tv.look().detail.text(), pi.orders()) == ("The broadcast is on HDMI 1.", ["start"])
    hdmi.unplug(1)
    assert pi.tv.look().condition == "absent"
    hdmi.plug_in(0)
    pi.tv.look()
    assert pi.orders() == ["start", "start"]


def test_a_picture_that_stops_is_given_time_to_come_back_and_is_then_a_fault(pi, hdmi, clock):
    hdmi.plug_in()
    pi.tv.look()
    clock.wait(3600)
    pi.tv.hear()
    clock.wait(SILENCE)
    assert pi.tv.look().condition == "starting"
    clock.wait(TIME_TO_START)
    assert (health := pi.tv.look()).condition == "fault"
    assert "journalctl -u race-companion-tv" in health.advice


def test_turned_off_it_stays_off_over_a_restart_and_has_no_sound(pi, hdmi, table):
    hdmi.plug_in()
    pi.file.change({"tv": {"hdmi": False}})
    assert [pi.tv.look().condition for _ in range(2)] == ["off"] * 2
    assert (pi.orders(), pi.tv.ports(), (table.path.parent / OFF_MARK).exists()) == (["stop"], [], True)
    pi.file.change({"tv": {"hdmi": True}})
    pi.tv.look()
    assert (pi.orders(), pi.tv.ports(), (table.path.parent / OFF_MARK).exists()) == (["stop", "start"], [0], False)


def test_an_order_that_fails_is_given_again(pi, hdmi, programs):
    hdmi.plug_in()
    programs.script("systemctl", "echo Access denied; exit 1")
    with pytest.raises(DeviceFault, match="Access denied"):
        pi.tv.look()
    programs.script("systemctl")
    assert (pi.tv.look().condition, pi.orders()) == ("starting", ["start", "start"])


def test_a_desktop_keeps_its_screen_and_its_sound(pi, hdmi):
    hdmi.plug_in()
    ports.DESKTOP.touch()
    assert (pi.tv.look().condition, pi.orders(), pi.tv.ports()) == ("off", [], [])
