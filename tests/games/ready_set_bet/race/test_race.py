import pytest

from companion.errors import Refused
from companion.games.ready_set_bet.race.bets import BETS, winning
from companion.games.ready_set_bet.race.horses import NAMES
from tests.support.races import CLOSING_ROLL, TIED_FINISH, TIED_RACE
from tests.support.table import press_twice


def test_the_rulebooks_example_of_pairs(table):
    table.roll(3, 2)
    assert table.space("2/3") == 5
    table.roll(2)
    assert table.space("2/3") == 6
    table.roll(3)
    assert table.space("2/3") == 10
    assert "crossing" in table.latest


@pytest.mark.parametrize(
    ("pair", "horse", "space"),
    [((4, 4), 4, 5), ((5, 5), 5, 4), ((6, 6), 6, 3), ((7, 7), 7, 2), ((8, 8), 8, 3), ((9, 9), 9, 4), ((10, 10), 10, 5),
     ((12, 11), "11/12", 5), ((2, 2), "2/3", 5)],
)  # fmt: skip
def test_each_horses_bonus(table, pair, horse, space):
    table.roll(*pair)
    assert table.space(horse) == space


def test_another_horse_between_two_rolls_breaks_the_pair(table):
    table.roll(4, 7, 4)
    assert table.space(4) == 2


def test_the_third_horse_over_the_red_line_closes_the_betting(table):
    table.roll(*TIED_RACE[: CLOSING_ROLL - 1])
    assert table.race["bets_open"]
    table.roll(7)
    assert not table.race["bets_open"]
    assert table.latest == ["roll", "move", "crossing", "alert"]
    assert table.race["bets_closed_at"] == CLOSING_ROLL


def test_the_finish_closes_the_betting_if_nothing_has_and_the_winner_stops_on_15(table):
    table.roll(4, 7, *[4] * 6)
    assert table.space(4) == 15
    assert (table.race["status"], table.race["bets_closed_at"]) == ("finished", 8)
    with pytest.raises(Refused, match="Race 1 is finished"):
        table.roll(7)


def test_after_a_tie_for_second_no_further_horse_shows(table):
    table.roll(*TIED_RACE)
    assert table.race["positions"] == TIED_FINISH
    assert [table.race["ranks"][horse] for horse in ("7", "8", "9", "2/3")] == [1, 2, 2, 4]
    assert table.race["winning"][:7] == ["win:7", "place:7", "place:8", "place:9", "show:7", "show:8", "show:9"]


def test_a_game_is_four_races_and_the_box_alone_can_start_the_next_game(table):
    for number in (1, 2, 3, 4):
        assert (table.race["number"], table.race["status"], table.race["rolls"]) == (number, "waiting", 0)
        table.next()
        with pytest.raises(Refused, match="still running"):
            table.next()
        table.roll(*[4] * 6)
        table.next()
    assert (table.state["step"], table.race["number"]) == ("game-over", 4)
    with pytest.raises(Refused, match="The game is over"):
        table.next()
    press_twice(table, "next")
    assert (table.state["step"], table.race["number"]) == ("race", 1)


def test_a_pair_does_not_carry_into_the_next_race(table):
    table.roll(*[7] * 14, *[6] * 9, 7)
    table.next()
    table.roll(6)
    assert table.space(6) == 1


def won(*spaces, kind):
    return [bet for bet in winning(spaces) if bet.startswith(kind)]


def test_there_are_64_bets():
    assert len(set(BETS)) == 64
    assert {"prop:2/3>8", "prop:7>5,9", "prop:6>2/3,4,10,11/12", "seven-fifth", f"show:{NAMES[-1]}"} < set(BETS)


def test_a_prop_needs_the_horse_strictly_ahead_of_every_rival():
    assert won(0, 0, 8, 9, 8, 15, 3, 0, 9, kind=("prop:5", "prop:6", "prop:7", "prop:11")) == [
        "prop:6>5,9",
        "prop:11/12>5",
        "prop:11/12>9",
    ]


def test_seven_is_fifth_only_behind_four_horses():
    assert won(15, 9, 9, 8, 8, 0, 0, 0, 0, kind=("seven", "colour")) == ["colour:blue"]
    assert won(9, 9, 15, 9, 8, 0, 0, 0, 0, kind=("seven", "colour")) == ["colour:orange", "seven-fifth"]


@pytest.mark.parametrize(
    ("spaces", "exotics"),
    [
        ((15, 14, 12, 6, 6, 6, 6, 6, 6), ["by-a-nose", "tight-race", "photo-finish"]),
        ((15, 13, 11, 6, 6, 6, 6, 6, 5), []),
        ((15, 12, 12, 6, 6, 6, 6, 4, 3), ["photo-finish"]),
        ((15, 9, 9, 6, 6, 6, 6, 3, 3), ["blow-out", "late-start"]),
        ((15, 10, 9, 6, 6, 6, 6, 4, 0), []),
    ],
)
def test_exotic_finishes_at_their_edges(spaces, exotics):
    assert won(*spaces, kind="exotic") == [f"exotic:{name}" for name in exotics]
