"""Guests on the Wi-Fi, who do not have the host code and may not behave."""

import contextlib
import ctypes
import hashlib
import select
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
    *("GET /", "GET /static/x", "GET /page/words/x", "GET /page/reports/x", "GET /page/watch.svg", "GET /page/saved/x"),
    *("GET /api/state", "GET /api/events", "GET /api/health", "GET /api/files/x"),
    *(
        "GET /api/games",
        "GET /api/games/1.json",
        "GET /api/games/1.csv",
        "POST /page/host",
        "POST /page/host-number",
        "POST /page/voice",
    ),
    *("GET /page/player", "POST /page/sign-out", "GET /page/watch"),
    *(f"GET /page/sounds/{kind}/x" for kind in ("effects", "clips", "samples")),
}


def argument_for(rule):
    return 1 if "int:" in rule else rule.partition("any(")[2].partition(",")[0] or "x"


def test_every_other_route_needs_the_code_and_no_open_one_shows_it(served):
    served.roll(7)
    routes = {
        f"{method} {rule.build(dict.fromkeys(rule.arguments, argument_for(rule.rule)))[1]}"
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


def test_huge_bodies_share_one_allowance_of_disk_and_leave_the_host_alone(served, monkeypatch):
    monkeypatch.setattr(serving, "MAX_SPOOLED", 1_000_000)
    senders = [socket.create_connection(("127.0.0.1", served.port), PATIENCE) for _ in range(2)]
    for sender in senders:
        with contextlib.suppress(ConnectionError):
            sender.sendall(b"POST /api/files HTTP/1.1\r\nContent-Length: 900000\r\n\r\n" + bytes(800_000))
    dropped = select.select(senders, [], [], PATIENCE)[0]
    assert dropped and hung_up(dropped[0])
    monkeypatch.setattr(serving, "MAX_SPOOLED", 0)
    served.roll(7)


def test_a_body_that_was_answered_or_given_up_frees_its_allowance(served, monkeypatch):
    monkeypatch.setattr(serving, "MAX_SPOOLED", 1_000_000)
    connection = served.connect()
    connection.connect()
    with socket.create_connection(("127.0.0.1", served.port), PATIENCE) as quitter:
        quitter.sendall(b"POST /api/files HTTP/1.1\r\nContent-Length: 900000\r\n\r\n" + bytes(800_000))
        quitter.shutdown(socket.SHUT_WR)
        assert hung_up(quitter)
    for _ in range(3):
        connection.request("POST", "/api/commands", bytes(800_000), {"Authorization": f"Bearer {CODE}"})
        assert b"limit of 64,000 bytes" in connection.getresponse().read()


def test_huge_headers_are_refused(served):
    assert served.request("/api/state", None, {"Cookie": "x" * serving.MAX_HEADERS})[0].status == 431


def hung_up(link):
    with contextlib.suppress(ConnectionError):
        while link.recv(1_000_000):
            pass
    return True


def test_a_client_that_never_reads_is_dropped_and_delays_nobody(served, monkeypatch):
    monkeypatch.setattr(serving, "MAX_BACKLOG", 20_000)
    monkeypatch.setattr(serving, "SILENT_PEER_MS", 0)  # or Linux would drop it too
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


def test_a_client_that_reads_is_kept_however_much_it_is_sent(served, monkeypatch):
    monkeypatch.setattr(serving, "MAX_BACKLOG", 100)
    watcher = served.stream()
    for rolls in range(5):
        assert watcher.next("state")["race"]["rolls"] == rolls
        served.roll(7)


@pytest.mark.skipif(sys.platform != "linux", reason="packet filters are Linux's")
def test_a_phone_that_vanishes_without_closing_is_let_go(served, monkeypatch):
    monkeypatch.setattr(serving, "SILENT_PEER_MS", 100)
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


def test_the_connection_that_makes_way_is_the_longest_idle_and_not_the_oldest(served, monkeypatch):
    monkeypatch.setattr(serving, "MAX_CONNECTIONS", 2)
    oldest, idlest = served.connect(), served.connect()
    for connection in (oldest, idlest, oldest, oldest):
        connection.request("GET", "/api/state")
        connection.getresponse().read()
    served.roll(7)
    assert hung_up(idlest.sock)
    oldest.request("GET", "/api/state")
    assert oldest.getresponse().status == 200
