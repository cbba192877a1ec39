"""The page's types, as `tsc` reads them. Structs are not checked when they are made, so real JSON is checked here."""

import json
import os
import re
import subprocess
from dataclasses import replace

import pytest
from msgspec import Struct, field

from companion.games.catalogue import GAMES
from companion.health import working
from companion.runtime.health_view import health_view
from companion.table.table import fresh_id
from companion.validation import plain
from tests.games.snails import game as snails
from tools.install_test_tools import ROOT, TOOLS
from tools.load import evenings
from tools.page_types import declarations

TSC = ROOT / "node_modules" / ".bin" / "tsc"


@pytest.fixture
def errors(tmp_path):
    """What `tsc` says of some lines, by their numbers from 1."""
    if not TSC.exists():
        pytest.skip("TypeScript is not installed")

    def check(games, lines):
        (tmp_path / "types.d.ts").write_text(declarations(games), encoding="utf-8")
        (tmp_path / "page.ts").write_text("\n".join(lines), encoding="utf-8")
        said = subprocess.run(
            [TSC, "--strict", "--noEmit", "--lib", "es2023", "types.d.ts", "page.ts"],
            cwd=tmp_path,
            env=os.environ | {"PATH": f"{TOOLS / 'bin'}{os.pathsep}{os.environ['PATH']}"},
            capture_output=True,
            text=True,
            check=False,
        )
        found = {int(line): text for line, text in re.findall(r"^page\.ts\((\d+),\d+\): (.*)", said.stdout, re.M)}
        assert "types.d.ts" not in said.stdout
        assert bool(found) == bool(said.returncode), said.stdout + said.stderr
        return found

    return check


@pytest.mark.parametrize(("name", "namespace"), [("ready-set-bet", "ReadySetBet"), ("v65", "V65")])
def test_a_whole_game_fits_its_types(table, errors, name, namespace):
    values, moments, views = [], set(), GAMES[name].views
    for command, _ in evenings.game(name, seed=1):
        table.send({"id": fresh_id(), **command})
        state = table.snapshot.state
        if (moment := (command["type"], state.status, min(state.number, 3))) not in moments:
            moments.add(moment)
            values += [(f"{namespace}.State", table.state), (f"{namespace}.Command", command)]
    assert table.state["step"] == "game-over"
    for report in (*views.reports, *(f"{report}-2" for report in views.race_reports)):
        values.append((f'{namespace}.Reports["{report}"]', {"seq": 1, **plain(views.report(state, report, True))}))
    values += [
        ("Table.AnyState", table.state),
        (f"{namespace}.Export", table.history.export(table.state["number"])),
        ("Table.HistoryPage", plain(table.history.page(None))),
        ('Table.Events["health"]', plain(health_view({"box": working()}))),
    ]
    assert errors(GAMES.values(), [f"({json.dumps(value)}) satisfies {kind};" for kind, value in values]) == {}


class Renamed(Struct, omit_defaults=True):
    stage: str
    race: snails.RaceView = field(name="heat")
    note: str = ""


def renamed(race) -> Renamed:
    return Renamed("race", snails.page(race).race)


def test_a_renamed_field_fails_where_the_page_reads_it(errors):
    page = [
        "declare const state: Snails.State;",
        "state.step.length;",
        "state.race.positions;",
        "state.stage.length;",
        "state.heat.positions;",
        "state.note.length;",
        "state.note?.length;",
        '({ type: "roll", face: 3 }) satisfies Snails.Command;',
        '({ type: "roll", total: 3 }) satisfies Snails.Command;',
    ]
    assert set(errors([snails.GAME], page)) == {4, 5, 6, 7, 9}
    changed = replace(snails.GAME, views=replace(snails.GAME.views, page=renamed))
    assert set(errors([changed], page)) == {2, 3, 6, 9}
