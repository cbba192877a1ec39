"""Guests on the Wi-Fi, who do not have the host code and may not behave."""

import contextlib
import ctypes
import hashlib
import socket
import struct
import sys
import threading
import tracemalloc

import pytest
from werkzeug.exceptions import TooManyRequests

from companion.server import code_guesses, serving
from companion.server.app import create_app
from companion.server.code_guesses import FREE_GUESSES, SECONDS_A_GUESS, Guesses
from tests.support.daemon import CODE
from tests.support.waiting import PATIENCE, until

ROLL = {"id": "a", "type": "roll", "total": 7}
FOR_WATCHERS = {
    *("GET /", "GET /static/x", "GET /page/words/x", "GET /page/reports/x", "GET /page/watch.svg"),
    *("GET /api/state", "GET /api/events", "GET /api/health", "GET /api/files/x"),
    *("GET /api/games", "GET /api/games/1.json", "GET /api/games/1.csv", "POST /page/host", "POST /page/voice"),
}


def test_every_other_route_needs_the_code_and_no_open_one_shows_it(served):
    served.roll(7)
    routes = {
        f"{method} {rule.build(dict.fromkeys(rule.arguments, 1 if 'int:' in rule.rule else 'x'))[1]}"
        for rule in create_app(served.running.runtime, served.running.address, served.running.access)[
            0
        ].url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert routes > FOR_WATCHERS | {"POST /page/shut-down", "POST /page/settings", "POST /page/camera/look"}
    for route in routes - {"GET /api/events"}:
        method, path = route.split()
        response, answer = served.request(path, {} if method == "POST" else None)
        assert (response.status == 401) == (route not in FOR_WATCHERS), route
        assert CODE not in str(answer)
        policy = response.getheader("Content-Security-Policy")
        assert policy.startswith("default-src 'self';") and "unsafe" not in policy
    assert CODE not in str(served.as_host("/page/settings"))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "race.local"}, 200),
        ({"Host": "raspberrypi:8080"}, 200),
        ({"Host": "[::1]:8080"}, 200),
        ({"Host": "10.42.0.1", "Origin": "http://10.42.0.1"}, 200),
        ({"Host": "pi.fritz.test"}, 200),
        ({"Host": "rebound.invalid", "Origin": "http://rebound.invalid"}, 403),
        ({"Host": "10.42.0.1.rebound.invalid"}, 403),
        ({"Host": "race.local.rebound.invalid."}, 403),
        ({"Host": "[::1"}, 403),
        ({"Origin": "http://elsewhere.invalid"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_and_rebinding_names_are_refused_even_with_the_code(served, headers, status):
    served.running.runtime.file.change({"network": {"names": ["Pi.fritz.test"]}})
    assert served.request("/api/state", None, headers)[0].status == status
    assert served.request("/api/commands", ROLL, headers | {"Authorization": f"Bearer {CODE}"})[0].status == status


def test_guessing_is_slowed_at_every_door_and_the_host_still_gets_in(served, monkeypatch, clock):
    monkeypatch.setattr(served.running.access, "_guesses", Guesses(clock, clock.wait))
    cookie = {"Cookie": served.request(f"/?code={CODE}")[0].getheader("Set-Cookie").partition(";")[0]}
    doors = [
        lambda code: served.request("/api/commands", ROLL, {"Authorization": f"Bearer {code}"}),
        lambda code: served.request("/", None, {"Authorization": f"Bearer {code}"}),
        lambda code: served.request("/page/host", {"code": code}),
        lambda code: served.request(f"/?code={code}"),
    ]
    began = clock()
    statuses = [doors[number % 4](str(number))[0].status for number in range(30)]
    assert (429 in statuses[:FREE_GUESSES], set(statuses[FREE_GUESSES:])) == (False, {429})
    assert clock() - began == 20 * SECONDS_A_GUESS
    assert served.request("/api/commands", ROLL, cookie)[0].status == 200
    assert [door(CODE)[0].status for door in doors] == [200, 200, 200, 302]
    assert hashlib.sha256(CODE.encode()).hexdigest() not in cookie["Cookie"]


def test_many_guesses_at_once_hold_few_threads_and_delay_no_other_address(clock):
    waiting, go = threading.Semaphore(0), threading.Event()
    door = Guesses(clock, lambda seconds: (waiting.release(), go.wait()))

    def guess():
        with contextlib.suppress(TooManyRequests):
            door.judge("guest", False)

    for _ in range(FREE_GUESSES):
        guess()
    threads = [threading.Thread(target=guess) for _ in range(code_guesses._WAITING_EACH)]
    for thread in threads:
        thread.start()
        waiting.acquire()
    with pytest.raises(TooManyRequests):
        door.judge("guest", True)
    assert door.judge("host", True)
    go.set()


@pytest.mark.parametrize("chunked", [False, True])
def test_a_huge_body_is_refused_by_name_and_never_held(served, chunked):
    piece, connection = bytes(100_000), served.connect()
    length = {} if chunked else {"Content-Length": 300 * len(piece)}
    served.request("/api/commands", {})
    tracemalloc.start()
    connection.request(
        "POST", "/api/commands", (piece for _ in range(300)), {"Authorization": f"Bearer {CODE}", **length}
    )
    response = connection.getresponse()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (response.status, b"limit of 64,000 bytes" in response.read()) == (413, True)
    assert peak < 3_000_000


def test_huge_headers_are_refused(served):
    assert served.request("/api/state", None, {"Cookie": "x" * serving.MAX_HEADERS})[0].status == 431


def hung_up(link):
    with contextlib.suppress(ConnectionError):
        while link.recv(1_000_000):
            pass
    return True


def test_a_client_that_never_reads_is_dropped_and_delays_nobody(served, monkeypatch):
    monkeypatch.setattr(serving, "MAX_BACKLOG", 20_000)
    served.command("set", names={str(n): {"name": "x" * 40, "spoken": "x" * 40} for n in range(100)})
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1000)
    deaf.connect(("127.0.0.1", served.port))
    deaf.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    readers = served.running.table.snapshots._readers
    deaf.recv(1)
    before = len(readers)
    until(lambda: served.command("set", pace=2) and len(readers) < before)
    deaf.close()


@pytest.mark.skipif(sys.platform != "linux", reason="packet filters are Linux's")
def test_a_phone_that_vanishes_without_closing_is_let_go(served, monkeypatch):
    monkeypatch.setattr(serving, "_SILENT_PEER_MS", 100)
    with socket.create_connection(("127.0.0.1", served.port), PATIENCE) as phone:
        phone.sendall(b"GET /api/events?phone=p HTTP/1.1\r\nHost: localhost\r\n\r\n")
        phone.recv(1)
        readers = served.running.runtime.power.outage._readers
        assert len(readers) == 1
        # A filter that drops every packet unacknowledged, as a phone out of range does.
        drop_all, attach_filter = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0)), 26
        phone.setsockopt(socket.SOL_SOCKET, attach_filter, struct.pack("HP", 1, ctypes.addressof(drop_all)))
        served.roll(7)
        until(lambda: not readers)


def test_idle_connections_and_200_reloads_cannot_keep_the_host_out(served, monkeypatch):
    monkeypatch.setattr(serving, "MAX_CONNECTIONS", 20)
    watcher = served.stream()
    idle = [socket.create_connection(("127.0.0.1", served.port), PATIENCE) for _ in range(40)]
    served.roll(7)
    assert hung_up(idle[0])
    assert [watcher.next("state")["race"]["rolls"] for _ in range(2)] == [0, 1]
    monkeypatch.undo()
    for number in range(200):
        reloaded = served.stream(f"?phone={number}")
        assert reloaded.next("state")["race"]["rolls"] == 1
        reloaded.close()
    served.roll(8)
    assert served.totals == [7, 8]
