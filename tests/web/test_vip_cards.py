"""VIP cards on a player's phone and on the host's. Every card here is made up."""

from playwright.sync_api import expect

from companion.languages import languages, translations
from tests.games.ready_set_bet.bank.test_vip_file import deck
from tests.support.fit import misfits
from tests.support.joining import seat_of
from tests.support.vip_page import describe_vip_card, take_vip_card

FOUR_WINS = [4] * 6
NEW_CARDS = [
    ("side-bet", ["11/12", "1\N{EN DASH}3", "+$8", "\N{MINUS SIGN}$2"], "+$8 if 11/12 comes no. 1"),
    ("token", ["7", "$0"], "Extra token 7"),
    ("total", ["4", "10", "+$2"], "+$2 on each roll of 4, 10"),
    ("each-bet", ["$0", "+$1"], "+$1 a lost bet"),
    ("share", ["Share a square"], "Share a square"),
    ("other", ["OK"], "Settled by the host"),
    ("each-race", ["+$5"], "+$5 each race"),
]


def run_race(served):
    served.roll(*FOUR_WINS)
    for name in served.money:
        served.command("done", player=name)


def test_a_player_enters_any_new_card_in_five_taps_and_a_known_one_in_two(served, phone, axe):
    served.seat("Ada", "Bo")
    run_race(served)
    ada = phone(served, seat="Ada", reduced_motion="reduce")
    offer = ada.locator(".vip-offer")
    for kind, keys, name in NEW_CARDS:
        served.command("take-card", player="Ada", race=2, card=None)
        assert 1 + len(keys) <= 5
        take_vip_card(ada, kind, *keys)
        expect(offer).to_contain_text(name)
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
    assert misfits(ada, ".vip-offer button", ".to-the-bets button") == []
    assert (served.money["Ada"], len(served.state["vip"])) == (5, 1)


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


def test_the_tiles_and_the_fullest_questions_fit_a_small_phone_in_every_language(served, phone):
    served.seat("Ada", "Bo")
    many = [{"id": str(amount), "kind": "total", "totals": [7], "amount": amount} for amount in range(8)]
    served.command("vip-cards", cards=many)
    run_race(served)
    ada = phone(served, seat="Ada", reduced_motion="reduce")
    for language in languages():
        served.command("set", language=language)
        expect(ada.locator("html")).to_have_attribute("lang", language)
        tile = ada.locator(".vip-offer [data-kind=total]")
        expect(tile).to_have_text(translations(language).gettext("On a roll"))
        assert misfits(ada, ".vip-offer button") == []
        tile.click()
        ada.locator(".vip-keys").first.wait_for()
        assert (
            misfits(ada, ".vip-keys button", ".vip-questions form *:is(input, button)", ".vip-known > :first-child")
            == []
        )
        ada.keyboard.press("Escape")
