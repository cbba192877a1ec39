"""V65 on the TV: each step has its screen, and all of it fits."""

import pytest
from playwright.sync_api import expect

from companion.languages import languages, translations
from tests.support.tv import go_round, open_tv, where
from tests.support.v65 import BOX, NAMES

PLAYERS = ["W" * 40, *(f"{number} Małgorzata Åkerström-Brzęczyszczykiewicz"[:40] for number in range(5))]
LONG_BOX = BOX | {
    "horses": [
        card
        | {"name": f"{card['number']} Møllegårdens Wspaniała Błyskawica av Norr"[:40], "lowest": "5-", "highest": "5+"}
        for card in BOX["horses"]
    ],
    "races": [race | {"prizes": [1_000_000, 2000, 500, 400, 300, 200]} for race in BOX["races"]],
}


@pytest.fixture
def look(served, phone):
    """Goes round the step's screens in each language, and gives their text in English."""
    tv = open_tv(phone, served, (1280, 720))

    def look(sign, *screens, codes=None):
        tv.locator(sign).first.wait_for()
        # A change of language builds the page anew, so each look begins in the one that the last ended in.
        for language in sorted(codes or languages(), key=lambda code: code != served.state["preferences"]["language"]):
            served.command("set", language=language)
            expect(tv.locator("h1")).to_contain_text(translations(language).gettext("Race {number}").split()[0])
            expect(tv.locator("html")).to_have_attribute("lang", language)
            pages = go_round(tv)
            assert {name: page["misfits"] for name, page in pages.items() if page["misfits"]} == {}, language
            assert {name.split()[0] for name in pages} - {"course", "finish", "awards"} == set(screens)
            if language == "en":
                english = {
                    one: "".join(page["text"] for name, page in pages.items() if name.startswith(one))
                    for one in screens
                }
        return english

    look.tv = tv
    return look


def go_on_to(table, step, number=None):
    while (table.state["step"], table.race["number"]) != (step, number or table.race["number"]):
        if table.state["step"] == "auction":
            while buyer := next((one for one in table.state["bank"]["auction"]["bidders"] if one["may_buy"]), None):
                if not (offered := table.state["bank"]["offered"]):
                    break
                table.command("buy", number=offered[0]["number"], player=buyer["name"], price=2000, overrule=True)
        if table.state["step"] == "race":
            table.command("home", horse=table.race["turn"])
        else:
            table.command("next", overrule=True)


def test_every_step_of_six_players_with_long_names_fits_in_every_language(served, look):
    served.command("new-game", game="v65", players=PLAYERS, box=LONG_BOX, rules={"place_bets": True})
    assert "Bids open at" in look(".greeting .sulky", "welcome", "auction")["auction"]
    served.command("bid", number=served.state["bank"]["auction"]["lot"]["number"], player=PLAYERS[1], price=12_500)
    assert f"{PLAYERS[1]} bids 12,500" in look(".bid:not(.opening)", "auction")["auction"]

    go_on_to(served, "training")
    served.command("starter", player=PLAYERS[1])
    served.command("train", number=3, money=-1500, steps=1)
    assert "-1,500" in look(".stable .owes", "training")["training"]

    served.next()
    card = look(".card", "race-card", "welcome")["race-card"]
    assert all(player in card for player in PLAYERS)
    for trot in (2, 3, 4, 5):
        served.command("roll", trot=trot, plain=6)
    served.command("card", by=-2, effect="miss")
    served.command("disqualify", horse=served.race["turn"])
    look(".running-order .out")
    shown = look.tv.locator(".running-order .name").all_inner_texts()
    assert (shown, look.tv.locator(".sulkies .sulky").count()) == (served.race["running"], 6)

    go_on_to(served, "payout")
    winner, *others = sorted(served.state["bank"]["tote"]["horses"], key=lambda horse: horse["place"] or 9)
    for player, other in zip(PLAYERS, others * 2, strict=False):
        served.command("stake", player=player, number=winner["number"], amount=1500)
        served.command("stake", player=player, number=other["number"], amount=500, place=player == PLAYERS[0])
    served.command("odds", times=2.5)
    assert "gets 1,001,750" in look(".course, .result, .tote", "tote")["tote"], "prize and winnings, less stakes"

    go_on_to(served, "line-up")
    waiting = look(".corrections", "correction", "race-card", "coupon", "not-final", "welcome")["not-final"]
    assert waiting.count("+ ?") == 1, "a place bet needs its sum"
    served.command("payout", player=PLAYERS[0], amount=4000, race=1)
    served.command("squared")
    assert look(".card", "race-card", "coupon", "standings", "welcome")["coupon"].count("can reach 6") == 6
    go_on_to(served, "sell-back")
    served.command("sell", number=1)
    served.command("odds", times=3.5, race=1)
    expect(look.tv.locator(".screen")).to_have_attribute("data-screen", "correction")
    assert "gets 1,500" in look(".corrections", "sell-back", "coupon", "correction")["correction"]
    served.command("squared")
    go_on_to(served, "pools", 6)
    look(".board", "coupon")
    served.next()
    look(".steps", "podium", "standings", "coupon")


def test_larger_stables_fit_on_one_page(served, look):
    for players in (2, 3):
        served.command("new-game", game="v65", players=NAMES[:players], box=BOX)
        for step in ("training", "sell-back"):
            go_on_to(served, step, 1 + (step == "sell-back"))
            shown = look(f"[data-screen={step}]", step, *["coupon"] * (step == "sell-back"), codes=["en"])
            assert (where(look.tv), shown[step].count("Horse")) == (step, 12)


def test_a_series_with_no_money_and_its_rerun(served, look):
    horses = [{"name": name, "form": "0"} for name in NAMES[:2]]
    served.command("new-game", game="v65", quick={"length": 9, "horses": horses, "series": True})
    look(".card", "race-card", "welcome", codes=["en"])
    served.command("roll", trot=3)
    served.command("home", horse="Bo")
    look(".course", codes=["en"])
    served.next()
    look(".card", "race-card", "standings", "welcome", codes=["en"])
    assert served.as_host("/page/rerun", {"game": 2, "race": 1})[0] == 200
    expect(look.tv.locator(".running-order .name")).to_have_count(2)
