"""Worn keys of every kind: a numpad, keys on the header, and the box's firmware under MicroPython."""

import pytest

from companion.devices.box_protocol import KEYS, LineReader, encode
from companion.devices.button_box import PRESSES
from tests.support.runtime import runtime_for
from tests.support.waiting import until
from tests.support.worn_keys import WornKeypad, WornNumpad, contacts

BOUNCES = [(), (10, 10), (1, 1, 2, 2, 5, 1), (25, 20), (10, 10) * 5]
# Each is steps of milliseconds with the keys that are down, and the presses that they make.
CONTACTS = [
    *((contacts("7", held=held, bounce=bounce), ["7"]) for held in (40, 400) for bounce in BOUNCES),
    ([(1, "7"), (1,), (2, "7"), (1,), *contacts("7", held=14)], ["7"]),
    ([(100, "7"), (15,), *contacts("7")], ["7"]),
    ([*contacts("7", held=40), *contacts("7", held=40)], ["7", "7"]),
    ([(50, "7"), (20, "7", "8"), (10, "8"), (10, "7", "8"), *contacts("8")], ["7", "8"]),
    (contacts("c", held=2800), ["c"]),
    ([(1500, "c"), (10,), *contacts("c", held=1600)], ["shut-down"]),
    ([(50, "c"), (50, "c", "7"), (40,)], ["c", "7"]),
    ([*contacts("a"), *contacts("b", held=1500)], ["a", "b"]),
    ([(200, "b"), (1100, "a", "b"), (10, "b"), (10, "a", "b"), *contacts("b")], ["admit"]),
    ([(50, "a"), (500, "a", "b"), *contacts("a")], []),
]


@pytest.fixture
def controls(table):
    return runtime_for(table).controls


@pytest.mark.parametrize(("kind", "caps"), [(WornKeypad, {}), (WornNumpad, {"a": "0", "b": "+", "c": "."})])
def test_a_press_counts_once_however_it_bounces(controls, kind, caps):
    keys = kind(controls)
    for steps, meant in CONTACTS:
        outcome = keys.play(*((ms, *(caps.get(key, key) for key in down)) for ms, *down in steps))
        assert [key for key, _told in outcome] == meant, steps


def test_the_firmware_makes_the_same_presses(pico):
    def sent():
        return LineReader().feed(b"\n".join([*pico.sent, b""]))

    def presses():
        return [PRESSES[int(key)] for key in {words[2]: words[3] for words in sent() if words[0] == "KEY"}.values()]

    pico.send_to_box(encode("HELLO", "s1", 1, 4, 500))
    until(sent)
    expected = []
    for steps, meant in [*CONTACTS, (contacts(KEYS[0]), [KEYS[0]])]:
        # Its clock leaps over the long steps, which it would else scan through.
        pico.play(
            *(part for ms, *down in steps for part in [(min(ms, 50), *down), (min(0, 50 - ms), *down)] if part[0])
        )
        for key in meant:
            expected.append(key)
            until(lambda: presses() == expected, presses)
            pico.send_to_box(encode("ACK", "s1", len(expected)))


@pytest.mark.parametrize("kind", [WornNumpad, WornKeypad])
@pytest.mark.parametrize("bounce", BOUNCES)
def test_totals_of_two_digits_and_held_keys_are_one_roll_each(table, clock, controls, kind, bounce):
    keys, thrown = kind(controls), [10, 11, 11, 12, 2, 7, 7, 10, 10]
    for total in thrown:
        keys.press(total, held=400 if total == 7 else 40, bounce=bounce)
        clock.wait(0.5)
    assert table.totals == thrown


def test_noise_on_a_wire_is_no_press(controls):
    assert WornKeypad(controls).play((3, "7"), (40,)) == []


def test_a_stuck_key_that_bounces_as_it_comes_free_is_no_press(table, controls):
    keys = WornKeypad(controls, stuck=["7"])
    keys.press(7)
    keys.press(8)
    keys.press(7)
    assert table.totals == [8, 7]
