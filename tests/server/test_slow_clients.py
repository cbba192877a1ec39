"""Clients that are idle, slow or gone. None may keep the host out, grow memory or fill the log."""

import contextlib
import ctypes
import logging
import select
import socket
import struct
import sys

import pytest

from companion.server import connections, exchange
from tests.support.daemon import CODE
from tests.support.waiting import PATIENCE, until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's packet filters or its loopback addresses")
DOWNLOAD = "/page/sounds/effects/crowd"


@pytest.fixture(autouse=True)
def quiet(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.WARNING] == []


@pytest.fixture
def guest(served):
    """Connects, sends these bytes and reads nothing. Its small packets keep the system from buffering much."""
    with contextlib.ExitStack() as links:

        def connect(data=b"", address="127.0.0.1"):
            link = links.enter_context(socket.socket())
            link.settimeout(PATIENCE)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1000)
            link.bind((address, 0))
            link.connect(("127.0.0.1", served.port))
            link.sendall(data)
            return link

        yield connect


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def post(path, length, more=""):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n{more}\r\n".encode()


def until_hung_up(link):
    """All that it is sent."""
    data = bytearray()
    with contextlib.suppress(ConnectionError):
        while part := link.recv(1_000_000):
            data += part
    return data


def listening(served):
    return set(served.running.runtime.caller.phones._streams)


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        get("/")[:-5],
        post("/page/host", 100) + b"{",
        post("/page/host", 900_000) + bytes(100_000),
        post("/page/backup", 900_000) + bytes(100_000),
    ],
    ids=["nothing", "half of the headers", "part of a body", "part of a huge body", "part of a guest's restore"],
)
def test_guests_who_stop_halfway_make_way_and_cannot_keep_the_host_out(served, guest, monkeypatch, sent):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 20)
    watcher = served.stream()
    stalled = [guest(sent) for _ in range(40)]
    served.roll(7)
    assert served.request("/")[0].status == 200
    assert [watcher.next("state")["race"]["rolls"] for _ in range(2)] == [0, 1]
    until(lambda: len(select.select(stalled, [], [], 0)[0]) > 20)


def test_a_command_that_is_cut_off_is_not_taken(served, guest):
    command = b'{"id": "a", "type": "roll", "total": 7}'
    link = guest(post("/api/commands", len(command) + 1, f"Authorization: Bearer {CODE}\r\n") + command)
    link.shutdown(socket.SHUT_WR)
    assert (until_hung_up(link), served.totals) == (b"", [])


def test_a_restore_that_stops_halfway_is_given_up_and_frees_the_next(served, guest, monkeypatch):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 0.3)
    endless_name = b"\x1f\x8b\x08\x08" + b"x" * 100_000
    until_hung_up(guest(post("/page/backup", 900_000, f"Authorization: Bearer {CODE}\r\n") + endless_name))
    monkeypatch.undo()
    assert served.as_host("/page/backup", served.as_host("/page/backup")[1])[0] == 200


def test_headers_that_never_end_are_refused(guest):
    assert until_hung_up(guest(get("/")[:-2] + b"x" * exchange.MAX_HEADERS)).startswith(b"HTTP/1.1 400")


def test_a_guest_cannot_ask_ahead_without_end(guest):
    link = guest()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1_000_000)
    request = get("/page/edition")[:-2] + b"Cookie: " + b"x" * 10_000 + b"\r\n\r\n"
    with contextlib.suppress(ConnectionError):
        link.sendall(request * 200)
    assert until_hung_up(link).count(b"HTTP/1.1 200") <= 11


def test_downloads_that_are_never_read_hold_no_thread_and_only_so_many_are_kept(served, guest, monkeypatch):
    monkeypatch.setattr(connections, "MAX_BEHIND", 10)
    whole, deaf = served.request(DOWNLOAD)[1], []
    for _ in range(15):
        deaf.append(guest(get(DOWNLOAD)[:-2] + b"Connection: close\r\n\r\n"))
        deaf[-1].recv(1)
    served.roll(7)
    assert served.request("/")[0].status == 200
    kept = [until_hung_up(link).endswith(whole) for link in deaf]
    assert (kept[0], sum(kept), kept[-1]) == (False, 10, True), "neighbours may fall behind in either order"


