"""What the browser on the Pi's HDMI may know, and the first host's way in by the number that it shows."""

import pytest

from companion.controls import host_requests
from companion.server import signing_in
from companion.system import hdmi as system
from tests.support.daemon import CODE
from tests.support.hdmi import show_on_hdmi

ROLL = {"id": "a", "type": "roll", "total": 7}


@pytest.fixture
def room(served, hdmi, monkeypatch):
    show_on_hdmi(served, hdmi, monkeypatch)
    monkeypatch.setattr(host_requests, "GAP", 0)
    served.on_the_tv = lambda: served.request("/page/hdmi")[1]
    served.on_the_tv()

    def ask(ticket="", number=""):
        response, answer = served.request("/page/host-request", {"ticket": ticket, "number": number})
        return answer | {"cookie": (response.getheader("Set-Cookie") or "").partition(";")[0]}

    served.ask = ask
    return served


def test_the_kiosk_is_known_by_its_user_and_is_no_host(room, monkeypatch):
    assert room.on_the_tv()["needs_host"]
    assert CODE not in str(room.on_the_tv())
    assert [room.request(*asked)[0].status for asked in (("/api/commands", ROLL), ("/page/settings",))] == [401, 401]
    monkeypatch.setattr(system, "KIOSK", "nobody")
    assert [room.request(path)[0].status for path in ("/page/hdmi", "/page/hdmi/wifi.svg")] == [401, 401]


def test_the_first_host_types_the_number_and_after_that_the_tv_lets_nobody_in(room):
    assert room.on_the_tv()["number"] is None
    ada = room.ask()
    number = room.on_the_tv()["number"]
    bo = room.ask()
    assert number not in str(ada)
    assert room.ask(bo["ticket"], number)["cookie"] == ""
    cookie = {"Cookie": room.ask(ada["ticket"], number)["cookie"]}
    assert room.request("/api/commands", ROLL, cookie)[0].status == 200

    assert (room.ask(bo["ticket"])["stage"], room.on_the_tv()["number"]) == ("turn", None)
    unseen = room.running.runtime.controls.host_requests.number_to_show()
    assert room.ask(bo["ticket"], unseen).items() >= {"cookie": "", "tv": False}.items()
    room.request("/page/sign-out", {"role": "host"})
    assert not room.on_the_tv()["needs_host"]
    room.request("/page/sign-out", {"role": "host"}, cookie)
    assert room.ask(bo["ticket"], room.on_the_tv()["number"])["cookie"]


def test_the_tvs_own_browser_cannot_use_the_number_that_it_shows(room, monkeypatch):
    monkeypatch.setattr(signing_in, "_over_the_loopback", room.really_over_the_loopback)
    ticket = room.ask()["ticket"]
    assert room.ask(ticket, room.on_the_tv()["number"]).items() >= {"cookie": "", "tv": False}.items()


def test_with_the_tv_off_no_number_is_taken(room, hdmi):
    ticket, number = room.ask()["ticket"], room.on_the_tv()["number"]
    hdmi.unplug()
    assert room.ask(ticket, number)["cookie"] == ""
