"""What is said as time allows."""

import random
import re

import pytest

from companion.games.ready_set_bet.race.race import run
from companion.games.ready_set_bet.speech.names import horse_name
from companion.games.ready_set_bet.speech.race_stories import race_stories
from companion.games.speech import Wording
from tools.rehearsal import Rehearsal

WORDS = [horse_name(lane, Wording()).shown for lane in range(9)]


def told(totals, show_odds=False):
    return {
        story.kind: [WORDS[lane].split()[-1] for lane in story.lanes]
        for story in race_stories(run(totals), (), show_odds=show_odds)
    }


@pytest.mark.parametrize(
    ("totals", "kind", "horses"),
    [
        ([7, 7, 7, 5, 5], "new-leader", ["Five"]),
        ([7, 7, 7, 6, 6], "level", ["Six", "Seven"]),
        ([7, 7, 7, 6, 6, 7], "lead-again", ["Seven"]),
        ([8, 4, 4], "breakaway", ["Four"]),
        ([*[7] * 7, 6, 6, 6, 6], "duel", ["Six", "Seven"]),
        ([*[7] * 6, 4, 4], "comeback", ["Four"]),
        ([*[4] * 4, *[10] * 4, *[7] * 9], "last-bets", []),
        ([*[7] * 13, *[6] * 9], "exotic:by-a-nose", []),
        ([7] * 12, "exotic:blow-out", []),
        ([4] * 6, "upset", ["Four"]),
        ([7, 7, 7, 6, 8, 6], "early-three", ["Seven", "Six", "Eight"]),
        ([*[7] * 8, 6, 8, 6], "halfway-three", ["Seven", "Six", "Eight"]),
        ([*[7] * 12, 6], "stretch-two", ["Seven", "Six"]),
        ([7, 7, 7, 6, 8, 6], "closing", ["Six", "Seven"]),
        ([7, 7, 7, 6, 8, 6], "second", ["Six"]),
        ([7, 9], "pair-open", ["Nine"]),
        ([*[4] * 4, *[10] * 4], "two-over", []),
    ],
)
def test_a_story_is_found(totals, kind, horses):
    assert told(totals)[kind] == horses


def test_a_change_of_lead_soon_stops_being_news():
    assert "new-leader" not in told([7, 7, 7, 5, 5, 8, 9])


def test_odds_are_kept_quiet_while_bets_are_open_unless_the_table_wants_them():
    assert not {"favourite", "upset-brewing"} & set(told([4] * 4))
    assert told([4] * 4, show_odds=True)["upset-brewing"] == ["Four"]


@pytest.fixture(scope="module")
def remarks():
    stage, dice, said = Rehearsal(), random.Random(2), []
    for pace in [1, 2.5, 4] * 4:
        stage.race(dice, pace)
        said += [one for one in stage.remarks() if one.snapshot.status == "running"]
    return said


def test_no_odds_are_given_while_bets_are_open(remarks):
    of_odds = [
        said
        for said in remarks
        if re.search("percent|favourite|odds favour|upset|smart money|best chance|numbers say", said.line.shown)
    ]
    assert of_odds and all(said.snapshot.track.alert for said in of_odds)


def test_slow_play_gets_more_and_longer_remarks_and_numbers_only_gets_none():
    def lengths(pace, commentary="full"):
        stage = Rehearsal()
        stage.command("set", commentary=commentary)
        stage.race(random.Random(1), pace)
        return [len(said.line.shown) for said in stage.remarks() if said.snapshot.status == "running"]

    quick, slow = lengths(1), lengths(3)
    assert len(slow) > len(quick) > 0
    assert sum(slow) / len(slow) > 1.4 * sum(quick) / len(quick)
    assert lengths(3, "numbers") == []


def test_in_a_long_lull_the_caller_says_a_little_and_stops():
    stage = Rehearsal()
    stage.roll([7, 7, 7, 6, 8, 6], 0.7)
    before = len(stage.remarks())
    stage.wait(300)
    assert 1 <= len(stage.remarks()) - before <= 2


def test_a_remark_gives_way_to_a_roll_that_comes_early():
    stage = Rehearsal()
    stage.roll([8, 6, 7, 7, 7], 12)
    stage.roll([7], 0.6)
    assert not stage.said[-1].line.cue
    stage.roll([9], 5)
    assert stage.delays("roll")[-1] <= 0.81
