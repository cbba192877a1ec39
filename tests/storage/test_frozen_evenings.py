"""What earlier releases stored, and what they exported of it. The samples are never changed.

Release 93f52bc made the careless evenings and the saved-all file, and 0c471f5 the other evenings.
"""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.daemon import companion
from companion.settings_file import SettingsFile
from tests.support.daemon import Client, settings_text
from tests.support.saved_files import files_in

SAMPLES = Path(__file__).parents[1] / "samples"
EVENINGS, SAVED_ALL = sorted((SAMPLES / "evenings").iterdir()), SAMPLES / "saved-all-1"
RENAMED = {"trot_die": "marked_die"}
DROPPED = {"passes"}  # the names that a player's own link was signed for


@pytest.fixture(params=EVENINGS, ids=lambda sample: sample.name)
def sample(request, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "journal.sqlite")) as journal:
        journal.executescript((request.param / "journal.sql").read_text(encoding="utf-8"))
    return request.param


def as_far_as(frozen, now):
    """What is there now, without the fields that later releases have added."""
    if isinstance(frozen, dict) and isinstance(now, dict):
        now = {old: now[new] for old, new in RENAMED.items() if new in now} | now
        now |= {name: frozen[name] for name in DROPPED & frozen.keys()}
        return {name: as_far_as(frozen[name], now[name]) for name in frozen if name in now}
    if isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        return [as_far_as(*pair) for pair in zip(frozen, now, strict=True)]
    return now


def cells(spreadsheet):
    return list(csv.reader(io.StringIO(spreadsheet.decode(), newline="")))


def assert_whole(sample, served):
    game = f"/api/games/{served.state['number']}"
    routes = {"state.json": "/api/state", "games.json": "/api/games", "game.json": f"{game}.json"}
    routes |= {"game.csv": f"{game}.csv"}
    if served.state["game"] == "v65":
        routes |= {name: f"/api/files/{name}" for name in ("box.json", "horses.csv")}
    routes |= {f"others/{path.name}": f"/api/games/{path.name}" for path in sample.glob("others/*")}
    for name, route in routes.items():
        frozen, now = (sample / name).read_bytes(), served.request(route)[1]
        if name.endswith(".json"):
            assert as_far_as(json.loads(frozen), now) == json.loads(frozen), name
        elif route.startswith("/api/games/"):  # rows and columns may follow the frozen ones
            rows = cells(frozen)
            assert [row[: len(rows[0])] for row in cells(now)[: len(rows)]] == rows, name
        else:
            assert now == frozen, name


def test_it_opens_whole_and_exports_the_same(sample, served):
    assert_whole(sample, served)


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


def assert_settings_as_saved(file):
    settings = file.settings
    strip = settings.strip
    assert (strip.leds, strip.layout, strip.brightness, strip.rotation) == (256, "panel", 60, 180)
    assert (settings.speaker.volume, settings.display.upside_down) == (70, True)
    assert (list(settings.network.names), settings.wled.host) == (["stable.example"], None)


def test_a_saved_all_file_brings_back_every_game_and_the_settings(tmp_path):
    (config := tmp_path / "settings.toml").write_text(settings_text())
    with companion(SettingsFile(config), tmp_path / "data", "127.0.0.1", 0) as running:
        saved = (SAVED_ALL / "race-companion.backup").read_bytes()
        status, answer = Client(running.address.port).as_host("/page/backup", saved)
        assert status == 200, answer
    with companion(file := SettingsFile(config), tmp_path / "data", "127.0.0.1", 0) as running:
        assert_whole(SAVED_ALL, Client(running.address.port))
        assert_settings_as_saved(file)


def test_a_settings_file_with_values_that_were_set_aside_still_loads(tmp_path):
    assert_settings_as_saved(SettingsFile(Path(shutil.copy(SAVED_ALL / "settings.toml", tmp_path))))


def test_a_saved_all_file_of_format_2_also_brings_the_camera_and_the_recordings(tmp_path):
    """It has the same games and settings."""
    (config := tmp_path / "settings.toml").write_text(settings_text())
    sample, data = SAMPLES / "saved-all-2", tmp_path / "data"
    with companion(SettingsFile(config), data, "127.0.0.1", 0) as running:
        saved = (sample / "race-companion.backup").read_bytes()
        assert Client(running.address.port).as_host("/page/backup", saved)[0] == 200
    with companion(file := SettingsFile(config), data, "127.0.0.1", 0) as running:
        assert_whole(SAVED_ALL, Client(running.address.port))
        assert_settings_as_saved(file)
    assert files_in(data, "camera", "focus", "sounds") == {
        "camera/ready-set-bet/learnt.npz": (SAMPLES / "camera-1.npz").read_bytes(),
        "focus": b"2.5",
        **dict.fromkeys(("sounds/gasp.wav", "sounds/da/så-er-de-løbet.wav"), (sample / "beep.wav").read_bytes()),
    }
