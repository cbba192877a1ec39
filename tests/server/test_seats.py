"""A player's own phone."""

import pytest

from tests.support.joining import Guest


@pytest.fixture
def as_ada(served):
    ada = Guest(served).join("Ada", "pink")
    served.seat("Bo", "Cy")
    served.place("Bo", 2, "win:7")
    return lambda type, **fields: ada.post(type, **fields)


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
