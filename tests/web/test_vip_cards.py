"""VIP cards on a player's phone and on the host's. Every card here is made up."""

from playwright.sync_api import expect

from tests.games.ready_set_bet.bank.test_vip_file import deck
from tests.support.joining import seat_of
from tests.support.vip_page import describe_vip_card, take_vip_card

FOUR_WINS = [4] * 6


def run_race(served):
    served.roll(*FOUR_WINS)
    for name in served.money:
        served.command("done", player=name)


def test_a_player_takes_a_card_back_and_is_still_asked_for_it_during_the_race(served, phone, axe):
    served.seat("Ada", "Bo")
    run_race(served)
    ada = phone(served, seat="Ada", reduced_motion="reduce")
    offer = ada.locator(".vip-offer")
    take_vip_card(ada, "total", "4", "10", "+$2")
    expect(offer).to_contain_text("+$2 on each roll of 4, 10")
    served.next()
    run_race(served)
    expect(offer.locator("[data-kind]")).to_have_count(8)
    axe(ada)
    served.next()
    take_vip_card(ada, "total", "Snake Eyes & Boxcars")
    expect(offer).to_contain_text("From race 3")
    offer.get_by_role("button").click()
    ada.get_by_role("button", name="Take it back").click()
    expect(offer.locator("[data-kind]")).to_have_count(8)
    served.roll(7)
    expect(offer).to_have_text("Enter the VIP card that you drew after race 2")
    assert (served.money["Ada"], len(served.state["vip"])) == (6 * 2, 1)


def test_the_host_allows_a_late_card_enters_one_for_a_player_and_mends_the_deck(served, phone):
    served.seat("Ada", "Bo")
    run_race(served)
    served.next()
    run_race(served)
    seat_of(served, "Ada").command(
        "take-card", player="Ada", race=2, card={"id": "w", "kind": "each-race", "amount": 5}
    )
    host = phone(served, host=True, reduced_motion="reduce")
    host.get_by_role("button", name="Late VIP cards: Ada").click()
    host.get_by_role("group", name="Bo").get_by_role("button", name="Card for race 2").click()
    host.locator("dialog [data-kind=two]").click()
    host.locator("dialog [data-kind=each-race]").click()
    host.get_by_label("Another number").fill("33")
    host.keyboard.press("Enter")
    describe_vip_card(host, "token", "3", "$0")
    assert served.money == {"Ada": 0, "Bo": 33}
    host.get_by_role("button", name="The deck").click()
    host.get_by_role("dialog").last.get_by_role("button", name="+$5 each race").click()
    host.get_by_role("button", name="Change what it does").click()
    describe_vip_card(host, "each-race", "+$6")
    data = deck({"id": "w", "kind": "each-race", "amount": 7}, {"kind": "share"}).encode()
    host.locator("input[type=file]").set_input_files({"name": "deck.json", "mimeType": "text/plain", "buffer": data})
    host.get_by_role("dialog").filter(has_text="+$6 each race → +$7 each race").get_by_text("Import").click()
    expect(host.get_by_role("dialog").last).to_contain_text("Imported. New cards: 1.")
    host.keyboard.press("Escape")
    host.get_by_role("button", name="Count it from race 2").click()
    expect(host.get_by_role("group", name="Ada")).to_contain_text("From race 2")
    assert served.money == {"Ada": 7, "Bo": 33}
