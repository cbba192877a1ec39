"""Whole evenings of V65 in Chromium, from an empty data folder to the podium, by taps alone.

Every counted tap must be in reach on a small phone, and every sum must agree with an account that is kept on paper.
"""

import io
import json

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import painted
from tests.support.counting import counted, work_done
from tests.support.first_screen import skip_the_walk, start_game
from tests.support.fit import SMALL_PHONES
from tests.support.joining import expect_seat, join_on
from tests.support.menu import menu_item, open_from_menu
from tests.support.v65 import BOX, CARDS, PaperGame
from tests.support.v65_page import (
    UNHURRIED,
    HostAlone,
    OwnPhones,
    book,
    button,
    close_sheets,
    copy_card,
    copy_programme,
    fill_card,
    fill_sheet,
    tap,
)

COLOURS = {"Anders": "red", "Annabelle": "blue", "Cy": "green", "Di": "yellow", "Ed": "white", "Flo": "black"}
SAME_SHUFFLE = "Math.random = () => 0.65;"


def open_phone(phone, table, size, **who):
    return counted(phone(table, size=size, script=UNHURRIED + SAME_SHUFFLE, reduced_motion="reduce", **who))


def first_visit(phone, table, size, **ways):
    host = open_phone(phone, table, size, host=True, greeted=True)
    skip_the_walk(host)
    start_game(host, game="v65", rolls="board", **ways)
    return host


def scan(page):
    code = page.locator(".step .join-code img")
    expect(code).not_to_have_js_property("naturalWidth", 0)
    with painted(page):
        [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())))
    return found.text


def counts(work, part):
    return [len(taps) for name, taps in work.items() if name.startswith(part)]


def copy_with_slips(own, other):
    """By the keyboard, first with no form and then with a wrong price, which its copier mends."""
    button(own, "Horse 7: Not entered").click()
    expect(button(other, "Horse 7: Flo is copying this.")).to_be_visible()
    expect((sheet := own.locator("dialog")).get_by_label("Name")).to_be_focused()
    own.keyboard.type("Horse 7\n17\n")
    expect(sheet.locator(".field-error")).to_have_text("Tap what the card shows.")
    fill_card(sheet, CARDS[7] | {"price": 170})
    expect(sheet).to_have_count(0)
    copy_card(own, CARDS[7])


def mend_and_forget_the_odds(host, table):
    """The races that they paid keep their sums."""
    standings = table.state["standings"]
    open_from_menu(host, "My box", "Odds table")
    book(host.get_by_label("Staked in all: 1,000. On the winner: 500. Odds", exact=True), "5")
    assert table.state["box"]["odds"] == [{"staked": 1000, "on_winner": 500, "times": 5}]
    host.get_by_role("button", name="Forget: Staked in all").click()
    tap(button(host, "Forget"))
    assert (table.state["box"]["odds"], table.state["standings"]) == ([], standings)


def swap_third_and_fourth(hands, paper):
    """Of race 1, long after it was paid."""
    third, fourth = paper.orders[1][2:4]
    with hands.errand() as host:
        open_from_menu(host, "Corrections", "Race 1")
        expect(button(host, "Race 1")).to_have_attribute("aria-pressed", "true")
        host.get_by_text("Finishing order").click()
        tap(button(host, f"Move Horse {fourth} up"))
        moved = {paper.owner[third]: -500, paper.owner[fourth]: 500}
        for player, money in moved.items():
            expect(host.locator(f'dialog .difference [data-name="{player}"] b')).to_have_text(f"{money:+}")
            paper.cash[player] += money
        tap(button(host, "That is done"))


def pull_the_plug(daemon, pages):
    daemon.kill()
    for page in pages:
        expect(page.locator(".offline")).to_be_visible()
    daemon.start()
    for page in pages:
        expect(page.locator(".offline")).to_be_hidden()


def follow_the_throws(hands):
    with hands.errand() as host:
        tap(menu_item(host, "We race on the board"))


