"""Players copy the box from their own phones, a part each."""

import pytest

from companion.errors import NameTaken, NotAllowed, Overrulable, Overtaken, Refused
from tests.support.table import Phone
from tests.support.v65 import BOX, CARDS, NAMES, PlayersPhone, player, reach


@pytest.fixture
def phones(table):
    table.command("new-game", game="v65", players=NAMES[:4], lobby=True)
    return [PlayersPhone(table, name) for name in NAMES[:4]]


def test_phones_copy_at_once_and_the_next_game_has_it_all(table, phones):
    parts = [*({"card": card} for card in BOX["horses"]), *({"programme": race} for race in BOX["races"])]
    parts += [{"track": BOX["track"]}, {"loan": BOX["loan"]}]
    taps = [phones[at % 4].tap("copy", player=NAMES[at % 4], **part) for at, part in enumerate(reversed(parts))]
    for arrive in taps:
        arrive()
    table.restart()
    table.command("new-game", game="v65")
    box = table.state["box"]
    assert [box[part] for part in ("horses", "races", "loan")] == [BOX[part] for part in ("horses", "races", "loan")]
    assert box["track"] == BOX["track"] | {"lap": None}


def test_a_player_mends_only_their_own_slip(table, phones):
    ada, bo = phones[:2]
    ada.command("copy", player="Ada", card=CARDS[1] | {"price": 11_000})
    with pytest.raises(Refused, match="Somebody else has copied that"):
        bo.command("copy", player="Bo", card=CARDS[1])
    with pytest.raises(NotAllowed):
        bo.command("copy", card=CARDS[1])
    with pytest.raises(NameTaken, match="Horse 1 has that name"):
        bo.command("copy", player="Bo", card=CARDS[2] | {"name": "horse 1"})
    table.next()
    table.undo()
    ada.look().command("copy", player="Ada", card=CARDS[1])
    bo.command("copy", player="Bo", card=CARDS[1])
    assert table.state["copied"] == [{"player": "Ada", "part": "horses", "number": 1}]
    table.command("copy", card=CARDS[1] | {"name": "Mended"})
    with pytest.raises(Refused, match="Somebody else has copied that"):
        ada.look().command("copy", player="Ada", card=CARDS[1])


@pytest.mark.parametrize("price", [4, 40_000])
def test_a_price_with_too_few_or_too_many_noughts_is_asked_about(table, phones, price):
    card = CARDS[1] | {"price": price}
    with pytest.raises(Refused, match=f"{price} is an unlikely price for Horse 1"):
        phones[0].command("copy", player="Ada", card=card)
    with pytest.raises(Overrulable, match="Count the noughts"):
        table.command("copy", card=card)
    assert table.state["box"]["horses"] == []
    table.command("copy", card=card, overrule=True)
    table.command("copy", card=card | {"name": "Mended"})
    table.restart()
    assert table.state["box"]["horses"] == [card | {"name": "Mended"}]
    table.command("new-game", game="v65")
    table.command("copy", card=CARDS[2])  # also before anybody has joined


def test_a_card_that_has_been_bid_on_is_the_hosts_to_mend(table, phones):
    table.next()
    ada, lot = phones[0].look(), table.state["bank"]["auction"]["lot"]["number"]
    ada.command("copy", player="Ada", card=CARDS[lot])
    assert table.latest == ["lot"], "the auctioneer now has a name and a price to call"
    phones[1].look().command("bid", number=lot, player="Bo")
    with pytest.raises(Refused, match="in play now"):
        ada.look().command("copy", player="Ada", card=CARDS[lot] | {"price": 100})
    table.command("copy", card=CARDS[lot] | {"name": "Mended"})
    assert table.state["bank"]["auction"]["lot"]["name"] == "Mended"


def test_the_hosts_mend_corrects_what_was_paid_and_outlasts_an_undo(table, phones):
    table.command("box", box=BOX | {"races": BOX["races"][1:]})
    phones[0].look().command("copy", player="Ada", programme=BOX["races"][0] | {"fee": 1000})
    reach(table, "payout")
    before, other = player(table, "Ada")["cash"], Phone(table, "another host")
    with pytest.raises(Refused, match="in play now"):
        phones[0].look().command("copy", player="Ada", programme=BOX["races"][0])
    table.command("copy", programme=BOX["races"][0])
    with pytest.raises(Overtaken):
        other.command("copy", programme=BOX["races"][0] | {"fee": 5})
    table.undo()
    assert player(table, "Ada")["cash"] == before + 900


def test_the_others_see_what_a_player_has_taken_up(table, phones):
    for number in (3, 7):
        phones[0].command("copying", player="Ada", part="horses", number=number)
    assert table.state["copying"] == [{"player": "Ada", "part": "horses", "number": 7}]
    phones[0].command("copying", player="Ada")
    assert table.state["copying"] == []
