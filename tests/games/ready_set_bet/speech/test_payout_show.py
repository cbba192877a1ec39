"""The payout, which the caller and the TV follow together, and the awards."""

import json

import pytest

from tools.rehearsal import Rehearsal

# Four wins by a length from Seven.
CLOSE_RACE = [*[7] * 14, *[4] * 6]
TOKENS = {"Ada": ("win:4", 5), "Bo": ("win:7", 5), "Cy {player} 🎉": ("place:4", 2)}


@pytest.fixture
def stage():
    stage = Rehearsal()
    stage.command("new-game", game="ready-set-bet", players=[{"name": name} for name in TOKENS])
    return stage


def page(stage):
    return json.loads(stage.table.snapshot.json)


def bet(stage, done=TOKENS):
    for player, (on, value) in TOKENS.items():
        stage.command("place", player=player, bet=on, square=1, value=value)
    for player in done:
        stage.command("done", player=player)


def unveiled(stage):
    """The lines of a show from now on, by what each unveils."""
    since = stage.now
    stage.wait(90)
    lines = (said.line for said in stage.said if said.at >= since and said.whole)
    return {line.phrases[0].unveils: line for line in lines if line.phrases[0].unveils}


def test_it_waits_for_the_last_player_and_goes_from_the_smallest_win_to_the_largest(stage):
    stage.roll(CLOSE_RACE, 1)
    bet(stage, done=["Ada", "Bo"])
    assert (page(stage)["sheet"]["payout"], unveiled(stage)) == ([], {})
    stage.command("done", player="Cy {player} 🎉")
    payout, lines = page(stage)["sheet"]["payout"], unveiled(stage)
    assert [(one["player"], one["gain"]) for one in payout] == [("Bo", 0), ("Cy {player} 🎉", 8), ("Ada", 30)]
    assert list(lines) == ["payout", *(f"payout:{one['player']}" for one in payout)]
    assert "30 dollars" in lines["payout:Ada"].shown
    cy = lines["payout:Cy {player} 🎉"]
    assert "Cy {player} 🎉" in cy.shown and "Cy {player}" in cy.spoken and "🎉" not in cy.spoken


def test_tokens_that_were_in_before_the_finish_are_paid_after_the_result_and_a_word_on_it(stage):
    bet(stage)
    stage.roll(CLOSE_RACE, 1)
    assert len(unveiled(stage)) == 4
    finished = [said.line for said in stage.said if said.snapshot.status == "finished"]
    result = next(at for at, line in enumerate(finished) if line.cue and line.cue.moment.kind == "finish")
    assert [line.phrases[0].unveils for line in finished].index("payout") > result + 1


def test_a_mend_has_only_the_changed_sum_said_again_and_a_new_name_nothing(stage):
    stage.roll(CLOSE_RACE, 1)
    bet(stage)
    stage.wait(90)
    stage.command("place", player="Bo", bet="show:4", square=1, value=3)
    assert list(unveiled(stage)) == ["payout:Bo"]
    stage.command("edit-player", player="Bo", name="Bob")
    assert unveiled(stage) == {}


def test_the_awards_follow_the_champion_and_go_with_an_undo(stage):
    for _ in range(4):
        stage.roll(CLOSE_RACE, 0.1)
        bet(stage)
        assert page(stage)["awards"] == []
        stage.command("next")
    awards, lines = page(stage)["awards"], unveiled(stage)
    assert [(award["winner"], award["deed"]) for award in awards] == [
        ("Fab Four", "for running 60 spaces tonight"),
        ("Bo", "for 4 tokens that lost by one length"),
        ("Ada", "for winning 30 dollars with one token"),
    ]
    assert list(lines) == ["awards", *(f"award:{award['kind']}" for award in awards)]
    stage.command("set", language="pl")
    assert [award["deed"][:3] for award in page(stage)["awards"]] == ["za "] * 3
    stage.command("undo")
    assert page(stage)["awards"] == []


def test_a_show_that_was_heard_to_its_end_leaves_no_news_for_the_next_gate(stage):
    stage.roll(CLOSE_RACE, 1)
    stage.command("place", player="Ada", bet="win:7", square=0, value=4)  # a big win and a bad beat both
    bet(stage, done=[])
    stage.command("lift", player="Bo", bet="win:7", square=1)
    for player in TOKENS:
        stage.command("done", player=player)
    assert "payout:Ada" in unveiled(stage)
    stage.command("next")
    stage.wait(90)
    assert [said.line.shown for said in stage.said if "last race" in said.line.shown] == []
