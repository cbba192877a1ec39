"""What only a laptop's own page has: help for phones that are shut out, and the making of a Pi's card."""

from playwright.sync_api import expect

from tests.support.boot_drive import put_card_in
from tests.support.menu import open_from_menu
from tests.support.reach import on_networks, visit
from tests.support.waiting import until


def wait_for(page, locator):
    """Turns the page's clock, so that it asks the companion again."""
    until(lambda: page.clock.run_for(2000) or locator.is_visible())


def test_a_host_whose_phones_are_shut_out_is_helped_and_then_makes_a_card(
    awaiting_phones, phone, tmp_path, monkeypatch
):
    awaiting_phones.command("set", rolls="keys")
    awaiting_phones.command("new-game", game="ready-set-bet", rules={"paper_money": True})
    page = phone(awaiting_phones, host=True, size=(1280, 720), paused=True)
    offer = page.get_by_role("button", name="Phones cannot connect?")
    page.locator(".unreached").wait_for(state="attached")
    with page.expect_response("**/page/reach"):
        page.clock.run_for(28_000)
    page.evaluate("import('/static/js/redraw.js').then(({ redraw }) => redraw())")
    expect(offer).to_have_count(0)
    wait_for(page, offer)
    offer.click()
    expect(page.get_by_role("dialog")).to_contain_text("firewall")
    on_networks(monkeypatch)
    wait_for(page, page.get_by_text("on no network"))
    assert "?" in page.locator(".join-code img").get_attribute("src"), "the code follows the network"
    visit(awaiting_phones, "192.168.1.7")
    wait_for(page, page.get_by_text("A phone has got through."))
    expect(offer).to_have_count(0)
    page.keyboard.press("Escape")

    put_card_in(tmp_path / "elsewhere", monkeypatch, {"cmdline.txt": None})
    open_from_menu(page, "Maintenance")
    page.get_by_role("link", name="Make a card for a Raspberry Pi").click()
    expect(page.get_by_text("Looking for the card…")).to_be_visible()
    card = put_card_in(tmp_path, monkeypatch)
    wait_for(page, key := page.get_by_role("button", name="Put Race Companion on this card"))
    key.click()
    expect(page.get_by_text("Race Companion is on the card.")).to_be_visible()
    expect(page.locator(".address")).to_have_attribute("href", "http://stable.local/")
    assert (card / "vendor-data").read_text().startswith("#cloud-boothook")


def test_the_address_is_that_of_the_card_in_the_computer_also_after_a_reload(served, phone, tmp_path, monkeypatch):
    put_card_in(tmp_path, monkeypatch)
    page = phone(served, host=True)
    page.goto(f"http://race.local:{served.port}/page/pi-card")
    page.get_by_role("button", name="Put Race Companion on this card").click()
    expect(page.get_by_text("Race Companion is on the card.")).to_be_visible()
    page.reload()
    expect(page.locator(".address")).to_have_text("http://stable.local/")
