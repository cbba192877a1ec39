"""The real driver against the real firmware, over a pty."""

import random
import signal
from itertools import pairwise
from types import SimpleNamespace

import pytest

from companion.devices import button_box
from companion.devices.box_protocol import KEYS, LineReader, encode
from companion.devices.button_box import ButtonBox, Conversation
from companion.health import DeviceFault
from companion.lights.painter import FRAME_GAP, STILL_GAP
from companion.settings import Strip
from tests.support.lights import horses_on
from tests.support.runtime import runtime_for
from tests.support.waiting import until


@pytest.fixture
def live(live_table, pico, monkeypatch):
    """A table with the box found among other serial ports."""
    ports = [SimpleNamespace(vid=0x2341, device="not-a-pico"), SimpleNamespace(vid=0x2E8A, device=pico.port)]
    monkeypatch.setattr(button_box.list_ports, "comports", lambda: ports)
    with runtime_for(live_table, box="auto").running() as runtime:
        live_table.runtime, live_table.box = runtime, lambda: runtime.supervisor.health.value["box"]
        until(lambda: live_table.box().condition == "ok")
        yield live_table


def settles_on(table, totals):
    until(lambda: table.totals == totals, lambda: table.totals)


def test_keys_move_horses_and_lights(live, pico):
    pico.press("next", 4, 4, 7, "undo", "b", 12)
    settles_on(live, [4, 4, 12])
    until(lambda: horses_on(pico.pixels) == live.race["positions"])
    until(lambda: pico.pixels[9 * 5 + 5] == (0, 190, 255))


def test_lost_acknowledgements_double_no_press(live, pico):
    pico.to_box = lambda line: b"" if b"$ACK" in line else line
    pico.press(8)
    until(lambda: sum(b"$KEY" in line for line in pico.sent) >= 3)
    pico.to_box = lambda line: line
    pico.press(9)
    settles_on(live, [8, 9])


def test_noise_and_half_lines_both_ways_lose_and_double_nothing(live, pico):
    def noisy(seed):
        chance = random.Random(seed)

        def wire(line):
            cut = chance.randrange(len(line))
            spoiled = [
                b"",
                line[:cut] + b"\n",
                line[:cut] + b"?" + line[cut + 1 :],
                chance.randbytes(40) + line,
                line * 2,
            ]
            return chance.choice(spoiled) if chance.random() < 0.25 else line

        return wire

    pico.to_box, pico.to_host = noisy(1), noisy(2)
    totals = [6, 6, 8, 8, 7, 7, 7, 2, 3, 11, 12, 5]
    for count, total in enumerate(totals, 1):
        pico.press(total)
        settles_on(live, totals[:count])
    pico.to_box = pico.to_host = lambda line: line
    pico.press(4)
    settles_on(live, [*totals, 4])


def test_unplugged_in_mid_race_and_plugged_in_again(live, pico):
    pico.press(6, 6)
    settles_on(live, [6, 6])
    pico.to_host = lambda line: line[:12] if b"$KEY" in line else line
    pico.press(10)
    pico.unplug()
    until(lambda: live.box().condition == "absent")
    live.roll(9)
    pico.to_host = lambda line: line
    pico.plug_in()
    until(lambda: live.box().condition == "ok")
    pico.press(5)
    settles_on(live, [6, 6, 9, 5])
    until(lambda: horses_on(pico.pixels) == live.race["positions"])


def test_a_box_that_hangs_in_mid_race_holds_nothing_up_and_is_taken_back(live, pico):
    pico.press(6)
    settles_on(live, [6])
    pico.process.send_signal(signal.SIGSTOP)
    live.roll(9)
    until(lambda: live.box().condition == "fault")
    pico.process.send_signal(signal.SIGCONT)
    until(lambda: live.box().condition == "ok")
    pico.press(5)
    settles_on(live, [6, 9, 5])


def test_a_change_of_strip_reaches_the_box_at_once(live, pico):
    def ruler():
        live.runtime.ruler.renew(True)
        return "".join("RGB"[pixel.index(max(pixel))] if 0 in pixel and any(pixel) else "." for pixel in pico.pixels)

    until(lambda: ruler() == "G" * 9 + "." * 81 + "R" * 9 + "." * 36 + "B" * 9, ruler)
    live.runtime.file.change({"strip": {"leds": 32, "reversed": True, "colour_order": "RGB"}})
    # The stand-in strip takes green first, so red and green change places.
    until(lambda: ruler() == "BB........GG..................RR", ruler)


def test_c_held_down_asks_for_a_shutdown(live, pico):
    pico.play((20, "c"), (-3000, "c"), (5, "c"), (40,))
    until(lambda: "Only an installed companion" in live.box().detail.text())
    assert live.state["preferences"]["pace"] == 2


