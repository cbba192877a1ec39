"""What the caller knows of the players from History."""

import random
import threading
from queue import Queue
from types import SimpleNamespace

from companion.games.past import Past, Result
from companion.games.past_stories import crowning, greetings, title_race
from companion.games.people import standings
from companion.runtime.past_job import PastJob
from companion.table import past_games
from companion.table.past_games import past_of
from tests.support.truth import PAST_CHECKS, EarlierGames, alone_on_top, assert_all_true
from tools.rehearsal import Rehearsal

NAMES = ("Ada", "Bo", "Cy")


def sit_down(table, names=NAMES):
    table.command("new-game", game="ready-set-bet", players=[{"name": name} for name in names])


def play(table, winner, names=NAMES, races=4):
    """Four wins every race, and only the winner has backed it."""
    sit_down(table, names)
    for _ in range(races):
        for _ in range(6):
            table.command("roll", total=4)
        if winner:
            table.command("place", player=winner, bet="win:4", square=2, value=5)
        for name in names:
            table.command("done", player=name)
        table.command("next")


def past(table):
    return past_of(table.snapshot.play, table.history)


def test_only_finished_games_of_this_kind_with_a_loser_count_and_names_ignore_case(table):
    play(table, "Bo")
    play(table, "ADA", ("ADA", "Bo", "Di"))
    play(table, None)
    play(table, "Cy", races=2)
    table.command("new-game", game="v65")
    assert past(table).results == ()
    play(table, "Cy")
    known = past(table)
    assert [(known.played(name), known.streak(name), known.never_won(name)) for name in NAMES] == [
        (2, 1, False),
        (2, 0, False),
        (1, 0, True),
    ]


def test_never_is_not_said_when_there_are_more_games_than_are_read(table, monkeypatch):
    for winner in ("Cy", "Bo", "Bo"):
        play(table, winner)
    sit_down(table)
    monkeypatch.setattr(past_games, "GAMES_READ", 3)
    assert (past(table).drought("Cy"), past(table).never_won("Cy")) == (2, False)


def test_the_job_reads_history_for_a_game_with_players(table):
    play(table, "Bo")
    sit_down(table)
    read, stop = Queue(), threading.Event()
    job = threading.Thread(target=PastJob(table, table.history, read.put).run, args=(stop, lambda health: None))
    job.start()
    try:
        known = read.get(timeout=30)
    finally:
        stop.set()
        job.join()
    assert (known.game, known.streak("Bo")) == (table.snapshot.play.number, 1)


def test_the_champion_is_greeted_as_such_but_not_from_what_was_read_for_another_game():
    stage, results = Rehearsal(), (Result(frozenset(["ada", "bo", "cy"]), frozenset(["bo"])),)
    for stale in (False, True):
        sit_down(stage)
        stage.recall(Past(stage.table.snapshot.play.number - stale, results, whole=True))
        stage.said.clear()
        stage.wait(60)
        (greeting,) = (said.line.shown for said in stage.said if "Bo" in said.line.shown)
        assert any(word in greeting for word in ("champion", "last time", "title")) != stale


def test_every_story_of_earlier_games_is_true():
    def samples(dice):
        for _ in range(400):
            earlier, money = EarlierGames.made_up(NAMES, dice), {name: dice.randrange(4) for name in NAMES}
            leader = next((name for name in NAMES if alone_on_top(money, name)), None)
            table, known = standings(money, dict.fromkeys(NAMES, "red")), earlier.past
            stories = (*greetings(known, NAMES), *title_race(known, table, 5), *crowning(known, table))
            yield SimpleNamespace(earlier=earlier, leader=leader, over=True), stories

    assert_all_true(PAST_CHECKS, PAST_CHECKS, samples(random.Random(1)))
