"""Rendered dice from a phone on poor Wi-Fi, at a table whose clock the test turns."""

import random
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from companion.devices.camera import sent_frames
from companion.devices.camera.phone_watch import PhoneWatch
from companion.devices.camera.sent_frames import Crop, SentFrame, SentFrames
from companion.errors import Refused, TooOften
from companion.vision.dice.pictures import as_jpeg, decoded
from tests.support.camera import TableCamera
from tests.support.footage import SEED
from tools.dice.footage import HEIGHT, WIDTH, Rig
from tools.dice.propped_phone import ProppedPhone, as_the_page_sends, over_a_link

CHECK = "The camera has missed some seconds. Check the last rolls."


class Link:
    """The phone's clock is a thousand seconds behind the table's."""

    def __init__(self, table, folder):
        self.table, self.frames, self.said = table, SentFrames(table.clock), []
        self.reporter = TableCamera(table, folder)
        self.watch = PhoneWatch(table, self.frames, self.reporter, lambda words: self.said.append(words.text()))

    def deliver(self, frames, stalls=()):
        for arrival, frame in over_a_link(frames, stalls):
            self.wait_until(arrival)
            self.frames.put(frame)
            self.health = self.watch.step(0)

    def film(self, *films, stalls=()):
        self.deliver(as_the_page_sends(chain(*films)), stalls)

    def wait_until(self, seconds):
        self.table.clock.now = max(self.table.clock.now, 1000 + seconds)
        self.health = self.watch.step(0)


@pytest.fixture
def link(table, tmp_path):
    return Link(table, tmp_path)


@pytest.fixture
def rig(table, link):
    rig = Rig(SEED, fps=15)
    link.film(rig.wait(0.3))
    table.next()
    return rig


def test_a_propped_phone_loses_no_throw_in_a_stall_and_sends_little_while_the_dice_lie(table, link):
    rig = ProppedPhone(SEED, fps=15, slant=45)
    table.next()
    link.film(rig.wait(0.3), *(rig.throw(faces, 0.5) for faces in [(1, 2), (4, 5), (6, 6)]), stalls=[(0.9, 3.2)])
    link.deliver(still := list(as_the_page_sends(rig.wait(4))))
    assert (table.totals, link.said, link.health.condition) == ([3, 9, 12], [], "ok")
    assert len(still) < 25


def test_a_doubt_is_asked_although_the_frames_of_its_wait_were_not_sent(table, link, rig):
    frames = list(as_the_page_sends(rig.throw((5,), 0.3)))
    link.deliver([*frames, replace(frames[-1], taken=frames[-1].taken + 2, quiet=1.95)])
    assert (table.totals, link.said) == ([None], [])


def test_a_key_pressed_in_a_stall_is_neither_doubled_nor_taken_for_a_correction(table, link, rig):
    link.film(rig.throw((1, 2)))
    held_up = list(as_the_page_sends(chain(rig.throw((4, 5)), rig.throw((6, 6)))))
    link.wait_until(rig.landings[1].seconds + 0.5)
    table.roll(9)
    link.deliver(held_up, stalls=[(0, held_up[-1].taken)])
    assert table.totals == [3, 9, 12]


def test_a_locked_screen_is_announced_and_the_dice_that_were_keyed_meanwhile_are_no_throw(table, link, rig):
    link.film(rig.throw((1, 2)))
    link.wait_until(rig.seconds + 4.5)
    rig.lay((4, 5))
    rig.skip(4.5)
    assert (link.health.condition, link.said) == (
        "absent",
        ["The camera's phone has stopped. Key the rolls until it is back."],
    )
    table.roll(9)
    link.film(rig.wait(1.2), rig.throw((6, 6)))
    assert (table.totals, link.said[1:], link.health.detail.text()) == ([3, 9, 12], [CHECK], CHECK)


@pytest.mark.parametrize("racing", [True, False])
def test_frames_that_the_phone_has_dropped_are_announced_in_a_race(table, link, racing):
    frame = next(as_the_page_sends(Rig(SEED).wait(0.1)))
    if racing:
        table.next()
    link.deliver([frame, replace(frame, taken=2)])
    assert link.said == [CHECK] * racing


