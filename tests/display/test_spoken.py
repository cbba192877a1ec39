"""A table with keys and a voice, and no display."""

from dataclasses import replace

import pytest

from companion.controls import controls, host_numbers
from companion.controls.controls import MENU_OPEN, Controls
from companion.errors import Message, Refused
from companion.health import Health
from companion.system.hotspot import Wifi
from companion.table.table import fresh_id
from tests.support.daemon import CODE
from tests.support.runtime import runtime_for


class Listener:
    def __init__(self, table):
        self.table, self.said, self.around = table, [], {"has_voice": True}
        self.runtime = runtime = runtime_for(table, appliance=True)
        self.controls = Controls(
            table, runtime.reruns, runtime.power, runtime.file, self._around, runtime.camera, self._say
        )
        self.numbers = self.controls.host_numbers

    def _around(self):
        return replace(self.runtime.surroundings(), **self.around)

    def _say(self, *phrases, interrupts=True):
        self.said.append(" ".join(phrase.spoken for phrase in phrases))

    def press(self, *keys):
        """Returns the last that was said."""
        for key in keys:
            self.table.clock.wait(0.3)
            self.controls.press(str(key), fresh_id(), "numpad")
        return self.said[-1] if self.said else None

    def choose(self, *options):
        for option in options:
            heard = (self.said[-1] if not turn else self.press("b") for turn in range(30))
            assert any(line.endswith(f"{option}.") for line in heard), self.said
            self.press("next")
        return self.said[-1]


@pytest.fixture
def ear(table, programs):
    return Listener(table)


def test_v65_is_set_up_and_its_line_up_edited_by_ear(table, ear):
    assert ear.press("c") == "Menu. Connect a phone. Plus moves on, and Enter chooses."
    assert ear.choose("New game", "Travspillet V65", "One race") == "How many horses? 2."
    assert ear.choose("2", "3 plus", "5 minus", "20 to 29", "24") == "Done."
    assert (table.state["game"], table.race["length"]) == ("v65", 24)
    assert ear.press("a") == "1 Blue, 5 minus."
    assert ear.press("10") == "1 Blue, 0."


def test_the_address_is_spelled_and_on_the_hotspot_its_password_too(ear):
    address = "The address is 1, 9, 2, dot, 1, 6, 8, dot, 1, 0, 0, dot, 2, 0, 0, colon, 8, 0, 8, 0."
    assert ear.press("address") == ear.press("c", "next") == ear.press("b") == address
    ear.around["wifi"] = Wifi("Race-AB23", "CD45")
    assert ear.press("address").startswith(
        f"Join the Wi-Fi Race-AB23. Its password, in capitals, is C, D, 4, 5. {address}"
    )
    ear.around["url"] = None
    assert "no network yet" in ear.press("address")
    assert not any(CODE in line for line in ear.said)


def test_faults_refusals_and_closing_are_said(ear):
    assert ear.press("undo") == "There is nothing to undo."
    ear.runtime.supervisor.tell("wled", Health("fault", Message("It is unplugged.")))
    ear.press("c")
    assert ear.choose("Faults") == "WLED. It is unplugged."
    assert ear.press("c") == "The menu is closed."


def test_it_says_goodbye_before_it_shuts_down(ear, programs, monkeypatch):
    monkeypatch.setattr(controls, "FAREWELL", 0)
    ear.press("c")
    assert ear.choose("Shut down", "Shut down") == "Shutting down. Unplug in twenty seconds."
    assert programs.calls("systemctl") == ["--no-ask-password poweroff"]


def test_with_a_display_only_the_address_is_said(ear):
    ear.around["has_display"] = True
    assert ear.press("undo", "c", "b", "c") is None
    assert ear.press("address").startswith("The address is")


def test_only_the_phone_whose_number_is_typed_becomes_a_host(table, ear):
    first, second = ear.numbers.ask("", "10.42.0.5"), ear.numbers.ask("", "10.42.0.6")
    assert ear.press("address").startswith("Type the number")
    assert ear.press(*second.number) == "That phone is now a host."
    assert [ear.numbers.ask(claim.ticket, "").granted for claim in (first, second, second)] == [False, True, False]
    assert table.totals == []


def test_a_box_takes_the_number_through_its_menu(ear):
    ear.press("c")
    assert ear.choose("Make a phone the host").startswith("First open the page's menu")
    claim = ear.numbers.ask("", "10.42.0.5")
    ear.press("c")
    ear.choose("Make a phone the host")
    ear.press(*claim.number)
    assert claim.granted


def test_a_phone_that_asks_takes_no_roll_and_rolls_make_no_host(table, ear):
    claim = ear.numbers.ask("", "10.42.0.5")
    ear.press(*claim.number)
    assert (table.totals, claim.granted) == ([int(digit) for digit in claim.number], False)


def test_a_wrong_number_another_key_or_a_wait_gives_the_keys_back(table, clock, ear):
    claim = ear.numbers.ask("", "10.42.0.5")
    assert ear.press("address", *"22222").startswith("No phone shows that number.")
    assert ear.press(5, "address", 3, "b").startswith("Cancelled.")
    ear.press(6, "address", 3)
    clock.wait(MENU_OPEN)
    ear.press(7)
    assert (table.totals, claim.granted) == ([5, 6, 7], False)


def test_backspace_rubs_a_digit_out_and_enter_after_the_number_starts_no_race(table, ear):
    claim = ear.numbers.ask("", "10.42.0.5")
    assert ear.press("address", 7, 8, 9, "undo") == "7 8."
    assert ear.press("undo", "undo", *claim.number, "next") == "That phone is now a host."
    assert table.race["status"] == "waiting"
    second = ear.numbers.ask("", "10.42.0.6")
    ear.press("address", *second.number)
    table.clock.wait(controls.ENTER_AFTER_NUMBER)
    ear.press("next")
    assert (table.race["status"], table.totals) == ("running", [])


def test_numbers_lapse_and_one_phone_cannot_crowd_the_others_out(clock, ear):
    old = ear.numbers.ask("", "10.42.0.5")
    clock.wait(host_numbers.LIFETIME)
    assert not ear.numbers.grant(old.number)
    for _ in range(100):
        ear.numbers.ask("", "10.42.0.5")
    for phone in range(host_numbers.MOST - host_numbers.MOST_AN_ADDRESS):
        ear.numbers.ask("", f"10.42.1.{phone}")
    with pytest.raises(Refused, match="Too many phones"):
        ear.numbers.ask("", "10.42.2.1")
