import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.errors import Refused
from companion.games.spreadsheet import spreadsheet_cell
from companion.table.rebuild import rebuild
from companion.table.reruns import LINGER, PACE, Reruns
from companion.validation import plain
from tests.support.races import TIED_FINISH, TIED_RACE
from tests.support.v65 import quick_race
from tests.support.waiting import PATIENCE

FORMULA = '=HYPERLINK("x") Ærø'


@pytest.fixture
def played(served):
    served.seat("Ada", FORMULA)
    served.roll(*TIED_RACE)
    served.place(FORMULA, 5, "win:7", 1)
    served.command("adjust", player="Ada", amount=-2, note="-spilt tea")
    served.next()
    served.roll(6, 6)
    return served


def test_a_new_game_keeps_the_old_one_which_can_be_resumed_also_after_a_restart(table):
    table.seat("Ada")
    table.roll(4)
    first = table.state
    table.command("new-game", game="ready-set-bet")
    table.roll(9)
    second = table.state["number"]
    table.command("resume", number=first["number"])
    assert (table.race, table.state["players"]) == (first["race"], first["players"])
    resumed = table.state
    table.restart()
    assert table.state == resumed
    table.roll(4)
    assert table.space(4) == 5
    table.command("resume", number=second)
    assert table.totals == [9]


def test_past_games_are_listed_newest_first_a_page_at_a_time(played):
    for _ in range(10):
        played.command("new-game", game="ready-set-bet")
    page = played.request("/api/games")[1]
    assert (len(page["games"]), page["more"]) == (10, True)
    (oldest,) = played.request(f"/api/games?before={page['games'][-1]['number']}")[1]["games"]
    assert (oldest["over"], oldest["winners"], oldest["standings"][0]["money"]) == (False, ["7", None], 15)


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_game_that_does_not_exist(played, number):
    assert played.request(f"/api/games/{number}.json")[0].status == 404
    assert played.post({"id": "x", "type": "resume", "number": number})[0] in (400, 404)


def test_the_json_export_has_every_roll_token_and_sum(played):
    export = played.request("/api/games/1.json")[1]
    first, second = export["races"]
    assert (export["format"], first["totals"], first["positions"], second["totals"]) == (
        1,
        TIED_RACE,
        TIED_FINISH,
        [6, 6],
    )
    assert (first["tokens"][0]["player"], first["accounts"][1]["after"]) == (FORMULA, 15)


def test_in_the_csv_names_stay_text_and_amounts_stay_numbers(played):
    data = played.request("/api/games/1.csv")[1]
    rows = [row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig"))) if row["race"] == "1"]
    assert data.startswith(b"\xef\xbb\xbf")
    assert [int(row["value"]) for row in rows if row["what"] == "roll"] == TIED_RACE
    assert [(row["player"], row["amount"], row["note"]) for row in rows if row["what"] in ("won", "adjustment")] == [
        ("Ada", "-2", "'-spilt tea"),
        (f"'{FORMULA}", "15", ""),
    ]


def test_each_finished_race_has_its_winner_and_order_and_a_tie_shares_a_rank(played):
    played.command("set", names={"7": {"name": "=Lyn"}})
    order = [(1, "7"), (2, "8"), (2, "9"), (4, "2/3"), (5, "5"), (6, "11/12"), (7, "4"), (7, "6"), (7, "10")]
    (listed,) = played.request("/api/games")[1]["games"]
    assert listed["orders"] == [[{"rank": rank, "horse": horse} for rank, horse in order], []]
    headings, *rows = csv.reader(io.StringIO(played.request("/api/games/1.csv")[1].decode("utf-8-sig")))
    assert (headings[-2:], {len(row) for row in rows}) == (["horse", "horse name"], {len(headings)})
    assert [(row[0], row[1], row[4], *row[-2:]) for row in rows if row[-2]] == [
        ("1", "winner", "1", "'7", "'=Lyn"),
        *(("1", "place", str(rank), f"'{horse}", "'=Lyn" if horse == "7" else "") for rank, horse in order),
    ]


def test_a_v65_race_has_them_too_without_the_disqualified_or_the_other_games_names(table):
    table.command("set", names={"7": {"name": "Lyn"}})
    quick_race(table, 20, ("Ada", "0"), ("Bo", "0"), ("7", "0"))
    table.next()
    table.command("disqualify", horse="Ada")
    table.command("home", horse="7")
    listed = plain(table.history.page(None))["games"][0]
    assert (listed["orders"], listed["numbered"]) == ([[{"rank": 1, "horse": "7"}, {"rank": 2, "horse": "Bo"}]], False)
    assert [row[:5] for row in table.history.rows(listed["number"])[1:]] == [
        (1, "place", None, "7", 1),
        (1, "place", None, "Bo", 2),
        (1, "winner", None, "7", 1),
    ]


@pytest.mark.parametrize("name", ["+1", "@home", "007", "2/3", "true", "\t=1"])
def test_text_that_a_spreadsheet_would_reinterpret(name):
    assert spreadsheet_cell(name) == f"'{name}"


def test_a_crowd_of_phones_costs_one_reading_of_each_game_which_holds_no_roll_up(played, monkeypatch):
    played.command("new-game", game="ready-set-bet")
    read, begun, go_on = [], threading.Event(), threading.Event()

    def slowly(entries):
        begun.set()
        go_on.wait(PATIENCE)
        read.append(rebuild(entries))
        return read[-1]

    monkeypatch.setattr("companion.table.history.rebuild", slowly)
    with ThreadPoolExecutor(8) as crowd:
        pages = crowd.map(played.request, ["/api/games"] * 8)
        begun.wait(PATIENCE)
        played.roll(7)
        assert not read
        go_on.set()
        assert [len(page["games"]) for _, page in pages] == [2] * 8
    assert len(read) == 1


def test_a_game_that_is_resumed_and_left_again_is_listed_as_it_then_stands(table):
    history = table.history
    table.roll(4)
    for rolls, winners in ([], (None,)), ([4] * 5, ("4",)):
        table.command("resume", number=1)
        table.roll(*rolls)
        table.command("new-game", game="v65")
        assert history.page(None).games[-1].winners == winners


def test_a_rerun_runs_on_the_strip_and_leaves_the_game_alone(table, clock):
    table.roll(*TIED_RACE)
    table.next()
    before, reruns, seen = table.state, Reruns(table), []
    reruns.show(table.history.play(1), 1)
    for _ in TIED_RACE:
        clock.wait(PACE + 0.01)
        reruns.tick()
        seen.append([runner.space for runner in reruns.shown.track.runners])
    assert (seen[1][0], seen[-1]) == (5, list(TIED_FINISH.values()))
    clock.wait(LINGER + 0.01)
    reruns.tick()
    assert reruns.shown is table.snapshot and table.state == before


def test_a_real_roll_ends_a_rerun_and_none_starts_in_mid_race(table):
    table.roll(*[4] * 6)
    table.next()
    reruns = Reruns(table)
    with pytest.raises(Refused, match="no race 2"):
        reruns.show(table.history.play(1), 2)
    reruns.show(table.history.play(1), 1)
    table.roll(7)
    assert reruns.shown is table.snapshot
    with pytest.raises(Refused, match="must wait"):
        reruns.show(table.history.play(1), 1)