def test_only_the_marked_tray_need_be_sent(table, link, rig):
    def cropped(frame):
        return replace(frame, jpeg=as_jpeg(decoded(frame.jpeg)[:, 48:432], WIDTH, 90), crop=Crop(48, 0, WIDTH, HEIGHT))

    table.command("set", tray={"left": 0.1, "right": 0.9})
    link.deliver(map(cropped, as_the_page_sends(chain(rig.wait(0.2), rig.throw((2, 4))))))
    assert table.totals == [6]


def test_advice_is_given_for_what_lasts(link):
    rig = Rig(SEED, fps=2)
    rig.lay((2, 3))

    def advice_after(frames):
        link.film(frames)
        return [words.text().split(".")[0] for words in link.watch.adviser.advice]

    assert advice_after(chain(rig.wait(1), rig.push_tray(9, 0), rig.wait(0.5))) == []
    assert advice_after(chain(*(rig.push_tray(by, 0) for by in (8, -8, 8, -8)))) == ["Hold it still"]
    assert advice_after(frame._replace(picture=frame.picture // 10 + 1) for frame in rig.wait(2.5)) == ["Too dark"]


def test_a_frozen_picture_is_a_fault_in_a_race(table, link):
    jpeg = as_jpeg(np.full((48, 64, 3), 120, np.uint8), 64, 75)
    table.next()
    link.deliver(SentFrame(jpeg, at, quiet=0.95, after=at - 1) for at in range(18))
    assert "the same picture" in link.health.detail.text()


def all_taken(frames, clock):
    clock.wait(0.25)
    return [one.frame.taken for one in iter(lambda: frames.take(0), None)]


def test_a_bunch_is_read_in_the_order_in_which_it_was_taken_and_each_frame_once(clock):
    frames, times = SentFrames(clock), [at / 30 for at in range(60)]
    for taken in random.Random(1).sample(times * 2, 120):
        frames.put(SentFrame(b"", taken))
        assert frames.take(0) is None
    assert all_taken(frames, clock) == times
    frames.put(SentFrame(b"", 0.51))
    assert all_taken(frames, clock) == []


def test_a_frame_waits_for_the_one_that_it_names_but_not_for_ever(clock):
    frames = SentFrames(clock)
    for taken, after, read in [(1, 0, [1]), (3, 2, []), (2, 1, [2, 3]), (5, 4, [])]:
        frames.put(SentFrame(b"", taken, after=after))
        clock.wait(2)
        assert all_taken(frames, clock) == read
    clock.wait(2)
    assert all_taken(frames, clock) == [5]


def test_a_clock_that_is_set_back_begins_afresh(clock):
    frames = SentFrames(clock)
    assert [frames.put(SentFrame(b"", taken)) for taken in (500, 500.1, 20, 20.1)] == [True, False, True, False]
    assert all_taken(frames, clock) == [500, 500.1, 20, 20.1]


def test_a_second_phone_must_wait_until_the_first_has_gone(clock):
    frames = SentFrames(clock)
    frames.put(SentFrame(b"", 1, "first"))
    with pytest.raises(Refused, match="Another phone"):
        frames.put(SentFrame(b"", 7, "second"))
    clock.wait(5)
    assert frames.put(SentFrame(b"", 12, "second"))


@pytest.mark.parametrize(
    ("size", "taken_apart", "sent_apart", "accepted"),
    [(1, 0.001, 0.1, 1), (1, 0.1, 0, 151), (1, 0.1, 0.02, 300), (1_000_000, 0.1, 0.1, 20)],
    ids=["taken too often", "sent too often", "too many waiting", "too much waiting"],
)
def test_a_flood_is_refused(clock, size, taken_apart, sent_apart, accepted):
    frames, jpeg, count = SentFrames(clock), bytes(size), 0
    with pytest.raises(TooOften):
        for count in range(sent_frames.MOST_WAITING + 1):
            frames.put(SentFrame(jpeg, count * taken_apart))
            clock.wait(sent_apart)
    assert count == pytest.approx(accepted, rel=0.01)


def test_a_reader_that_falls_behind_gets_fewer_frames_and_at_last_only_the_present(clock):
    frames = SentFrames(clock)
    for waited, start, expected in [(3, 0, [0, 0.125, 0.25, 0.3125, 0.375, 0.4375, 0.5]), (11, 20, [])]:
        for at in range(9):
            frames.put(SentFrame(b"", start + at / 16))
        clock.wait(waited)
        assert all_taken(frames, clock) == expected
