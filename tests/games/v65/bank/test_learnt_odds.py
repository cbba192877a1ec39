"""The odds table is learnt as it is used, and asked for only where it has not been met."""

import json
from pathlib import Path

import pytest

from companion.errors import BadInput, NotAllowed, Overrulable
from companion.games.v65.box.amounts import MAX_AMOUNT
from companion.games.v65.box.box import Box
from companion.games.v65.box.files import export_box, imported
from companion.games.v65.box.odds import MAX_ODDS
from companion.table.table import fresh_id
from companion.validation import convert, plain
from tests.support.v65 import BOX, NAMES, player, reach, start

SAMPLES = Path(__file__).parents[3] / "samples"
TOTALS = {"staked": 1700, "on_winner": 700}


def tote(table):
    return table.state["bank"]["tote"]


def learnt(table):
    return list(table.state["box"]["odds"])


def sit_down(table):
    table.command("new-game", game="v65", players=NAMES[:4])
    table.command("box", box=BOX)


def bet(table, on_winner=700, on_the_second=1000):
    """The next race is run. Cy has backed its winner, and Di its second."""
    if table.state["step"] == "payout":
        table.command("next", overrule=True)
    reach(table, "payout")
    places = {horse["place"]: horse["number"] for horse in tote(table)["horses"]}
    table.command("stake", player="Cy", number=places[1], amount=on_winner, overrule=True)
    table.command("stake", player="Di", number=places[2], amount=on_the_second, overrule=True)
    return places


def set_odds(table, *entries):
    table.command("box", box=table.state["box"] | {"odds": list(entries)})


def from_the_phone_of(table, name, kind, **fields):
    table.submit({"id": fresh_id(), "type": kind, "player": name, **fields}, seat=name)


@pytest.fixture
def met(table):
    """Race 1 is being paid, and its odds of 2.5 have been typed."""
    sit_down(table)
    bet(table)
    table.command("odds", times=2.5)
    return table


def test_the_same_totals_are_paid_unasked_also_in_a_later_game(met):
    assert not tote(met)["remembered"]
    met.command("new-game", game="v65", players=NAMES[:4])
    met.restart()
    bet(met)
    assert (tote(met)["odds"], tote(met)["remembered"], tote(met)["winnings"]["Cy"]) == (2.5, True, 1750)
    cash, due = player(met, "Cy")["cash"], player(met, "Cy")["due"]
    met.next()
    assert player(met, "Cy")["cash"] == cash + due


@pytest.mark.parametrize(("on_winner", "on_the_second"), [(700, 1100), (800, 900), (1400, 2000)])
def test_totals_that_are_near_or_in_proportion_are_asked_for(met, on_winner, on_the_second):
    bet(met, on_winner, on_the_second)
    assert (tote(met)["odds"], tote(met)["winnings"]["Cy"]) == (None, None)


def test_one_more_chip_takes_remembered_odds_away_without_a_question(met):
    places = bet(met)
    met.command("chip", player="Ada", number=places[3], amount=100)
    assert (tote(met)["odds"], tote(met)["remembered"]) == (None, False)


def test_a_mended_entry_mends_what_was_learnt_and_an_undone_one_is_not_learnt(met):
    met.undo()
    assert learnt(met) == [] and tote(met)["odds"] is None
    met.command("redo")
    bet(met)
    met.command("odds", times=4)
    assert learnt(met) == [TOTALS | {"times": 4}]
    met.undo()
    assert learnt(met) == [TOTALS | {"times": 2.5}] and tote(met)["odds"] == 2.5
    met.command("odds", times=3, race=1)
    assert learnt(met) == [TOTALS | {"times": 3}] and tote(met)["odds"] == 3
    met.undo()
    met.command("new-game", game="v65")
    assert learnt(met) == [TOTALS | {"times": 2.5}]


def test_a_paid_race_keeps_its_sums_whatever_the_table_learns_or_forgets(met):
    bet(met)
    bet(met, 500)  # race 2 is paid by remembered odds, and race 3 without any
    met.command("next", overrule=True)
    before = met.state["bank"]["players"], met.state["bank"]["unread"], met.state["difference"]
    for entries in ([TOTALS | {"times": 9}, {"staked": 1500, "on_winner": 500, "times": 7}], []):
        set_odds(met, *entries)
        met.command("pay", player="Ada", amount=1)
        met.undo()
        met.restart()
        assert (met.state["bank"]["players"], met.state["bank"]["unread"], met.state["difference"]) == before