def test_a_refused_key_says_why_and_the_box_goes_on(live, pico):
    pico.press("undo")
    until(lambda: live.box().detail.text() == "There is nothing to undo.")
    pico.press(7)
    settles_on(live, [7])


class Line:
    """The driver's side of a connection, on the test's clock."""

    def __init__(self, table):
        self.written, self.health = [], []
        runtime = runtime_for(table)
        box = ButtonBox(runtime.controls, runtime.painter(Strip()), Strip())
        self.talk = Conversation(box, "ttyBox", self.written.append, self.health.append)
        self.talk.step(b"")
        self.session = LineReader().feed(self.written[0])[0][1]

    def box_says(self, verb, *words):
        self.talk.step(encode(verb, self.session, *words))

    def key(self, number, key, age_ms=0):
        self.box_says("KEY", number, KEYS.index(key), age_ms)


def test_a_press_that_lay_unread_while_the_companion_was_held_up_is_not_replayed(table, clock):
    line = Line(table)
    line.box_says("READY", 1)
    clock.wait(60)
    line.key(1, "7")
    assert "too late" in line.health[-1].detail.text()
    line.key(2, "8")
    assert table.totals == [8]


def test_a_press_that_the_box_gave_up_on_is_owned_up_to(table):
    line = Line(table)
    line.box_says("READY", 1)
    line.key(2, "8")
    assert (table.totals, line.health[-1].condition, "too late" in line.health[-1].detail.text()) == (
        [8],
        "fault",
        True,
    )


def test_a_refused_press_stays_refused_when_it_is_sent_again(table):
    line = Line(table)
    line.box_says("READY", 1)
    line.key(1, "undo")
    table.roll(7)
    line.key(1, "undo", age_ms=100)
    assert table.totals == [7]


def test_presses_from_another_connection_or_of_no_key_are_ignored(table):
    line = Line(table)
    line.box_says("READY", 1)
    line.talk.step(encode("KEY", "earlier", 1, 5, 0))
    line.box_says("KEY", 1, 17, 0)
    line.box_says("KEY", 1, -1, 0)
    assert table.totals == []


def test_another_firmware_version_is_explained(table):
    with pytest.raises(DeviceFault, match=r"speaks version 2 and this companion 1\. Flash it .* companion flash"):
        Line(table).box_says("READY", 2)


def test_a_board_that_never_answers_is_reported(table, clock):
    line = Line(table)
    clock.wait(2.1)
    with pytest.raises(DeviceFault, match="does not answer"):
        line.talk.step(b"hello from some other program\r\n")


def test_a_pico_left_at_its_prompt_is_restarted(table):
    line = Line(table)
    line.talk.step(b"SyntaxError: invalid syntax\r\n>>> ")
    assert line.written[-1] == b"\x03\x04"


def test_a_slow_box_gets_one_frame_at_a_time(table, clock):
    line = Line(table)
    line.box_says("READY", 1)
    table.roll(4, 4)
    for _ in range(5):
        clock.wait(0.04)
        line.talk.step(b"")
    assert sum(b"$FRAME" in sent for sent in line.written) == 1
    line.box_says("SHOWN")
    assert sum(b"$FRAME" in sent for sent in line.written) == 2


def test_a_still_strip_is_drawn_seldom_and_a_roll_is_shown_at_once(table, clock):
    line = Line(table)
    line.box_says("READY", 1)
    table.roll(4)
    for _ in range(2):
        clock.wait(10)
        line.box_says("SHOWN")
    assert line.talk._painter.gap == STILL_GAP
    line.written.clear()
    table.roll(9)
    line.box_says("SHOWN")
    assert (line.written[0][:6], line.talk._painter.gap) == (b"$FRAME", FRAME_GAP)


def test_frames_keep_their_beat_however_long_the_box_takes_to_answer(table, clock):
    line, chance = Line(table), random.Random(1)
    line.box_says("READY", 1)
    line.box_says("SHOWN")
    table.roll(4, 4)
    line.talk.step(b"")
    times = []
    for _ in range(25):
        clock.wait(chance.uniform(0.002, 0.02))
        line.box_says("SHOWN")
        line.written.clear()
        clock.wait(line.talk._painter.wait + 1e-6)
        line.talk.step(b"")
        assert line.written[0][:6] == b"$FRAME"
        times.append(clock())
    assert [later - earlier for earlier, later in pairwise(times)] == pytest.approx([FRAME_GAP] * 24, abs=1e-4)


def test_any_key_wakes_the_lights(table, clock):
    line = Line(table)
    line.box_says("READY", 1)
    clock.wait(16 * 60)
    line.box_says("SHOWN")
    assert not any(map(any, line.talk._painter.picture))
    line.box_says("SHOWN")
    line.key(1, "undo")
    assert any(map(any, line.talk._painter.picture))
