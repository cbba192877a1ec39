import time
from contextlib import closing

from companion.feed import Inbox
from companion.health import DeviceAbsent, working
from companion.runtime import supervisor
from companion.runtime.supervisor import Supervisor
from tests.support.waiting import until


class Flaky:
    def __init__(self, *troubles):
        self.troubles = list(troubles)

    def run(self, stop, report):
        if self.troubles:
            raise self.troubles.pop(0)
        report(working())
        stop.wait()


def test_a_device_is_retried_through_any_failure_and_each_is_reported(monkeypatch):
    monkeypatch.setattr(supervisor, "RETRY_SECONDS", 0)
    devices, inbox = Supervisor(), Inbox()
    with devices.health.deliver_to(inbox), closing(devices):
        devices.set("fan", None)
        devices.set("lamp", Flaky(DeviceAbsent("unplugged"), KeyError("bug")))
        until(lambda: devices.health.value["lamp"].condition == "ok")
    assert [
        (health["lamp"].condition, health["lamp"].detail.text()) for health in inbox.take(0) if "lamp" in health
    ] == [
        ("starting", ""),
        ("absent", "unplugged"),
        ("fault", "KeyError: 'bug'"),
        ("ok", ""),
    ]
    assert devices.health.value["fan"].condition == "off"


def test_a_device_has_let_go_before_its_successor_starts_and_has_no_last_word():
    events = []

    class Port:
        def run(self, stop, report):
            events.append("open")
            report(working(f"port {len(events)}"))
            stop.wait()
            time.sleep(0.05)
            events.append("close")
            raise DeviceAbsent("gone")

    with closing(Supervisor()) as devices:
        devices.set("box", Port())
        until(lambda: events)
        devices.set("box", Port())
        until(lambda: devices.health.value["box"] == working("port 3"))
        devices.set("box", None)
    assert (events, devices.health.value["box"].condition) == (["open", "close"] * 2, "off")
