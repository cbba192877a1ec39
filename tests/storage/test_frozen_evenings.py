"""Evenings that release 0c471f5 stored, and what it exported of them. The samples are never changed."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

EVENINGS = sorted((Path(__file__).parents[1] / "samples" / "evenings").iterdir())


@pytest.fixture(params=EVENINGS, ids=lambda sample: sample.name)
def sample(request, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "journal.sqlite")) as journal:
        journal.executescript((request.param / "journal.sql").read_text(encoding="utf-8"))
    return request.param


def as_far_as(frozen, now):
    """What is there now, without the fields that later releases have added."""
    if isinstance(frozen, dict) and isinstance(now, dict):
        return {name: as_far_as(frozen[name], now[name]) for name in frozen if name in now}
    if isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        return [as_far_as(*pair) for pair in zip(frozen, now, strict=True)]
    return now


def cells(spreadsheet):
    return list(csv.reader(io.StringIO(spreadsheet.decode(), newline="")))


def test_it_opens_whole_and_exports_the_same(sample, served):
    game = f"/api/games/{served.state['number']}"
    routes = {"state.json": "/api/state", "games.json": "/api/games", "game.json": f"{game}.json"}
    routes |= {"game.csv": f"{game}.csv"}
    if served.state["game"] == "v65":
        routes |= {name: f"/api/files/{name}" for name in ("box.json", "horses.csv")}
    for name, route in routes.items():
        frozen, now = (sample / name).read_bytes(), served.request(route)[1]
        if name.endswith(".json"):
            assert as_far_as(json.loads(frozen), now) == json.loads(frozen), name
        elif name == "game.csv":  # rows and columns may follow the frozen ones
            rows = cells(frozen)
            assert [row[: len(rows[0])] for row in cells(now)[: len(rows)]] == rows
        else:
            assert now == frozen, name


def test_it_can_be_taken_back_and_played_on(sample, served):
    before = served.state
    if before["step"] == "game-over":
        served.undo()
        assert served.state["step"] != "game-over"
        served.next()
        assert (served.state["step"], served.race) == ("game-over", before["race"])
    else:
        served.command("roll", **{"trot": 3} if before["game"] == "v65" else {"total": 7})
        assert (served.state["questions"], served.race["rolls"]) == ([], before["race"]["rolls"] + 1)
