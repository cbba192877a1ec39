"""Ready Set Bet on a player's own phone, and its dealt cards on the TV."""

from playwright.sync_api import expect

from tests.support.fit import SMALL_PHONES, misfits
from tests.support.races import CLOSING_ROLL, TIED_RACE
from tests.support.rsb_page import dealt_cards, expect_result, square, tap_squares
from tests.support.table import Script
from tests.support.tv import go_round, open_tv

FOUR_WINS = [4] * 6


def open_the_last_race(served, names):
    """It has the most cards."""
    served.command("new-game", game="ready-set-bet", players=[{"name": name} for name in names], seed=5)
    for _ in range(3):
        served.roll(*FOUR_WINS)
        for name in names:
            served.command("done", player=name)
        Script(served).next()  # a host's Next so soon after a phone's would be taken for the same one
    return served.state["sheet"]["cards"]


def test_a_player_bets_on_dealt_cards_is_stopped_at_the_close_and_sees_what_she_won(served, phone):
    cards = open_the_last_race(served, ("Ada", "Bo", "Cy"))
    ada = phone(served, seat="Ada", size=SMALL_PHONES[-1], reduced_motion="reduce")
    expect(ada.locator(".nameplate")).to_have_text("Ada$0")
    expect(ada.locator(".checklist")).to_contain_text("Leave the prop and exotic decks in the box.")
    expect(ada.locator(".dealt-card .slot")).to_have_text(list("123451234"))
    assert dealt_cards(ada) == cards

    served.roll(*TIED_RACE[: CLOSING_ROLL - 1])
    ada.get_by_role("button", name="Enter tokens as you bet").click()
    expect(ada.locator(".in-front .square")).to_have_count(63 + 4 + 9)
    assert misfits(ada, ".rack button", ".square") == []
    tap_squares(ada, "win:7")
    served.roll(TIED_RACE[CLOSING_ROLL - 1])
    expect(ada.get_by_text("The board opens again at the finish.")).to_be_in_viewport()
    expect(ada.locator("button.square")).to_have_count(0)
    served.undo()
    expect(ada.locator(".rack")).to_be_in_viewport()
    served.roll(*TIED_RACE[CLOSING_ROLL - 1 :])
    expect(ada.locator("main")).to_have_attribute("data-status", "finished")
    tap_squares(ada, "show:8", "show:9", "exotic:by-a-nose", "show:5")
    expect_result(ada, "+$32", 1, final=False)  # 2 x 3, 3 x 1, 3 x 2, 4 x 5, and 3 lost
    served.place("Bo", 5, "win:7", 2)
    for name in ("Bo", "Cy"):
        served.command("done", player=name)
    expect_result(ada, "+$32", 1)

    ada.get_by_role("button", name="How it adds up").click()
    expect(ada.get_by_role("dialog")).to_contain_text("By a Nose (4 × 5)+20")
    ada.keyboard.press("Escape")
    ada.get_by_role("button", name="Mend a token").click()
    square(ada, "exotic:by-a-nose").click()
    ada.get_by_role("button", name="Lift it").click()
    expect(ada.locator(".token")).to_have_text(["4"])
    tap_squares(ada, "win:6")
    expect_result(ada, "+$10", 2)


def test_the_tv_shows_the_dealt_cards_before_and_during_the_race(served, phone):
    cards = open_the_last_race(served, ("Ada", "Bo"))
    served.command("set", language="pl")  # it has the longest words
    tv = open_tv(phone, served)
    for screens in ({"race-card", "dealt"}, {"course"}):
        expect(tv.locator(".screen .turf")).to_have_count(int("course" in screens))
        expect(tv.locator(".dealt-card")).to_have_count(len(cards))
        assert dealt_cards(tv) == cards
        pages = go_round(tv)
        assert {name for name, page in pages.items() if "Drugi koń na 14" in page["text"]} == screens
        assert [misfit for page in pages.values() for misfit in page["misfits"]] == []
        served.roll(7)