def test_a_download_that_stands_still_is_given_up_on_any_system(served, guest, monkeypatch):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 0.05)
    monkeypatch.delattr(socket, "TCP_USER_TIMEOUT", raising=False)
    deaf = guest(get(DOWNLOAD))
    deaf.recv(1)
    until(lambda: was_reset(deaf))


def was_reset(link):
    try:
        return not link.send(b"\n")
    except ConnectionError:
        return True


@on_linux
@pytest.mark.parametrize("limit", ["MAX_BEHIND", "MAX_CONNECTIONS"])
def test_a_greedy_guest_cannot_cut_off_the_download_of_another(served, guest, monkeypatch, limit):
    whole = served.request(DOWNLOAD)[1]
    monkeypatch.setattr(connections, limit, 3)
    host = guest(get(DOWNLOAD)[:-2] + b"Connection: close\r\n\r\n")
    host.recv(1)
    for _ in range(6):
        guest(get(DOWNLOAD), "127.0.0.2").recv(1)
    assert until_hung_up(host).endswith(whole)


def test_a_stream_that_is_never_read_is_dropped_and_delays_nobody(served, guest, monkeypatch):
    monkeypatch.setattr(connections, "MAX_BACKLOG", 20_000)
    monkeypatch.setattr(connections, "SILENT_SECONDS", 10 * PATIENCE)  # or that would drop it too
    served.command("set", names={str(n): {"name": "x" * 40, "spoken": "x" * 40} for n in range(100)})
    guest(get("/api/events?phone=deaf"))
    until(lambda: listening(served))
    until(lambda: served.command("set", pace=2) and not listening(served))


def test_a_stream_that_is_read_is_kept_however_much_it_is_sent(served, monkeypatch):
    monkeypatch.setattr(connections, "MAX_BACKLOG", 100)
    watcher = served.stream()
    for rolls in range(5):
        assert watcher.next("state")["race"]["rolls"] == rolls
        served.roll(7)


@on_linux
def test_a_phone_that_vanishes_without_closing_is_let_go(served, monkeypatch):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 0.1)
    phone = socket.create_connection(("127.0.0.1", served.port), PATIENCE)
    phone.sendall(get("/api/events?phone=p"))
    until(lambda: listening(served))
    # A filter that drops every packet unacknowledged, as a phone out of range does.
    drop_all, attach_filter = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0)), 26
    phone.setsockopt(socket.SOL_SOCKET, attach_filter, struct.pack("HP", 1, ctypes.addressof(drop_all)))
    served.roll(7)
    until(lambda: not listening(served))
    phone.close()


def test_200_reloads_leave_no_stream_behind(served):
    served.roll(7)
    for number in range(200):
        reloaded = served.stream(f"?phone={number}")
        assert reloaded.next("state")["race"]["rolls"] == 1
        reloaded.close()
    until(lambda: not listening(served))


def test_the_connection_that_makes_way_is_the_longest_idle_and_not_the_oldest(served, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 2)
    oldest, idlest = served.connect(), served.connect()
    for connection in (oldest, idlest, oldest, oldest):
        connection.request("GET", "/api/state")
        connection.getresponse().read()
    served.connect().connect()
    assert until_hung_up(idlest.sock) == b""
    oldest.request("GET", "/api/state")
    assert oldest.getresponse().status == 200


def test_guests_who_hang_up_before_they_are_let_in_leave_no_trace(served):
    for sent in (b"", get("/api/events?phone=p")) * 50:
        with socket.create_connection(("127.0.0.1", served.port), PATIENCE) as link:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # closes with a reset
            link.sendall(sent)
    served.roll(7)
    until(lambda: not listening(served))
