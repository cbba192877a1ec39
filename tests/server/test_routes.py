import pytest

from companion.server.events import MAX_STREAMS
from tests.support.daemon import CODE
from tests.support.races import CLOSING_ROLL, TIED_RACE

ROLL = {"id": "a", "type": "roll", "total": 7}


def test_a_command_answers_with_the_snapshot_and_a_retry_counts_once(served):
    first, again = served.post(ROLL), served.post(ROLL)
    assert first == again == (200, served.state)
    assert (served.race["status"], served.race["rolls"], served.space(7)) == ("running", 1, 1)


@pytest.mark.parametrize(
    "headers",
    [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer æ"}, {"Authorization": "Bearer "}],
)
def test_without_the_code_one_may_only_watch(served, headers):
    response, answer = served.request("/api/commands", ROLL, headers)
    assert (response.status, answer["error"]) == (401, "This needs the host code.")
    assert served.totals == []
    assert CODE not in str([served.request(path)[1] for path in ("/", "/api/state", "/api/health")])


def test_the_hosts_link_leaves_a_cookie_that_other_sites_cannot_use(served):
    assert served.request("/?code=wrong")[0].getheader("Set-Cookie") is None
    response, _ = served.request(f"/?code={CODE}")
    assert response.getheader("Location") == "/"
    cookie = {"Cookie": response.getheader("Set-Cookie").partition(";")[0]}
    assert served.request("/api/commands", ROLL, cookie | {"Origin": "http://elsewhere.invalid"})[0].status == 403
    assert served.totals == []
    assert served.request("/api/commands", ROLL, cookie)[0].status == 200


def test_bad_commands_name_their_cause_and_change_nothing(served):
    served.roll(7)
    before = served.state
    for body, status, cause in [
        (b"{", 400, "not valid JSON"),
        (b'"\xff"', 400, "not valid JSON"),
        (b"[" * 50_000, 400, "not valid JSON"),
        (b'{"id": "\\ud800", "type": "undo"}', 400, "not valid JSON"),
        (b" " * 64_001, 413, "limit of 64,000 bytes"),
        ([], 400, "A command is a JSON object"),
        ({"type": "undo"}, 400, "id: Enter text of 1 to 200"),
        ({"id": "x" * 201, "type": "undo"}, 400, "1 to 200 characters"),
        ({"id": "x"}, 400, "type: Choose one of these: new-game"),
        ({"id": "x", "type": "rol"}, 400, "Did you mean 'roll'"),
        ({"id": "x", "type": ["roll"]}, 400, "type: Choose one of these"),
        ({"id": "x", "type": "echo"}, 400, "type: Choose one of these"),
        ({"id": "x", "type": "roll"}, 400, "total: This is missing. Enter a whole number from 2 to 12."),
        ({"id": "x", "type": "roll", "total": 13}, 400, "total: Enter a whole number from 2 to 12."),
        ({"id": "x", "type": "roll", "total": 10**30}, 400, "total"),
        ({"id": "x", "type": "roll", "total": "7"}, 400, "total: Enter a whole number from 2 to 12."),
        ({"id": "x", "type": "roll", "total": True}, 400, "total: Enter a whole number from 2 to 12."),
        ({"id": "x", "type": "roll", "totl": 7}, 400, "Nothing here is called 'totl'. Did you mean 'total'?"),
        ({"id": "x", "type": "roll", "{total}": 7}, 400, "is called '{total}'"),
        ({"id": "x", "type": "correct", "roll": 0, "total": 7}, 400, "roll: Enter a whole number from 1 to 500."),
        ({"id": "x", "type": "correct", "roll": 2, "total": 7}, 409, "no roll 2"),
        ({"id": "x", "type": "set", "a` - at `$.marked_die.colour[9]": 1}, 400, "Nothing here is called"),
        ({"id": "x", "type": "next"}, 409, "still running"),
        ({"id": "x", "type": "new-game", "game": "ludo"}, 400, "game: Choose one of these: ready-set-bet, v65."),
        ({"id": "x", "type": "set", "language": "../x"}, 400, "language: Choose one of these: en, da"),
        ({"id": "x", "type": "set", "names": {"7": {"name": " "}}}, 400, "cannot be empty"),
        (
            {"id": "x", "type": "set", "names": {"7": {"name": "x" * 41}}},
            400,
            "names.7.name: Enter text of at most 40 characters.",
        ),
        ({"id": "x", "type": "set", "tray": {"left": 0.5, "right": 0.5}}, 400, "at least a tenth"),
    ]:
        answer = served.post(body)
        assert answer[0] == status and cause in answer[1]["error"], answer
    assert served.state == before


def test_thirty_open_streams_each_get_every_state_and_block_nothing(served):
    streams = [served.stream() for _ in range(30)]
    served.roll(4, 4, 7)
    for stream in streams:
        assert [stream.next("state")["race"]["rolls"] for _ in range(4)] == [0, 1, 2, 3]
    assert served.request("/")[0].status == 200
    assert streams[0].next("heartbeat") == {}


def test_streams_that_are_never_closed_cannot_use_up_the_server(served):
    streams = [served.stream() for _ in range(MAX_STREAMS + 20)]
    served.roll(7)
    assert streams[0].next("state")["race"]["rolls"] == 0
    assert streams[0].next("state") is None
    assert [streams[-1].next("state")["race"]["rolls"] for _ in range(2)] == [0, 1]


def test_odds_are_withheld_while_bets_are_open_unless_the_table_wants_them(served):
    def report(name):
        return served.request(f"/page/reports/{name}")[1][name]

    served.roll(*TIED_RACE[: CLOSING_ROLL - 1])
    assert report("odds") is report("chances") is None
    served.command("set", show_odds=True)
    assert len(report("odds")) == 64
    served.command("set", show_odds=False)
    served.roll(7)
    assert len(report("odds")) == 64
    served.roll(*TIED_RACE[CLOSING_ROLL:])
    swing = report("chances")["7"]
    assert (len(swing), swing[0], swing[-1]) == (len(TIED_RACE) + 1, 0.2223, 1)


def test_a_rerun_reaches_the_pages_that_are_open_and_those_that_open_meanwhile(served):
    served.roll(*TIED_RACE)
    early = served.stream("?phone=early")
    assert early.next("state")["race"]["status"] == "finished"
    assert early.next("rerun") is None
    assert served.as_host("/page/rerun", {"game": 1, "race": 1})[0] == 200
    assert early.next("rerun")["race"]["number"] == served.stream("?phone=late").next("rerun")["race"]["number"] == 1
