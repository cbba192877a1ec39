"""A player's own phone."""

import hmac
from urllib.parse import urlencode, urlsplit

import pytest

from companion.table.table import fresh_id


def scan(served, query):
    cookie = served.request(f"/?{query}")[0].getheader("Set-Cookie").partition(";")[0]
    return lambda **command: (
        served.request("/api/commands", {"id": fresh_id(), **command}, {"Cookie": cookie})[0].status
    )


def code_for(served, name):
    return urlsplit(served.as_host(f"/page/seat?{urlencode({'name': name})}")[1]["link"]).query


@pytest.fixture
def as_ada(served):
    served.seat("Ada", "Bo", "Cy")
    served.place("Bo", 2, "win:7")
    return scan(served, code_for(served, "Ada"))


def test_it_moves_that_players_tokens_and_nothing_else(served, as_ada):
    assert as_ada(type="place", player="Ada", bet="win:8", value=5) == 200
    assert as_ada(type="lift", player="Ada", bet="win:8") == 200
    before = served.state
    for command in (
        {"type": "place", "player": "Bo", "bet": "win:8", "value": 5},
        {"type": "place", "player": "Ada", "bet": "win:8", "value": 99, "overrule": True},
        {"type": "place", "player": "Ada", "bet": "win:8", "value": 99, "extra": True},
        {"type": "hold", "player": "Ada", "card": "snake-eyes"},
        {"type": "done", "player": "Bo"},
        {"type": "lift", "player": "Bo", "bet": "win:7"},
        {"type": "adjust", "player": "Ada", "amount": 100},
        {"type": "edit-player", "player": "Ada", "name": "Bo2"},
        {"type": "roll", "total": 7},
        {"type": "set", "show_odds": True},
        {"type": "new-game", "game": "ready-set-bet"},
    ):
        assert as_ada(**command) == 403, command
    assert served.state == before


def test_only_the_host_hands_out_seats_and_one_goes_with_its_player(served, as_ada):
    assert served.request("/page/seat?name=Ada")[0].status == served.request("/page/seat.svg?name=Ada")[0].status == 401
    assert served.request("/?seat=guess")[0].getheader("Set-Cookie") is None
    served.command("remove-player", player="Ada")
    assert as_ada(type="place", player="Ada", bet="win:8", value=5) == 401


def test_it_plays_its_own_cards_and_leaves_what_the_host_allowed(served, as_ada):
    token = {"id": "t", "name": "One more", "kind": "token", "value": 7}
    side = {"id": "b", "name": "Hunch", "kind": "side-bet", "best": 1, "worst": 1, "gain": 6}
    served.command("vip-cards", cards=[token, side])
    plays = [
        {"type": "place", "player": "Ada", "bet": "win:8", "value": 7, "card": "t"},
        {"type": "side-bet", "player": "Ada", "card": "b", "horse": "4"},
    ]
    assert [as_ada(**play) for play in plays] == [409, 409]
    for card in "tb":
        served.command("hold", player="Ada", card=card)
    assert [as_ada(**play) for play in plays] == [200, 200]
    assert as_ada(type="done", player="Ada") == 200
    served.place("Ada", 9, "win:9", extra=True)
    assert as_ada(type="lift", player="Ada", bet="win:9") == 403


def test_after_the_game_only_the_host_places_and_that_is_marked(served, as_ada):
    served.place("Ada", 2, "win:8")
    for _ in range(4):
        served.roll(*[4] * 6)
        served.next()
    assert as_ada(type="place", player="Ada", bet="win:4", value=5) == 403
    assert as_ada(type="lift", player="Ada", bet="win:8", race=1) == 403
    served.place("Ada", 5, "win:4")
    assert [line["marked"] for line in served.state["sheet"]["accounts"][0]["lines"]] == [True]


def test_a_phone_follows_its_player_through_new_names_and_into_the_next_game(served, as_ada):
    first_code = code_for(served, "Ada")
    served.command("edit-player", player="Ada", name="Ada B")
    served.command("join", name="Ada")
    newcomer = scan(served, code_for(served, served.state["players"][-1]["passes"][0]))
    phones = [as_ada, scan(served, first_code), scan(served, code_for(served, "Ada B"))]
    served.command("edit-player", player="Ada B", name="Adele")
    served.command("new-game", game="ready-set-bet", players=served.state["staying"])
    for phone in phones:
        assert [phone(type="done", player=name) for name in ("Adele", "Ada")] == [200, 403]
    assert [newcomer(type="done", player=name) for name in ("Adele", "Ada")] == [403, 200]


def test_a_pass_from_the_first_release_holds(served, tmp_path):
    served.seat("Ada")
    key = (tmp_path / "data" / "seat-key").read_text().strip() + served.code
    old_pass = hmac.new(key.encode(), b"Ada", "sha256").hexdigest()[:24]
    assert scan(served, f"seat={old_pass}")(type="done", player="Ada") == 200
