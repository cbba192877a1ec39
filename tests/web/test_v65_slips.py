"""V65 under careless fingers: a tap that was aimed at what has just gone does nothing."""

from playwright.sync_api import expect

from tests.support.v65 import BOX, NAMES, reach


def poke(key):
    """A tap on the spot, whatever lies there and whether or not it is ready."""
    key.scroll_into_view_if_needed()
    place = key.bounding_box()
    key.page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)


def test_keys_that_come_under_a_finger_rest_and_the_host_closes_the_chips(served, phone):
    served.command("new-game", game="v65", players=NAMES[:4], box=BOX | {"horses": []})
    served.command("lot", number=9)
    own = phone(served, seat="Bo", paused=True, rests=True)
    own.get_by_label("Name", exact=True).fill("Nine")
    own.get_by_label("Price", exact=True).fill("2000")
    for form in ("0", "0", "3+"):  # a double tap is one end of the range
        own.get_by_role("group", name="Form").get_by_role("button", name=form, exact=True).click()
    poke(own.get_by_role("button", name="Bid 3,000"))
    own.clock.run_for(1000)
    own.get_by_role("button", name="Bid 2,000").click()
    expect(own.locator(".step fieldset .lot")).to_contain_text("Bo bids 2,000")
    assert served.state["box"]["horses"] == [
        {"number": 9, "name": "Nine", "price": 2000, "lowest": "0", "highest": "3+"}
    ]

    served.command("box", box=BOX)
    served.command("bid", number=9, player="Ada", price=5000)
    poke(own.get_by_role("button", name="Bid 6,000"))
    own.clock.run_for(1000)
    served.command("lot", number=10, overrule=True)
    own.locator('.step fieldset .lot[data-number="10"]').wait_for()
    poke(own.get_by_role("button", name="I pass"))
    own.clock.run_for(1000)
    own.get_by_role("button", name="Bid 2,000").click()
    expect(own.locator(".step fieldset .lot")).to_contain_text("Bo bids 2,000")
    served.undo()
    assert served.state["undo"] == "the change of horse at the auction"
    served.undo()
    assert served.state["bank"]["auction"]["bid"] == {"player": "Ada", "price": 5000}

    served.command("no-bid", number=9, overrule=True)
    reach(served, "payout")
    chips = own.get_by_role("group", name="Horse 1")
    poke(chips.get_by_role("button", name="1,000"))
    own.clock.run_for(1000)
    chips.get_by_role("button", name="200").click()
    expect(chips.locator("b")).to_have_text("200")

    host = phone(served, host=True)
    host.get_by_role("button", name="Show the sums").click()
    own.get_by_role("button", name="All my chips are in").click()  # the others have not bet
    expect(host.locator(".step-foot")).to_contain_text("Not all chips are in for Ada, Cy, Di.")
    host.get_by_role("button", name="All chips are in").click()
    expect(host.locator(".step-foot")).not_to_contain_text("Not all chips")
