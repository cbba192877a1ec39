"""The players in the story, and an evening without repeats."""

import random
import re

import pytest

from companion.caller.wording import natural_estimate
from companion.games.ready_set_bet.race.horses import NAMES
from companion.games.ready_set_bet.speech.commentary import COMMENTARY
from tools.rehearsal import Rehearsal
from tools.rehearsed_evening import FRIENDS, in_the_race, play_evening

PHRASINGS = COMMENTARY.phrasings
KINDS = {text if isinstance(text, str) else text[0]: kind for kind, texts in PHRASINGS.items() for text in texts}
# Four wins, with Seven one length behind.
CLOSE_RACE = [*[7] * 14, *[4] * 6]


@pytest.fixture
def stage():
    stage = Rehearsal()
    stage.command("new-game", game="ready-set-bet", players=[{"name": "Ada"}, {"name": "Bo"}, {"name": "Cy"}])
    stage.wait(30)
    return stage


def told(stage, seconds=40):
    """What is remarked on from the latest command on, by kind."""
    since = stage.now
    stage.wait(seconds)
    return {KINDS.get(said.line.phrases[0].template): said.line.shown for said in stage.remarks() if said.at >= since}


def run_race(stage, totals=CLOSE_RACE):
    stage.roll(totals, 0.8)
    stage.wait(40)


def bet(stage, **tokens):
    """Each player's 5 on the best square of one bet, and nothing else."""
    for player, on in tokens.items():
        stage.command("place", player=player, bet=on, square=2, value=5)
    for player in ("Ada", "Bo", "Cy"):
        stage.command("done", player=player)


def has(line, *words):
    return set(words) <= set(re.findall(r"\w+", line))


def test_everyone_is_welcomed_once_and_a_latecomer_too(stage):
    assert [sum(has(said.line.shown, name) for said in stage.said) for name in ("Ada", "Bo", "Cy")] == [1, 1, 1]
    stage.command("join", name="Di {player}")
    assert "Di {player}" in told(stage)["welcome"]
    run_race(stage)
    stage.command("next")
    assert "welcome" not in told(stage)
    stage.command("join", name="Eli")
    assert has(told(stage)["welcome"], "Eli")


def test_named_horses_are_introduced(stage):
    stage.command("set", names={horse: {"name": name} for horse, name in zip(NAMES, "ABCDEFGHI", strict=True)})
    stage.wait(10)
    lines = [said.line.shown for said in stage.said[-9:]]
    assert all(has(line, name) and horse in line for line, name, horse in zip(lines, "ABCDEFGHI", NAMES, strict=True))


def test_the_big_win_and_the_bad_beat_wait_for_the_last_token(stage):
    run_race(stage)
    stage.command("place", player="Bo", bet="win:4", square=2, value=5)
    assert told(stage) == {}
    bet(stage, Ada="win:7")
    news = told(stage)
    assert has(news["big-win"], "Bo", "Four", "35")
    assert has(news["bad-beat"], "Ada", "Seven")
    stage.command("next")
    assert not {"big-win", "bad-beat"} & set(told(stage))


def test_a_horse_two_lengths_short_is_no_bad_beat(stage):
    run_race(stage, CLOSE_RACE[1:])
    bet(stage, Ada="win:7")
    assert "bad-beat" not in told(stage)


def test_a_table_that_hurries_on_hears_of_the_big_win_before_the_next_race(stage):
    run_race(stage)
    stage.command("place", player="Bo", bet="win:4", square=2, value=5)
    stage.command("next")
    news = told(stage)
    assert news["big-win"].startswith("From the last race: ")
    assert "best-race" not in news


def test_the_evening_so_far_and_what_is_at_stake(stage):
    for tokens in ({"Bo": "win:4"}, {"Ada": "win:4"}, {"Ada": "win:4"}):
        run_race(stage)
        bet(stage, **tokens)
        stage.wait(30)
        stage.command("next")
        news = told(stage)
    calls = [said.line.shown for said in stage.said if said.line.cue]
    assert calls[-1] == "In the lead: Ada, with 70 dollars. The last race of the night. The horses are at the gate."
    assert news["stake"] == "To pass Ada, Bo must do 36 dollars better in this race."
    assert has(news["stake-in-reach"], "Ada")
    assert has(news["broke"], "Cy")
    assert has(news["so-far-best-horse"], "Four")


def test_an_undo_does_not_make_the_caller_forget(stage):
    run_race(stage)
    bet(stage, Bo="win:4")
    assert "big-win" in told(stage)
    stage.command("next")
    stage.wait(40)
    stage.command("undo")
    assert told(stage) == {}
    stage.command("next")
    assert told(stage) == {}


@pytest.mark.parametrize(("language", "seed"), [("en", 1), ("pl", 2)])
def test_a_whole_evening_has_no_line_twice_and_as_much_to_say_at_the_end(language, seed):
    stage = Rehearsal(natural_estimate, natural_estimate)
    stage.command("set", language=language)
    play_evening(stage, random.Random(seed), 2.5)
    remarks = [said.line.phrases[0] for said in stage.remarks() if said.line.phrases[0].template in KINDS]
    assert stage.lost() == []
    assert len({phrase.shown for phrase in remarks}) == len(remarks)
    assert len({phrase.template for phrase in remarks}) > 0.9 * len(remarks)
    assert all(any(has(phrase.shown, name) for phrase in remarks) for name in FRIENDS)
    for number in (1, 2, 3, 4):
        race = in_the_race(stage.said, number)
        kinds = [KINDS.get(said.line.phrases[0].template, "tag") for said in race if not said.line.cue]
        assert len(kinds) > 0.5 * race[-1].snapshot.state.throws
        stages = [match[1] for kind in kinds if (match := re.match("(early|halfway|stretch)-(?!days)", kind))]
        assert stages == ["early", "halfway", "stretch"]


def test_players_who_sat_down_before_the_sound_was_on_are_welcomed_aloud_once():
    stage = Rehearsal(muted=True)
    stage.command("join", name="Ada")
    stage.wait(30)
    assert stage.said == []
    for muted in (False, True, False):
        stage.muted = muted
        stage.wait(30)
    assert sum("Ada" in said.line.shown for said in stage.said) == 1


def test_no_remark_is_only_horses_numbers_which_would_be_taken_for_totals():
    only_numbers = re.compile(r"(\{(horse|rival|third)\}|\b(then|or|again|and|by|two)\b|\W)+")
    # Three in a row really were thrown.
    assert [text for text, kind in KINDS.items() if only_numbers.fullmatch(text) and kind != "streak"] == []
