"""The dates in History, on a Pi that has been without power and internet for a month."""

import time

import pytest

from companion.system import machine
from companion.table.table import fresh_id

DAY = 24 * 3600


def date_of_a_new_game(table):
    number = table.submit({"id": fresh_id(), "type": "new-game", "game": "ready-set-bet"}, "box").play.number
    return table.history.export(number)["began"]


def tap(table, date, **fields):
    command = {"id": fresh_id(), "given_at": 1000 * date, "sent_at": 1000 * date, **fields}
    table.submit(command, seat=fields.get("player"))


def test_games_are_dated_by_the_hosts_phone_from_its_first_tap_on(table, clock):
    today = time.time() + 30 * DAY
    tap(table, today, type="join", name="Ada")
    table.command("join", name="Bo", given_at=None, sent_at=None)
    tap(table, today + 99 * DAY, type="done", player="Ada")  # a player's own phone is not believed
    clock.wait(DAY)
    assert date_of_a_new_game(table) == pytest.approx(today + DAY, abs=1)


@pytest.mark.parametrize("seconds", [12.5, 1e12])
def test_a_programs_own_clock_is_no_date(table, seconds):
    tap(table, seconds, type="roll", total=7)
    assert date_of_a_new_game(table) == pytest.approx(time.time(), abs=DAY)


@pytest.fixture
def offline_pi(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "MODEL", tmp_path / "model")
    monkeypatch.setattr(machine, "CLOCK_SET", tmp_path / "synchronized")
    machine.MODEL.write_bytes(b"Raspberry Pi 4 Model B Rev 1.4\0")


def test_a_pi_gives_no_date_until_a_time_server_has_answered(offline_pi, table):
    tap(table, 12.5, type="roll", total=7)
    assert table.history.export(1)["began"] == date_of_a_new_game(table) == 0
    machine.CLOCK_SET.touch()
    assert date_of_a_new_game(table) == pytest.approx(time.time(), abs=DAY)


def test_a_game_that_began_with_no_date_gets_that_of_the_hosts_first_tap(offline_pi, table):
    today = time.time() + 30 * DAY
    tap(table, today, type="roll", total=7)
    assert table.history.export(1)["began"] == pytest.approx(today, abs=1)
