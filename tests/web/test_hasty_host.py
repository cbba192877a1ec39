"""A host who taps twice, takes things back, and ends the game before everybody has entered their tokens."""

from playwright.sync_api import expect

from tests.support.fit import misfits
from tests.support.joining import seating
from tests.support.rsb_page import expect_board_of, tap_squares
from tests.web.test_many_hands import double_tap


def test_missing_tokens_are_entered_from_the_standings_and_a_double_tap_places_none(served, phone):
    served.seat("Ada", "Bo", "Cy")
    for race in range(1, 5):
        served.roll(*[4] * 6)
        for name in ("Ada", "Cy") if race == 2 else ("Ada", "Bo", "Cy"):
            served.command("done", player=name)
        served.next()
    host = phone(served, host=True)
    expect(host.locator(".ceremony h2")).to_have_text("Standings so far")
    assert misfits(host, ".ceremony button") == []
    host.get_by_role("button", name="Enter the tokens of race 2").click()

    # The board comes up under the finger.
    double_tap(host, host.locator(".who button", has_text="Bo"))
    expect_board_of(host, "Bo")
    expect(host.locator(".in-hand .token")).to_have_text(["2", "3", "3", "4", "5"])
    expect(host.locator("dialog")).to_have_count(0)
    tap_squares(host, ("win:4", 2))
    host.get_by_role("button", name="All entered").click()
    host.get_by_role("button", name="Back to the race").click()
    expect(host.locator(".ceremony h2")).to_have_text("Final standings")
    expect(host.locator(".ceremony li").first).to_contain_text("Bo$14")


def test_the_hosts_slips_keep_no_bar_in_the_way_of_a_players_new_phone(served, phone):
    served.seat("Ada", "Bo")
    served.roll(*[4] * 6)
    served.next()
    page = phone(served, guest=True)
    expect(page.locator(".prompt")).to_have_text("On a new phone? Type the same name.")
    served.next()
    served.command("undo")
    expect(page.locator(".mended")).to_contain_text("Taken back")
    assert misfits(page, ".join :is(input, button)") == []
    served.next()
    expect(page.locator(".mended")).to_be_hidden()

    seen = served.state["seq"]
    for hand in ("one", "another"):
        served.command("roll", total=7, seen=seen, sender=hand)
    expect(page.locator(".merged")).to_contain_text("That 7 counts once.")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="I am Ada").click()
    expect(page.locator(".join-wait")).to_be_visible()
    served.as_host("/page/admit", {"id": seating(served)["waiting"][0]["id"], "admit": True})
    expect(page.locator(".nameplate")).to_contain_text("Ada")
    assert served.state["merged"] and page.locator(".merged").inner_text() == ""
