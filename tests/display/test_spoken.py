"""A table with keys and a voice, and no display."""

import pytest

from companion.controls import controls
from companion.errors import Message
from companion.health import Health
from companion.system.hotspot import Wifi
from tests.support.daemon import CODE
from tests.support.listener import Listener


@pytest.fixture
def ear(table, programs):
    return Listener(table)


def test_v65_is_set_up_and_its_line_up_edited_by_ear(table, ear):
    assert ear.press("c") == "Menu. Connect a phone. Plus moves on, and Enter chooses."
    assert ear.choose("New game", "Travspillet V65", "One race", "We key each throw") == "How many horses? 2."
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


def test_the_menu_admits_a_phone_for_keys_that_cannot_be_held(ear):
    ear.press("c")
    assert ear.choose("Make a phone the host").startswith("First open the page's menu")
    requests = ear.controls.host_requests
    ticket = requests.join("10.42.0.5")
    assert requests.stage(ticket) == "turn"
    ear.press("c")
    assert (ear.choose("Make a phone the host"), requests.stage(ticket)) == ("That phone is now a host.", "admitted")
