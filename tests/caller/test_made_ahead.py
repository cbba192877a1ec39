"""A voice that takes time to make a sentence."""

import contextlib
import random
from pathlib import Path

from companion.caller import common_calls
from companion.caller.wording import natural_estimate, wording_for
from companion.errors import CompanionError
from companion.games.moments import Kind
from companion.languages import languages
from companion.storage.journal import Journal
from companion.table.table import Table, fresh_id
from tests.support.races import TIED_RACE
from tools.rehearsal import Rehearsal
from tools.rehearsed_evening import SlowRehearsal

NEVER = 1e9


def muddle(dice, state):
    """A table that mostly rolls, and gets everything wrong now and then."""
    roll, total = dice.randint(1, max(1, state.throws)), dice.choice([2, 4, 4, 4, 5, 7, 9, 10, 10, 12])
    if state.status == "finished" and dice.random() < 0.3:
        return ("strike", {"roll": state.questions[0].roll}) if state.questions else ("next", {})
    if state.questions and dice.random() < 0.08:
        return "correct", {"roll": state.questions[0].roll, "total": total}
    if dice.random() < 0.75:
        if state.questions:  # a total that is pressed would be taken as the answer
            return "insert", {"roll": state.throws, "total": total}
        return "roll", {"total": total}
    return dice.choice(
        [
            ("undo", {}),
            ("undo", {}),
            ("redo", {}),
            ("doubt", {"reason": dice.choice(list(common_calls.TROUBLE))}),
            ("correct", {"roll": roll, "total": total}),
            ("correct", {"roll": roll, "total": total, "race": 1, "overrule": True}),
            ("insert", {"roll": roll, "total": total}),
            ("strike", {"roll": roll}),
        ]
    )


def test_every_required_call_of_a_race_is_in_the_repertoire_from_the_start():
    dice, kinds, templates, table = random.Random(3), set(), set(), Table(Journal(Path(":memory:")), lambda: 0)

    def command(kind, **fields):
        return table.submit({"id": fresh_id(), "type": kind, **fields})

    for language in [*languages()] * 4:
        command("set", language=language, names={"4": {"name": "Siobhán", "spoken": "Shivawn"}})
        snapshot = command("new-game", game="ready-set-bet")
        wording = wording_for(snapshot.preferences)
        repertoire = common_calls.repertoire(snapshot, wording)
        assert len(repertoire) <= 120
        for _ in range(90):
            kind, fields = muddle(dice, snapshot.state)
            with contextlib.suppress(CompanionError):
                snapshot = command(kind, **fields)
            # A call may have to wait, and is worded when its turn comes.
            for moment in (moment for happening in snapshot.recent[-2:] for moment in happening.moments):
                call = common_calls.call(snapshot, moment, wording)
                if call and moment.kind not in (Kind.LINE_UP, Kind.GAME_OVER):
                    assert {phrase.spoken for phrase in call.brief} <= set(repertoire)
                    kinds.add(moment.kind)
                    templates.update(phrase.template for phrase in call.brief)
    assert kinds >= {*Kind, "bets-open", "race-on", "settled-again", "left-unfinished"} - {
        *(Kind.LINE_UP, Kind.GAME_OVER, Kind.MOVE, Kind.HOME, Kind.MERGED)
    }
    assert templates >= {"Tied for second:", "Tied for third:", "But a roll is still in doubt.", "The roll in doubt:"}


def test_a_voice_that_has_only_the_repertoire_calls_the_race_in_brief_and_the_rest_in_full():
    stage = SlowRehearsal(natural_estimate, natural_estimate, making=NEVER)
    stage.command("next")
    stage.roll(TIED_RACE, 2.5)
    stage.wait(30)
    running = [phrase for said in stage.said if said.snapshot.status == "running" for phrase in said.line.phrases]
    assert stage.lost() == []
    assert {phrase.spoken for phrase in running} <= stage.made
    assert "Lucky Seven wins a thriller! Crazy Eight and Cloud Nine tie for second, so nobody is third." in [
        said.line.shown for said in stage.said
    ]
    assert stage.remarks()


def test_a_brief_call_that_is_not_ready_is_still_said():
    stage = Rehearsal(planned=lambda phrases: float("inf"))
    stage.roll(TIED_RACE, 1)
    stage.wait(30)
    assert stage.lost() == []


def test_a_slow_voice_is_asked_for_little_and_still_has_remarks():
    stage = SlowRehearsal(natural_estimate, natural_estimate, making=1.5)
    stage.command("next")
    stage.wait(3)
    for total in TIED_RACE[:-1]:
        before = set(stage.asked)
        stage.roll([total], 2.5)
        assert len(set(stage.asked) - before) <= 4
    assert len(stage.remarks()) > len(TIED_RACE) / 3


def test_the_next_rolls_news_is_foreseen():
    stage = Rehearsal()
    stage.roll([7, 6, 7, 5], 4)
    snapshot = stage.table.snapshot
    likely = common_calls.likely_lines(snapshot, wording_for(snapshot.preferences))
    stage.said.clear()
    stage.roll([7], 4)
    assert len(likely) < 20
    assert stage.remarks()[0].line.spoken in likely


def test_a_table_that_wants_only_numbers_has_nothing_more_made():
    stage = Rehearsal()
    stage.command("set", commentary="numbers")
    snapshot = stage.table.snapshot
    assert common_calls.likely_lines(snapshot, wording_for(snapshot.preferences)) == []
