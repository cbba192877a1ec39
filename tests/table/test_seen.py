"""Two hosts, each acting on what their own screen showed."""

import pytest

from companion.errors import BadInput, Overtaken, Refused
from companion.table.table import TRAIL, fresh_id
from tests.support.table import Phone, Script
from tests.support.v65 import BOX, quick_race
from tools.load import evenings


@pytest.fixture(params=[True, False], ids=["pages", "scripts"])
def hosts(request, table):
    """Two phones that look now. A page also says who it is."""
    return lambda: (Phone(table, name if request.param else None) for name in ("Ada", "Bo"))


def refused(table, phone, kind, **fields):
    before = table.snapshot
    with pytest.raises(Overtaken) as refusal:
        phone.command(kind, **fields)
    assert table.snapshot is before
    return str(refusal.value)


def test_two_hosts_strike_the_same_roll(table, hosts):
    table.roll(5, 6, 8, 9, 10)
    ada, bo = hosts()
    ada.command("strike", roll=3)
    assert "no longer in the race" in refused(table, bo, "strike", roll=3)
    assert table.totals == [5, 6, 9, 10]


def test_two_hosts_strike_neighbours(table, hosts):
    table.roll(5, 6, 8, 9, 10)
    ada, bo = hosts()
    ada.command("strike", roll=2)
    bo.command("strike", roll=3)
    assert table.totals == [5, 9, 10]


def test_two_undos_at_once_remove_one_roll(table, hosts):
    table.roll(5, 6, 8)
    ada, bo = hosts()
    ada.undo()
    assert "taken back already" in refused(table, bo, "undo")
    assert table.totals == [5, 6]


def test_an_undo_too_soon_after_anothers_to_have_seen_it(table, clock):
    table.roll(5, 6, 8)
    Phone(table, "Ada").undo()
    clock.wait(0.3)
    refused(table, Phone(table, "Bo"), "undo")
    with pytest.raises(Overtaken):
        table.press("undo", "box")
    clock.wait(1)
    table.press("undo", "box")
    assert table.totals == [5]


@pytest.mark.parametrize("restart", [False, True])
def test_a_correction_follows_its_roll_through_strikes_insertions_and_play(table, hosts, restart):
    table.roll(5, 6, 8, 9, 10)
    ada, bo = hosts()
    bo.command("strike", roll=2)
    table.roll(7)
    if restart:
        table.restart()
    ada.correct(4, 4)
    assert table.totals == [5, 8, 4, 10, 7]
    table.command("insert", roll=1, total=2)
    ada.command("insert", roll=5, total=3)
    assert table.totals == [2, 5, 8, 4, 3, 10, 7]


def test_two_corrections_or_insertions_of_one_roll(table, hosts):
    table.roll(5, 6, 8)
    ada, bo = hosts()
    ada.correct(2, 4)
    ada.command("insert", roll=3, total=7)
    assert "corrected that roll" in refused(table, bo, "correct", roll=2, total=9)
    assert "just been entered" in refused(table, bo, "insert", roll=3, total=7)


def test_a_sheet_left_open_from_race_1_never_touches_race_2(table, hosts):
    table.roll(7, *[4] * 6)
    ada, _ = hosts()
    table.next()
    table.roll(5, 6)
    ada.correct(1, 8)
    assert (table.totals, table.history.export(1)["races"][0]["totals"][0]) == ([5, 6], 8)
    assert "meant for race 1" in refused(table, ada, "roll", total=9)
    assert "meant for race 1" in refused(table, ada, "next")


def test_an_undo_that_was_held_up_takes_its_own_roll(table, hosts):
    table.roll(5, 7)
    ada, _ = hosts()
    table.roll(10)
    ada.undo()
    assert table.totals == [5, 10]


def test_quick_taps_on_one_phone_build_on_each_other(table):
    table.roll(5)
    ada = Phone(table, "Ada")
    ada.roll(4, 4, 9)
    ada.undo()
    assert (table.totals, table.space(4)) == ([5, 4, 4], 5)
    table.roll(10)
    ada.roll(6)
    ada.undo()
    assert table.totals == [5, 4, 4, 10]


@pytest.mark.parametrize("restart", [False, True])
def test_one_roll_on_two_phones_counts_once_and_a_real_pair_is_one_more_tap(table, hosts, restart):
    ada, bo = hosts()
    ada.roll(4)
    if restart:
        table.restart()
    for _ in range(2):
        assert bo.send({"id": "second hand", "type": "roll", "total": 4}).echoed
    assert table.space(4) == 1
    bo.look().roll(4)
    assert table.space(4) == 5


def test_a_second_hand_that_has_the_first_on_its_screen_already(table, clock):
    for hand in ("Ada", "Bo", "Cy"):
        Phone(table, hand).roll(4)
        clock.wait(0.4)
    assert "counts once" in table.press("4", "box").text()
    clock.wait(1)
    Phone(table, "Di").roll(4)
    assert table.totals == [4, 4]


def test_two_hosts_who_both_enter_every_throw(table, clock):
    for total in (4, 4, 7, 7, 7, 9):
        for hand in ("Ada", "Bo"):
            Phone(table, hand).roll(total)
            clock.wait(0.5)
    assert table.totals == [4, 4, 7, 7, 7, 9]


def test_scripts_that_do_not_say_what_they_saw_are_never_a_second_hand(table):
    script = Script(table)
    Phone(table, "Ada").roll(4)
    script.roll(4)
    script.undo()
    table.press("undo", "box")
    script.roll(6)
    table.press("6", "box again")
    assert table.totals == [6, 6]


