"""V65 from the lobby to the training, on the host's phone and a player's."""

from playwright.sync_api import expect

from companion.languages import languages
from tests.support.fit import misfits
from tests.support.v65 import BOX, CARDS, NAMES
from tests.support.v65_page import REMEMBER_TAPS, Taps, button, copy_card, fill_card


def test_players_copy_the_cards_and_run_the_auction_from_their_phones(served, phone):
    served.command("new-game", game="v65", players=NAMES[:2], lobby=True)
    host = phone(served, host=True, script=REMEMBER_TAPS, reduced_motion="reduce")
    taps = Taps(host, served)
    taps.hand_out(phone, ["Ada"])
    ada = taps.phones["Ada"]

    taps.send("Bo", "copying", player="Bo", part="horses", number=19)
    expect(ada.get_by_role("button", name="Horse 19: Bo is copying this.")).to_be_visible()
    ada.get_by_role("button", name="Horse 18: Not entered").click()
    sheet = ada.get_by_role("dialog")
    expect(sheet.get_by_label("Name")).to_be_focused()
    ada.keyboard.type("Horse 18\n28\n")
    expect(sheet.locator(".field-error")).to_have_text("Tap what the card shows.")
    taps.send("Bo", "copy", player="Bo", card=CARDS[19])
    fill_card(sheet, CARDS[18] | {"price": 28})
    expect(host.get_by_role("button", name="Still to copy from the box: 26")).to_be_visible()
    copy_card(ada, CARDS[18])
    assert served.state["box"]["horses"] == [CARDS[18], CARDS[19]]

    taps.tap(button(host, "Start the auction"))
    expect(host.locator(".step .card-row")).to_contain_text(str(lot := taps.lot()))
    fill_card(ada.locator(".step"), CARDS[lot])
    expect(host.locator(".lot h3")).to_have_text(f"{lot}. Horse {lot}")
    taps.auction_by_phones(lot, "Ada")
    expect(ada.locator(".own-purse")).to_have_text(
        f"Ada{65_000 - CARDS[lot]['price']:,}Horse {lot} {CARDS[lot]['lowest']}"
    )
    assert taps.count.total() == 1


def test_the_lobby_the_auction_and_the_training_fit_a_small_phone_in_every_language(served, phone):
    names = ["Annabelle", "Anders", "Christoffer", "Małgorzata", "Ed", "Flo"]
    served.command("new-game", game="v65", players=names, lobby=True)
    host, own = phone(served, host=True, seat="Anders"), phone(served, seat="Annabelle")

    def fit(step, language, hosts, players):
        for page, selectors in ((host, hosts), (own, players)):
            page.locator(f'html[lang="{language}"] main[data-step="{step}"] {selectors[0]}').first.wait_for()
            assert misfits(page, *selectors, sizes=[(360, 553)]) == [], (step, language)

    for language in languages():
        served.command("set", language=language)
        served.command("new-game", game="v65", players=names, lobby=True, box={})
        fit("set-up", language, [".step button", ".join-code"], [".box-tiles button"])
        served.command("box", box=BOX | {"made_up": False})
        served.next()
        served.command("buy", number=1, player="Annabelle", price=9000)
        fit("auction", language, [".step button"], [".own-purse .horses", ".step button"])
        served.command("next", overrule=True)
        served.command("starter", player="Annabelle")
        fit("training", language, [".forms button", ".onward button"], [".forms button", ".step button"])
