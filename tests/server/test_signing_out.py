"""Signing out ends that browser's cookie, and every copy of it."""

import errno
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from companion.daemon import companion
from companion.server import sign_ins
from companion.settings_file import SettingsFile
from tests.support.daemon import CODE, Client, settings_text


class Browser:
    """Cookies are named by the port, which changes at each start here."""

    def __init__(self, role):
        self.role, self.cookie = role, ""

    def ask(self, server, path, body=None):
        name = "host" if self.role == "host" else "seat"
        return server.request(path, body, {"Cookie": f"{name}-{server.port}={self.cookie}"})

    def sign_in(self, server, player="Ada"):
        link = f"?code={CODE}" if self.role == "host" else server.as_host(f"/page/seat?name={player}")[1]["link"]
        response, _ = self.ask(server, f"/?{urlsplit(link).query}")
        self.cookie = response.getheader("Set-Cookie").partition(";")[0].partition("=")[2]
        return self

    def copy(self):
        copy = Browser(self.role)
        copy.cookie = self.cookie
        return copy

    def sign_out(self, server):
        return self.ask(server, "/page/sign-out", {"role": self.role})[0].status

    def is_in(self, server):
        return self.ask(server, "/api/commands", {})[0].status != 401


@pytest.fixture
def start(tmp_path):
    @contextmanager
    def started(code=CODE):
        (tmp_path / "settings.toml").write_text(settings_text(code=code))
        with companion(SettingsFile(tmp_path / "settings.toml"), tmp_path / "data", "127.0.0.1", 0) as running:
            server = Client(running.address.port)
            if not server.state["players"]:
                server.seat("Ada", "Bo")
            yield server

    return started


def fail(*arguments, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("role", ["host", "player"])
def test_a_copy_ends_with_its_cookie_for_good_and_other_phones_stay(start, role, tmp_path):
    with start() as server:
        phone, other = Browser(role).sign_in(server), Browser(role).sign_in(server)
        copy = phone.copy()
        assert phone.sign_in(server).is_in(server) and copy.is_in(server)  # the link is opened a second time
        assert phone.sign_out(server) == 200
        assert [one.is_in(server) for one in (copy, other)] == [False, True]
        phone.sign_in(server)
    with start() as server:
        assert [one.is_in(server) for one in (copy, other, phone)] == [False, True, True]
    assert phone.cookie not in (tmp_path / "data" / "signed-in").read_text()
    with start(code="another-code") as server:
        assert not phone.is_in(server)


def test_a_players_cookie_is_no_link_and_no_hosts_cookie_and_ends_when_the_phone_changes_player(served):
    served.seat("Ada", "Bo")
    phone = Browser("player").sign_in(served)
    copy, as_host = phone.copy(), phone.copy()
    as_host.role = "host"
    assert not as_host.is_in(served)
    assert served.request(f"/?seat={copy.cookie}")[0].getheader("Set-Cookie") is None
    assert phone.sign_in(served, "Bo").is_in(served) and not copy.is_in(served)


def test_a_player_who_signs_in_over_and_over_pushes_out_only_their_own(served, monkeypatch):
    monkeypatch.setattr(sign_ins, "MOST_EACH", 2)
    served.seat("Ada", "Bo")
    phones = [Browser("host").sign_in(served), Browser("player").sign_in(served, "Bo")]
    phones += [Browser("player").sign_in(served) for _ in range(3)]
    assert [phone.is_in(served) for phone in phones] == [True, True, False, True, True]


def test_a_full_disk_lets_the_host_in_and_brings_back_nobody_who_signed_out(start, monkeypatch):
    with start() as server:
        phone = Browser("host").sign_in(server)
        monkeypatch.setattr(sign_ins, "write_durably", fail)
        assert Browser("host").sign_in(server).is_in(server)
        assert phone.sign_out(server) == 200
    with start() as server:
        assert not phone.is_in(server)


def test_a_sign_out_that_cannot_be_stored_holds_for_now_and_says_so(served, monkeypatch):
    phone = Browser("host").sign_in(served)
    with monkeypatch.context() as read_only:
        read_only.setattr(sign_ins, "write_durably", fail)
        read_only.setattr(Path, "unlink", fail)
        assert (phone.sign_out(served), phone.is_in(served)) == (503, False)


def test_a_phone_is_handed_to_another_player_though_the_disk_is_read_only(tmp_path, monkeypatch):
    signed_in = sign_ins.SignIns(tmp_path / "signed-in", "key")
    ada = signed_in.begin("Ada", "")
    with monkeypatch.context() as read_only:
        read_only.setattr(sign_ins, "write_durably", fail)
        read_only.setattr(Path, "unlink", fail)
        bo = signed_in.begin("Bo", ada)
    assert (signed_in.holder(ada), signed_in.holder(bo)) == ("", "Bo")


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"\xff": ""}'])
def test_a_damaged_list_signs_everybody_out_and_takes_new_phones(tmp_path, damage):
    cookie = sign_ins.SignIns(path := tmp_path / "signed-in", "key").begin("host", "")
    path.write_bytes(damage)
    assert not (again := sign_ins.SignIns(path, "key")).holder(cookie)
    assert again.holder(again.begin("host", cookie)) == "host"
