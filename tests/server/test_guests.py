"""Guests on the Wi-Fi, who do not have the host code and may not behave."""

import contextlib
import hashlib
import html
import json
import re
import threading
import tracemalloc

import pytest
from werkzeug.exceptions import TooManyRequests

from companion.server import code_guesses, exchange
from companion.server.code_guesses import FREE_GUESSES, SECONDS_A_GUESS, Guesses
from tests.support.daemon import CODE

ROLL = {"id": "a", "type": "roll", "total": 7}
FOR_WATCHERS = {
    *("GET /", "GET /static/x", "GET /page/words/x", "GET /page/reports/x", "GET /page/watch.svg", "GET /page/saved/x"),
    *("GET /api/state", "GET /api/events", "GET /api/health", "GET /api/files/x", "GET /page/edition"),
    *(
        "GET /api/games",
        "GET /api/games/1.json",
        "GET /api/games/1.csv",
        "POST /page/host",
        "POST /page/host-request",
        "POST /page/voice",
    ),
    *("GET /join", "POST /page/join", "POST /page/stop-waiting", "POST /page/sign-out", "GET /page/watch"),
    *("GET /camera", "GET /page/stand", "GET /page/styles/x"),
    *(f"GET /page/sounds/{kind}/x" for kind in ("effects", "clips", "samples")),
}


def argument_for(rule):
    return 1 if "int:" in rule else rule.partition("any(")[2].partition(",")[0] or "x"


def test_every_other_route_needs_the_code_and_no_open_one_shows_it(served):
    served.roll(7)
    routes = {
        f"{method} {rule.build(dict.fromkeys(rule.arguments, argument_for(rule.rule)))[1]}"
        for rule in served.running.app.url_map.iter_rules()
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
    assert served.request("/api/state", None, headers | {"Accept": "text/html"})[0].status == status
    assert served.request("/api/commands", ROLL, headers | {"Authorization": f"Bearer {CODE}"})[0].status == status


@pytest.mark.parametrize("path", ["/", "/card", f"/?code={CODE}&tv=1", '/?x="><b>', "//elsewhere.invalid/"])
def test_a_person_who_comes_by_an_unknown_name_is_shown_the_address(served, path):
    served.command("set", language="da")
    browser = {"Host": "race.fritz.box", "Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
    response, page = served.request(path, None, browser)
    assert (response.status, response.getheader("Set-Cookie")) == (403, None)
    assert "Brug dens adresse" in page.decode() and b"<b>" not in page
    [link] = re.findall('href="(.*)"', page.decode())
    assert html.unescape(link) == f"http://127.0.0.1:{served.port}/{path.lstrip('/')}"
    assert "network.names" in served.request("/api/state", None, browser | {"Accept": "*/*"})[1]["error"]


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


def test_a_short_body_may_come_in_chunks(served):
    connection, command = served.connect(), json.dumps(ROLL).encode()
    connection.request("POST", "/api/commands", iter([command[:9], command[9:]]), {"Authorization": f"Bearer {CODE}"})
    assert (connection.getresponse().status, served.totals) == (200, [7])


def test_huge_headers_are_refused(served):
    assert served.request("/api/state", None, {"Cookie": "x" * exchange.MAX_HEADERS})[0].status in (400, 431)


def test_a_guesser_cannot_pass_for_other_addresses(served, monkeypatch, clock):
    monkeypatch.setattr(served.running.access, "_guesses", Guesses(clock, clock.wait))
    for number in range(FREE_GUESSES + 1):
        response, _ = served.request("/page/host", {"code": "wrong"}, {"X-Forwarded-For": f"10.0.0.{number}"})
    assert response.status == 429


def test_a_stream_has_the_same_guards_as_any_route(served):
    assert served.request("/api/events", None, {"Origin": "http://elsewhere.invalid"})[0].status == 403
    assert served.request(f"/api/events?phone={'x' * 65}")[0].status == 400
    connection = served.connect()
    for method in ("HEAD", "GET"):
        connection.request(method, "/api/events")
        response = connection.getresponse()
        assert response.getheader("Content-Security-Policy")
        assert response.read(12) == (b"event: state" if method == "GET" else b"")
