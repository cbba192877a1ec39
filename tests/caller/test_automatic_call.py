"""The call with automatic dice, which wait for the caller."""

import math
import random
from itertools import pairwise

import pytest

from companion.caller.dice_timing import BREATH, throw_due
from companion.caller.wording import natural_estimate
from companion.games.ready_set_bet.race.horses import LANE_OF_TOTAL
from companion.games.ready_set_bet.speech.names import total_call
from companion.games.speech import Wording
from companion.languages import languages, translations
from tools.rehearsal import Rehearsal


def rolls_at(stage):
    return [news.at for news in stage.happenings if any(moment.kind == "roll" for moment in news.moments)]


def no_throw_falls_in_a_line(stage):
    lines = [(said.at, said.at + natural_estimate(said.line.phrases) / 1.16) for said in stage.said]
    return not any(begins < at < ends for at in rolls_at(stage) for begins, ends in lines)


@pytest.mark.parametrize("language", languages())
def test_at_a_roll_a_second_the_race_is_told_in_whole_sentences_that_the_dice_wait_for(language):
    stage, wording = Rehearsal(natural_estimate, natural_estimate), Wording(translations(language))
    stage.command("set", language=language)
    stage.race(random.Random(1), 1, automatic=True)
    lines = [said.line.shown for said in stage.said if said.snapshot.status == "running"]
    assert not {total_call(total, wording).shown for total in LANE_OF_TOTAL} & set(lines)
    assert len(lines) > 20 and sum(len(line.split()) for line in lines) > 5 * len(lines)
    assert all(said.whole for said in stage.said) and no_throw_falls_in_a_line(stage)
    gaps = [later - earlier for earlier, later in pairwise(rolls_at(stage))]
    assert min(gaps) > 0.999 and sum(gaps) < 2.3 * len(gaps)


@pytest.mark.parametrize(("watched", "commentary"), [(False, "full"), (True, "numbers")])
def test_a_table_that_moves_its_figures_still_hears_every_total(watched, commentary):
    stage = Rehearsal(watched=watched)
    stage.command("set", commentary=commentary)
    stage.race(random.Random(1), 1, automatic=True)
    assert stage.lost() == [] and max(stage.delays("roll")) < 1.2


def called(stage, *totals):
    """With the automatic dice on, though it is the test that says how they fall."""
    stage.command("auto", on=True)
    stage.wait(5)
    stage.said.clear()
    stage.roll(totals, 6)
    return [said.line.shown for said in stage.said if said.line.cue]


def test_with_paper_money_the_doubles_are_called_for_whoever_holds_their_card():
    assert called(Rehearsal(), 7, 2, 8, 12, 2) == [
        "Snake eyes! That's a two for Tiny Trio.",
        "Boxcars! That's a twelve for Big Dozen.",
        "Snake eyes again, for Tiny Trio!",
    ]


def test_with_the_bank_a_total_is_called_if_somebodys_card_pays_on_it():
    stage = Rehearsal()
    stage.command("new-game", game="ready-set-bet", players=[{"name": "Ada"}, {"name": "Bo"}])
    stage.command("vip-cards", cards=[{"kind": "total", "id": "nines", "totals": [9], "amount": 1}])
    stage.command("hold", player="Bo", card="nines")
    assert called(stage, 7, 2, 9) == ["Nine. That counts for Bo."]


def test_the_dice_hold_their_breath_before_each_roll_that_could_win(table):
    def wait():
        return throw_due(table.snapshot, 0, -math.inf) - table.snapshot.preferences.pace

    table.roll(*[7] * 13)
    assert wait() == 0
    table.roll(7)
    assert wait() == BREATH
    table.command("new-game", game="ready-set-bet")
    table.roll(*[4] * 5)
    assert wait() == BREATH, "a bonus would win"
    table.roll(7)
    assert wait() == 0


def test_a_voice_that_never_ends_does_not_stop_the_race(table):
    assert throw_due(table.snapshot, 0, math.inf) < 15


def test_v65s_dice_wait_too_and_its_winner_is_shouted_home():
    stage, chance = Rehearsal(natural_estimate, natural_estimate), random.Random(4)
    horses = [{"name": "Ada", "form": "3+"}, {"name": "Bo", "form": "3+"}]
    stage.command("new-game", game="v65", quick={"length": 30, "horses": horses})
    stage.wait(20)
    while not (race := stage.table.snapshot.state.race) or not race.arriving:
        if race and race.cards_due:
            stage.command("card", roll=race.cards_due[0])
        stage.roll_automatically(chance, 1)
    stage.wait(9)
    moves = [said for said in stage.said if said.line.cue and said.line.cue.moment.kind == "roll"]
    assert len(moves) == len(rolls_at(stage)) and no_throw_falls_in_a_line(stage)
    assert [moves[0].line.level, moves[-1].line.level] == ["calm", "shouting"]
    assert "lively" in {said.line.level for said in moves}
    assert moves[-2].snapshot.game.dice.could_win(moves[-2].snapshot.state)
    assert not moves[0].snapshot.game.dice.could_win(moves[0].snapshot.state)