def test_a_corrected_stake_is_paid_by_the_odds_of_its_new_totals_and_says_so(met):
    places = bet(met, 500)
    met.command("odds", times=4)
    met.next()
    cash = player(met, "Cy")["cash"]
    with pytest.raises(Overrulable, match="Remembered ones will take their place"):
        met.command("stake", player="Cy", number=places[1], amount=700, race=2)
    met.command("stake", player="Cy", number=places[1], amount=700, race=2, overrule=True)
    change = (1750 - 700) - (2000 - 500)
    assert player(met, "Cy")["cash"] == cash + change
    assert met.state["difference"]["money"] == [{"player": "Cy", "amount": change}]
    assert len(learnt(met)) == 2, "the odds of 4 were right for their own totals"


def test_an_amount_is_learnt_for_its_own_stake_only(table):
    sit_down(table)
    bet(table)
    table.command("payout", player="Cy", amount=1900)
    assert learnt(table) == [TOTALS | {"stake": 700, "pays": 1900}]
    bet(table)
    assert (tote(table)["winnings"]["Cy"], tote(table)["remembered"]) == (1900, True)
    places = bet(table, 500)
    table.command("stake", player="Bo", number=places[1], amount=200)
    assert tote(table)["winnings"] == {"Ada": 0, "Bo": None, "Cy": None, "Di": 0}


def test_a_true_tote_neither_teaches_nor_is_told(met):
    bet(met)
    met.command("true-tote", on=True)
    assert (tote(met)["winnings"]["Cy"], tote(met)["remembered"]) == (1700, False)
    met.command("payout", player="Cy", amount=5)
    assert learnt(met) == [TOTALS | {"times": 2.5}]


def test_a_game_with_a_box_of_its_own_leaves_the_remembered_one_alone(table):
    table.command("new-game", game="v65")
    table.command("box", box={"loan": {"amount": 1, "interest": 1}})
    owned = table.state["box"]
    start(table)
    bet(table)
    table.command("odds", times=2.5)
    table.command("new-game", game="v65")
    assert table.state["box"] == owned


def test_a_player_enters_missing_odds_once_all_chips_are_in_and_only_the_host_mends_them(table):
    sit_down(table)
    bet(table)
    for name in NAMES[:2]:
        with pytest.raises(NotAllowed):
            from_the_phone_of(table, "Ada", "odds", times=3)
        assert (player(table, "Cy")["outcome"], tote(table)["odds"]) == (None, None)
        from_the_phone_of(table, name, "done")
    assert player(table, "Di")["outcome"] == {"net": player(table, "Di")["due"], "rank": None}
    from_the_phone_of(table, "Ada", "odds", times=3)
    for kind, fields in (("odds", {"times": 30}), ("odds", {"times": None}), ("payout", {"amount": 9000})):
        with pytest.raises(NotAllowed):
            from_the_phone_of(table, "Cy", kind, **fields)
    promised = {name: player(table, name)["outcome"] for name in NAMES[:4]}
    table.next()
    assert {one["name"]: one["rank"] for one in table.state["standings"]} == {n: o["rank"] for n, o in promised.items()}
    assert {name: player(table, name)["outcome"] for name in NAMES[:4]} == promised


def test_a_full_table_learns_no_more_and_its_file_can_still_be_imported(table):
    sit_down(table)
    most = {"staked": MAX_AMOUNT, "stake": MAX_AMOUNT // 2, "pays": MAX_AMOUNT}
    set_odds(table, *(most | {"on_winner": MAX_AMOUNT - less} for less in range(MAX_ODDS)))
    bet(table)
    table.command("odds", times=2.5)
    assert (len(learnt(table)), tote(table)["odds"]) == (MAX_ODDS, 2.5)
    assert len(export_box(table.snapshot.state.box).replace("\n", "\r\n").encode()) < 64_000


def test_a_box_file_of_format_2_brings_the_odds_and_one_of_format_1_leaves_them():
    text = (SAMPLES / "box-2.json").read_text(encoding="utf-8")
    box = imported(Box(), text)
    assert json.loads(export_box(box)) == json.loads(text)
    assert imported(box, (SAMPLES / "box-1.json").read_text(encoding="utf-8")).odds == box.odds != ()
    assert json.loads(export_box(convert(BOX, Box)))["format"] == 1, "an earlier release reads a box without odds"


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([TOTALS], "Odds table, no. 1, Odds: Give either the odds"),
        ([TOTALS | {"times": 2, "pays": 5}], "Give either the odds"),
        ([TOTALS | {"times": -1}], "Enter a number from 0 to"),
        ([TOTALS | {"stake": 800, "pays": 5}], "Stake: This must be more than 0, and no more than the total"),
        ([{"staked": 100, "on_winner": 200, "times": 2}], "On the winner: This must be"),
        ([TOTALS | {"times": 2}, TOTALS | {"times": 3}], "no. 2, Staked in all: The odds table has these totals twice"),
    ],
)
def test_an_entry_that_makes_no_sense_is_named(entries, cause):
    with pytest.raises(BadInput, match=cause):
        imported(Box(), json.dumps({"format": 2, "game": "v65", "odds": plain(entries)}))