def test_six_players_with_a_phone_each_a_late_mend_and_a_pulled_plug(daemon, phone):
    host = first_visit(phone, daemon.start(), SMALL_PHONES[1])
    link, phones = scan(host), {}
    for seat, (name, colour) in enumerate(COLOURS.items()):
        phones[name] = own = open_phone(phone, daemon, SMALL_PHONES[seat % 2], guest=True)
        assert own.url == link
        join_on(own, name, colour)
        expect_seat(own, name)
        assert 0 < len(work_done(own)) <= 3
        copy_card(own, CARDS[seat + 1])  # the other cards wait until they are drawn
    copy_with_slips(phones["Flo"], phones["Ed"])
    copy_programme(phones["Di"])
    phones["Ed"].locator('.box-tiles [data-part="loan"]').click()
    fill_sheet(phones["Ed"], **BOX["loan"])
    expect(button(host, "Still to copy from the box: 13")).to_be_visible()
    hands = OwnPhones(daemon, host, phones)
    hands.go_on()
    host.locator(".step .lot").wait_for()

    def after_race(number):
        if number == 2:
            swap_third_and_fourth(hands, paper)
            pull_the_plug(daemon, [host, *phones.values()])
            paper.check()
        if number == 4:
            follow_the_throws(hands)

    paper = PaperGame(daemon, hands, list(COLOURS))
    paper.play(after_race)
    assert daemon.state["step"] == "game-over"
    ranked = sorted(paper.cash.values(), reverse=True)
    expect(host.locator(".final b")).to_have_text([f"{cash:,}" for cash in ranked])
    for name, cash in paper.cash.items():
        expect(phones[name].locator(".own-result b")).to_have_text([f"{cash:,}", str(ranked.index(cash) + 1)])
        work_done(phones[name])

    print("The host's taps and fields:", {name: len(taps) for name, taps in hands.work.items()})
    assert len(hands.work["set-up 1"]) <= 6, hands.work
    races = counts(hands.work, "race")
    assert len(races) == 6 and max(races) <= 8, hands.work
    assert races[4:] == [2, 2], "with the players' own throws, only the start and the payout"
    assert [len(hands.work["auction 3"]), *counts(hands.work, "training"), *counts(hands.work, "sell-back")] == [1] * 6


def test_two_players_with_paper_money_and_no_phone_but_the_hosts(served, phone):
    host, players = first_visit(phone, served, SMALL_PHONES[1], money="paper"), ["Anders", "Annabelle"]
    host.locator(".step .lobby").get_by_role("button", name="Players").click()
    button(host, "Add a name").click()
    for name in players:
        join_on(host, name, COLOURS[name])
        expect(host.locator(".step .joined")).to_contain_text(name)
    close_sheets(host)
    hands = HostAlone(served, host)
    with hands.errand():
        host.get_by_role("button", name="Still to copy from the box").click()
        box = json.dumps({"format": 1, "game": "v65"} | BOX | {"made_up": False}).encode()
        host.get_by_label("Import a box file").set_input_files({"name": "box.json", "mimeType": "", "buffer": box})
        button(host, "Import").click()
        expect(host.locator(".verdict li")).to_have_text([card["name"] for card in BOX["horses"]])
    expect(host.locator(".step")).to_contain_text("Give each player 65,000.")
    hands.go_on()
    with hands.errand():
        button(host.locator('[data-step="auction"]'), "Rules of this step").click()
        expect(host.locator("dialog")).to_contain_text("Give each player 65,000")

    paper = PaperGame(served, hands, players)
    paper.play(
        lambda number: host.set_viewport_size(dict(zip(("width", "height"), SMALL_PHONES[number % 2], strict=True)))
    )
    ranked = sorted(players, key=paper.cash.get, reverse=True)
    expect(host.locator(".final bdi")).to_have_text(ranked)
    expect(host.locator(".final b")).to_have_text([f"{paper.cash[name]:,}" for name in ranked])

    print("The host's taps and fields:", {name: len(taps) for name, taps in hands.work.items()})
    chips, new_odds = 3, 1  # a chip is picked, and laid for each player
    assert counts(hands.work, "race") == [8 + chips + new_odds, *[8 + chips] * 5], hands.work
    mend_and_forget_the_odds(host, served)
