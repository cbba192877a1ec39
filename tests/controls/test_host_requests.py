"""Becoming a host, at a table that has keys and neither a display nor a voice."""

import pytest

from companion.controls.host_requests import GAP, MOST, MOST_AN_ADDRESS, SILENCE, TRIES, TURN
from companion.errors import Refused
from tests.support.runtime import runtime_for
from tests.support.worn_keys import WornKeypad, WornNumpad


class Room:
    """The table's keys, and phones that have Become the host open."""

    def __init__(self, table, kind=WornNumpad):
        controls = runtime_for(table).controls
        self.keys, self.requests, self._clock, self.asking = kind(controls), controls.host_requests, table.clock, {}

    def ask(self, name):
        self.asking[name] = self.requests.join(name)
        return self.stages[name]

    @property
    def stages(self):
        return {name: self.requests.stage(ticket) for name, ticket in self.asking.items()}

    def wait(self, seconds):
        for _ in range(round(seconds)):
            self._clock.wait(1)
            stages = self.stages
        return stages

    def hold(self):
        [(_key, told)] = self.keys.hold("a", "b", ms=1200)
        return told.text()


@pytest.fixture
def room(table):
    return Room(table)


@pytest.mark.parametrize("kind", [WornNumpad, WornKeypad])
def test_two_keys_held_in_mid_race_admit_the_phone_and_leave_the_game_alone(table, kind):
    room = Room(table, kind)
    table.roll(7)
    before = table.state
    assert room.hold().startswith("First open the page's menu")
    assert room.ask("Ada") == "turn"
    assert room.keys.hold("a", "b", ms=400) == []
    assert (room.hold(), room.stages) == ("That phone is now a host.", {"Ada": "admitted"})
    assert (room.requests.stage(""), room.requests.stage("a guess")) == ("over", "over")
    assert room.wait(2 * GAP) == {"Ada": "admitted"}, "its Wi-Fi may be slow"
    assert (room.wait(TURN), table.state) == ({"Ada": "over"}, before)


def test_a_watchers_request_takes_no_throw_and_neither_throws_nor_the_address_admit_it(table, room):
    room.ask("watcher")
    assert room.keys.hold("a", ms=2000) == [("address", None)]
    for total in (7, 4, 9, 5, 8, 6):
        room.wait(1)
        room.keys.press(total)
    assert (table.totals, room.stages) == ([7, 4, 9, 5, 8, 6], {"watcher": "turn"})


def test_keys_that_are_held_out_of_turn_admit_nobody_and_the_turn_comes(room):
    assert (room.ask("watcher"), room.ask("Ada")) == ("turn", "waiting")
    assert (room.hold(), room.stages) == (
        "Not yet. Do as your own phone says.",
        {"watcher": "once-more", "Ada": "waiting"},
    )
    assert room.wait(TURN) == {"watcher": "over", "Ada": "waiting"}
    assert room.wait(GAP) == {"watcher": "over", "Ada": "turn"}
    room.hold()
    assert room.stages == {"watcher": "over", "Ada": "admitted"}


def test_with_another_phone_waiting_it_takes_two_holds_and_a_third_admits_nobody(room):
    room.ask("Ada")
    room.ask("watcher")
    for stage in ("once-more", "admitted", "admitted"):
        room.hold()
        assert room.stages == {"Ada": stage, "watcher": "waiting"}


@pytest.mark.parametrize("ending", ["too late", "closed", "asleep"])
def test_keys_held_for_a_turn_that_has_just_ended_do_not_admit_the_next_phone(room, ending):
    room.ask("Ada")
    room.ask("watcher")
    ticket = room.asking["Ada"] if ending == "too late" else room.asking.pop("Ada")
    if ending == "closed":
        room.requests.withdraw(ticket)
    room.wait({"too late": TURN, "closed": 1, "asleep": SILENCE}[ending])
    assert room.hold().startswith("Not yet.")
    assert (room.requests.stage(ticket), room.stages["watcher"]) == ("over", "waiting")
    assert room.wait(GAP)["watcher"] == "turn"


def test_one_phone_cannot_fill_the_line_and_those_that_have_gone_leave_it(clock, room):
    for _ in range(MOST_AN_ADDRESS):
        room.requests.join("watcher")
    with pytest.raises(Refused, match="Too many phones"):
        room.requests.join("watcher")
    for phone in range(MOST - MOST_AN_ADDRESS):
        room.requests.join(f"10.42.1.{phone}")
    with pytest.raises(Refused, match="Too many phones"):
        room.ask("Ada")
    clock.wait(SILENCE)
    assert room.ask("Ada") == "turn"


def test_wrong_numbers_end_the_turn_and_the_next_comes_no_sooner_for_it(room):
    room.ask("guesser")
    number = room.requests.number_to_show()
    for wrong in ("", "æ\ud800", f"{number}0")[:TRIES]:
        with pytest.raises(Refused, match="not the number"):
            room.requests.type_number(room.asking["guesser"], wrong)
    room.requests.type_number(room.asking["guesser"], number)
    room.ask("ada")
    assert room.wait(TURN - 1) == {"guesser": "over", "ada": "waiting"}
    assert (room.requests.number_to_show(), room.wait(1)["ada"]) == (None, "turn")
    room.requests.type_number(room.asking["ada"], room.requests.number_to_show())
    assert room.stages == {"guesser": "over", "ada": "admitted"}
