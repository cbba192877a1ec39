"""Stories in words, the same way in both games."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.caller.phrasing import likely_remarks, worded
from companion.games.ready_set_bet.speech.commentary import COMMENTARY as READY_SET_BET
from companion.games.speech import Wording
from companion.games.stories import Commentary, Story
from companion.games.v65.speech.commentary import COMMENTARY as V65
from companion.languages import languages, translations

LETTERS = Commentary(
    {"news": tuple("abcdefghijkl"), "other": ("{horse} beats {rivals} for {players}",)},
    races=6,
    horse=lambda state, lane, wording: "XYZ"[lane],
    stories=lambda state, wording: (),
    prospects=lambda state, wording: (),
)


def shown(story, commentary=LETTERS, race=1, wording=None):
    remark = worded(story, commentary, SimpleNamespace(number=race), wording or Wording())
    return [phrase.shown for phrase in remark.phrasings]


def test_horses_and_players_are_named():
    assert shown(Story("other", 5, (2, 0, 1), players=("Ada", "Bo"))) == ["Z beats X and Y for Ada and Bo"]


def test_each_race_begins_further_down_the_list():
    assert ["".join(shown(Story("news", 5), race=race)) for race in (1, 4)] == ["abcdefghijkl", "ghijklabcdef"]


def test_a_ration_keeps_some_for_each_race_and_for_each_half_of_it():
    def hand(race, half=None):
        return "".join(sorted(shown(Story("news", 5, half=half), replace(LETTERS, ration=3), race)))

    assert [hand(race) for race in range(1, 7)] == ["adgj", "behk", "cfil"] * 2
    assert (hand(1, half=0), hand(1, half=1)) == ("ag", "dj")


def test_what_is_likely_and_weighty_is_made_first_and_small_talk_not_at_all():
    state = SimpleNamespace(number=1)
    prospects = [(0.1, 9, 0), (0.5, 6, 1), (0.9, 2, 2)]
    stories = [(chance, state, Story("news", weight, occasion=occasion)) for chance, weight, occasion in prospects]
    commentary = replace(LETTERS, prospects=lambda state, wording: stories)
    assert [phrase.shown for phrase in likely_remarks(commentary, state, Wording())] == ["b", "a"]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("game", [READY_SET_BET, V65], ids=["ready-set-bet", "v65"])
def test_no_two_phrasings_come_out_the_same(game, language):
    commentary, wording = replace(LETTERS, phrasings=game.phrasings), Wording(translations(language))
    values = {
        name: name
        for name in ("runner", "title", "deed", "winner", "form", "money", "number", "name", "lead", "margin", "place")
    }
    stories = [Story(kind, 1, (0, 1, 2), 5, players=("Ada", "Bo"), values=values) for kind in game.phrasings]
    lines = [line for story in stories for line in shown(story, commentary, wording=wording)]
    assert [line for line in set(lines) if lines.count(line) > 1] == []