@pytest.mark.parametrize("second", [8, 9])
def test_two_answers_to_one_question(table, hosts, second):
    table.next()
    table.throw(1, doubt="cocked")
    table.throw(1, doubt="face")
    ada, bo = hosts()
    ada.roll(8)
    if second == 8:
        bo.roll(8)
    else:
        assert "answered already" in refused(table, bo, "roll", total=9)
    assert table.totals == [8, None]


def test_a_double_next_goes_one_step(table, hosts):
    table.roll(*[4] * 6)
    ada, bo = hosts()
    ada.next()
    refused(table, bo, "next")
    assert (table.race["number"], table.race["status"]) == (2, "waiting")


def test_another_game_takes_only_preferences_from_an_old_screen(table, hosts):
    table.roll(7)
    ada, bo = hosts()
    ada.command("new-game", game="v65")
    for kind, fields in (("roll", {"total": 7}), ("undo", {}), ("new-game", {"game": "ready-set-bet"})):
        assert "Another game" in refused(table, bo, kind, **fields)
    bo.command("set", language="da")
    assert table.state["preferences"]["language"] == "da"


def test_a_preference_is_not_overwritten_unseen(table, hosts):
    ada, bo = hosts()
    ada.command("set", names={"7": {"name": "Pil"}})
    bo.command("set", pace=3)
    refused(table, bo, "set", names={"8": {"name": "Lyn"}})


@pytest.mark.parametrize("seen", [0, 10**9])
def test_a_snapshot_that_never_was(table, seen):
    with pytest.raises(Overtaken):
        table.command("roll", total=7, seen=seen)


@pytest.mark.parametrize("fields", [{"seen": "1"}, {"seen": -1}, {"seen": 1.5}, {"sender": "x" * 65}])
def test_a_malformed_seen_or_sender(table, fields):
    with pytest.raises(BadInput, match=next(iter(fields))):
        table.command("roll", total=7, **fields)


def test_a_screen_from_too_long_ago(table):
    ada = Phone(table)
    for _ in range(TRAIL):
        table.command("practice", on=False)
    refused(table, ada, "roll", total=7)


def test_v65s_cards_skips_and_finishes_stay_with_their_horses(table, hosts):
    quick_race(table, 9)
    table.command("roll", trot=3)
    ada, bo = hosts()
    table.command("roll", trot=4)
    ada.command("card", by=2)
    assert table.race["positions"] == {"Ada": 5, "Bo": 4, "Cy": 0}
    refused(table, bo, "card", by=-1)
    refused(table, bo, "skip")
    assert "nothing was taken back" in refused(table, bo, "undo")
    for horse in ("Ada", "Bo"):
        table.command("adjust", horse=horse, by=5)
    ada.look(), bo.look()
    ada.next()
    refused(table, bo, "next")
    refused(table, bo, "home", horse="Ada")
    assert (table.race["order"], table.race["arriving"]) == (["Ada"], ["Bo"])


def test_v65s_card_finds_a_throw_that_its_sender_had_not_seen_saved(table):
    quick_race(table, 9)
    ada, bo = Phone(table, "Ada"), Phone(table, "Bo")
    throw, card, others = ada.tap("roll", trot=5), ada.tap("card", roll=1, by=-2), bo.tap("card", roll=1, by=1)
    throw(), card()
    assert table.race["positions"]["Ada"] == 3
    with pytest.raises(Overtaken):
        others()


def test_v65s_money_is_booked_once_and_never_over_an_unseen_change(table, hosts):
    table.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX)
    table.command("buy", number=1, player="Ada", price=2000)
    ada, bo = hosts()
    ada.command("pay", player="Ada", amount=500)
    refused(table, bo, "pay", player="Ada", amount=500)
    bo.command("pay", player="Bo", amount=500)
    table.command("unbuy", number=1, overrule=True)
    table.command("buy", number=1, player="Bo", price=3000)
    refused(table, ada, "unbuy", number=1)
    refused(table, ada, "mend", entry=3, amount=-1000)
    table.command("box", box=BOX | {"track": {"short": 9, "long": 12}})
    refused(table, ada, "box", box=BOX | {"loan": None})
    assert [player["cash"] for player in table.state["bank"]["players"]] == [65_500, 62_500]


def test_redo_puts_back_what_undo_took_until_something_else_is_entered(table):
    table.roll(5, 7)
    table.correct(1, 6)
    told = [(table.undo(), table.state["redo"])[1] for _ in range(2)]
    assert told == ["the change to roll 1", "roll 2, which was 7"]
    table.seat("Ada")
    table.restart()
    table.command("redo")
    assert (table.totals, table.state["undo"]) == ([5, 7], "roll 2, which was 7")
    table.command("redo")
    assert (table.totals, len(table.state["players"])) == ([6, 7], 1)
    table.undo()
    table.roll(9)
    with pytest.raises(Refused, match="nothing to redo"):
        table.command("redo")


def test_two_redos_at_once_put_back_one(table, hosts):
    table.roll(5, 7)
    table.undo(), table.undo()
    ada, bo = hosts()
    ada.command("redo")
    refused(table, bo, "redo")


@pytest.mark.parametrize("name", ["ready-set-bet", "v65"])
def test_every_entry_of_a_game_can_be_named_undone_and_redone(table, name):
    for fields, _ in evenings.game(name, 3):
        table.send({"id": fresh_id(), **fields})
        if table.snapshot.play.entry == table.snapshot.seq:
            state, words = table.snapshot.state, table.snapshot.undo
            table.undo()
            assert words == table.snapshot.redo != "the last entry"
            table.command("redo")
            assert table.snapshot.state == state
