"""Play in front of the camera, on rendered video: what counts as a throw, and what does not."""

from dataclasses import replace
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from companion.vision.dice.files import as_judged
from companion.vision.dice.reading import Die, Reading
from companion.vision.dice.watching.evidence import Evidence
from companion.vision.dice.watching.throws import ThrowWatcher
from companion.vision.dice.watching.thumbnail import Thumbnail
from tools.dice.bench_throws import score
from tools.dice.footage import HEIGHT, WIDTH, Rig
from tools.dice.listening_table import listening_table
from tools.dice.play import play
from tools.dice.render import Pose


class Table:
    def __init__(self, reader, *, seed=7, fps=30, dice=2, lying=()):
        self.rig = Rig(seed, fps=fps)
        self.watcher = ThrowWatcher(reader, dice=dice)
        self.rig.lay(lying)
        assert self.sees(self.rig.wait(0.2)) == []

    def throws(self, *actions):
        return [throw for frames in actions for frame in frames if (throw := self.watcher.feed(*frame))]

    def sees(self, *actions):
        """The faces of each sure throw, and the doubt of each other one."""
        return [throw.doubt or throw.faces for throw in self.throws(*actions)]


@pytest.fixture
def table(reader):
    return Table(reader)


@pytest.fixture
def thrown(table):
    assert table.sees(table.rig.throw([3, 5])) == [(3, 5)]
    return table


@pytest.mark.parametrize("fps", [10, 30, 60])
def test_fast_throws_each_count_once_within_a_fifth_of_a_second(reader, fps):
    table = Table(reader, fps=fps)
    throws = table.throws(*(table.rig.throw(faces) for faces in [(1, 2), (6, 6), (6, 6), (4, 5)]))
    assert [(throw.faces, throw.sure) for throw in throws] == [(it.faces, True) for it in table.rig.landings]
    assert all(throw.frame / fps - it.seconds < 0.201 for throw, it in zip(throws, table.rig.landings, strict=True))


def test_a_race_with_repeats_nudges_and_flicker_is_counted_rightly():
    rig = Rig(7, fps=15)
    rig.flicker, rig.sway = 0.05, 0.7
    with listening_table("ready-set-bet", None) as table:
        table.watch_a_camera(play(rig, 7))
    assert score(rig.landings, table.told) == {"throws": 20}


def test_dropped_and_repeated_frames_change_nothing(table):
    def poorly(frames):
        rng, held = np.random.default_rng(0), None
        for picture, seconds in frames:
            held = picture if held is None or rng.random() > 0.25 else held
            if rng.random() > 0.3:
                yield held, seconds

    throws = [(1, 2), (1, 2), (3, 6)]
    assert table.sees(*(poorly(table.rig.throw(faces, rest=0.4)) for faces in throws)) == throws


def test_the_same_faces_count_again_though_the_tray_was_never_seen_empty(thrown):
    rig = thrown.rig
    ends = {0: rig.landing_pose(0, 3, (170, 130)), 1: rig.landing_pose(1, 5, (310, 240))}
    assert thrown.sees(rig.take(leave=False), rig.roll(ends), rig.wait(0.3)) == [(3, 5)]


def test_dice_that_land_just_where_they_lay_count_if_the_tray_was_empty_between(thrown):
    rig, ends = thrown.rig, dict(thrown.rig.poses)
    assert thrown.sees(rig.take(), rig.wait(0.2), rig.roll(ends), rig.wait(0.3)) == [(3, 5)]


def test_dice_that_land_as_they_lay_but_a_little_to_one_side_are_not_taken_for_a_pushed_tray(thrown):
    rig = thrown.rig
    ends = {die: Pose(pose.centre + np.array([2, 0, 0]), pose.rotation) for die, pose in rig.poses.items()}
    assert thrown.sees(rig.take(leave=False), rig.roll(ends), rig.wait(1)) in (["face"], [(3, 5)])


def test_an_unclear_die_that_lands_beside_where_one_lay_is_a_throw_though_the_other_shows_the_same_face(thrown):
    rig, (x, y) = thrown.rig, thrown.watcher.reading.dice[0].place[:2]
    stays = thrown.watcher.reading.dice[1].face
    ends = {0: rig.landing_pose(0, 2, (x + 12, y)).tipped(1, np.radians(43)), 1: rig.landing_pose(1, stays)}
    assert thrown.sees(rig.take(leave=False), rig.roll(ends), rig.wait(1)) in (["cocked"], ["face"])


@pytest.mark.parametrize(
    ("chances", "sure"),
    [
        pytest.param([0.9995], True, id="beyond doubt"),
        pytest.param([0.98, 0.98], False, id="likely twice"),
        pytest.param([0.98, 0.98, 0.98], True, id="likely three times"),
        pytest.param([0.3, 0.995], True, id="after a blurred frame"),
        pytest.param([0.8, 0.9, 0.9995], True, id="as it comes into focus"),
        pytest.param([0.02, 0.999], False, id="after a frame that said otherwise"),
    ],
)
def test_a_face_is_sure_only_if_the_frames_of_its_rest_agree(chances, sure):
    evidence = Evidence()
    for frame, chance in enumerate(chances):
        rest = (1 - chance) / (5 if chance > 0.1 else 1)
        each = (chance, *[rest] * 5) if chance > 0.1 else (chance, rest, 0, 0, 0, 0)
        die = evidence.weighed(Die(9, 9, 30, 1, chance, False, (0, 0, 0), chances=each), frame / 15)
    assert (die.doubt is None) == sure


def test_every_other_frame_of_a_still_tray_need_not_be_decoded(table):
    wanted = 0
    for frame in table.rig.wait(1):
        wanted += table.watcher.wants(frame.seconds)
        table.watcher.feed(*frame)
    assert wanted == 15


def test_dice_that_lay_there_already_are_no_throw(reader):
    table = Table(reader, lying=[2, 2])
    assert table.sees(table.rig.wait(1), table.rig.throw([2, 2])) == [(2, 2)]


def test_dice_that_appear_as_the_camera_wakes_and_focuses_are_no_throw(reader):
    rig, watcher = Rig(7), ThrowWatcher(reader, dice=2)
    rig.lay([2, 4])
    for rig.brightness, rig.blur in [(0, 9), (0.4, 9), (1, 5), (1, 0.6), (1, 0.6)]:
        assert not any(watcher.feed(*frame) for frame in rig.wait(0.4))


def test_a_hand_passing_over_is_no_throw(thrown):
    assert thrown.sees(thrown.rig.pass_hand(), thrown.rig.pass_hand(hover=0.8), thrown.rig.wait(0.8)) == []


def test_nudges_are_no_throw(thrown):
    rig = thrown.rig
    assert thrown.sees(rig.nudge(0), rig.wait(0.3), rig.nudge(1, sides=2), rig.wait(0.8)) == []


def test_a_nudge_by_a_hand_of_the_trays_own_colour_is_no_throw(reader):
    table = Table(reader, seed=110074)
    rig = table.rig
    assert table.sees(rig.throw([4, 4])) == [(4, 4)]
    for die in (0, 1, 0, 1):
        assert table.sees(rig.pass_hand(), rig.nudge(die), rig.wait(0.9)) == []


def test_dice_that_a_glance_overlooks_on_a_dotted_cloth_are_counted_though_the_camera_sways(reader):
    table = Table(SimpleNamespace(read=reader.read, glance=lambda *_: Reading(())), seed=110216)
    table.rig.sway, table.rig.flicker, throws = 1.5, 0.1, [(1, 6), (2, 3), (4, 5), (3, 3)]
    assert table.sees(*(table.rig.throw(faces) for faces in throws)) == throws


@pytest.mark.parametrize("rest", [0.3, 3])
def test_dice_that_the_networks_never_find_are_asked_about_once(rest):
    def nothing(*_):
        return Reading(())

    table = Table(SimpleNamespace(read=nothing, glance=nothing))
    rig = table.rig
    assert table.sees(rig.pass_hand(hover=0.5), rig.wait(1)) == []
    assert table.sees(rig.throw([2, 5], rest), rig.take(), rig.wait(1)) == ["face"]
    assert table.sees(rig.throw([1, 3], rest), rig.throw([4, 4], rest), rig.take(), rig.wait(1)) == ["face", "face"]


def test_a_hand_that_hovers_over_a_wooden_tray_is_not_asked_about(reader):
    table = Table(reader, seed=140061, fps=15)
    rig = table.rig
    for faces in [(2, 5), (3, 4), (2, 2)]:
        assert table.sees(rig.throw(faces), rig.pass_hand(hover=0.3), rig.wait(0.4)) == [faces]


def test_a_die_that_lands_on_a_patch_of_its_own_colour_is_counted(thrown, monkeypatch):
    rig = thrown.rig
    monkeypatch.setattr(Thumbnail, "same_around", lambda _, die, __: die.face == 2)
    assert thrown.sees(rig.throw([2, 5])) == [(2, 5)]


def test_a_new_die_on_a_patch_of_its_own_colour_is_asked_about_though_the_other_lies_as_before(thrown, monkeypatch):
    rig = thrown.rig
    monkeypatch.setattr(Thumbnail, "same_around", lambda *_: True)
    (rest,) = thrown.throws(rig.take([1]), rig.roll({1: rig.landing_pose(1, 1)}), rig.wait(1))
    assert (rest.faces, rest.partial) == ((1, 3), True)


def test_the_side_of_a_doubtful_die_does_not_take_its_place_when_a_finger_touches_it(reader):
    touched = False

    def read(picture, expected):
        dice = [replace(die, doubt="cocked") if die.face == 4 else die for die in reader.read(picture, expected).dice]
        # The finger shifts the top face, and something beside it is read as a plain one.
        side = [replace(die, x=die.x + 0.7 * die.size, face=1, doubt=None) for die in dice if die.doubt and touched]
        return Reading((*dice, *side))

    def under_a_finger(frames, die):
        for number, (picture, seconds) in enumerate(frames):
            x, y = round(die.x), round(die.y)
            picture[y - 12 : y + 12, x - 16 : x - 4] = 60 + 120 * (number // 2 % 2)
            yield picture, seconds

    table = Table(SimpleNamespace(read=read, glance=read))
    rig = table.rig
    assert table.sees(rig.throw([3, 4], rest=0.25)) == []
    touched, four = True, next(die for die in table.watcher.reading.dice if die.doubt)
    assert table.sees(under_a_finger(rig.wait(0.2), four), rig.take(), rig.wait(1)) == ["cocked"]


def test_a_mottled_brown_tray_that_has_been_pushed_is_no_hand(reader):
    table = Table(reader, seed=110157)
    rig = table.rig
    assert table.sees(rig.throw([3, 5]), rig.take(leave=False), rig.push_tray(9, 9), rig.throw([2, 6])) == [
        (3, 5),
        (2, 6),
    ]


def test_a_pushed_and_swaying_tray_is_no_throw(thrown):
    thrown.rig.sway = 3
    assert thrown.sees(thrown.rig.push_tray(45, -20), thrown.rig.wait(0.8)) == []
    assert thrown.sees(thrown.rig.throw([1, 4])) == [(1, 4)]


def test_changes_of_light_and_focus_are_no_throw(thrown):
    rig = thrown.rig
    for rig.brightness, rig.blur in [(0.5, 0.6), (0.02, 0.6), (1.2, 0.6), (1, 8), (1, 0.6), (1, 0.6)]:
        assert thrown.sees(rig.wait(0.4)) == []


def test_a_late_second_die_is_waited_for(table):
    rig = table.rig
    first, second = rig.landing_pose(0, 2, (180, 150)), rig.landing_pose(1, 6, (300, 220))
    assert table.sees(rig.roll({0: first}), rig.wait(0.2), rig.roll({1: second}), rig.wait(0.3)) == [(2, 6)]


@pytest.mark.parametrize("rest", [0.3, 1.2])
def test_a_die_that_left_the_tray_is_asked_about_even_if_the_other_is_snatched_up(table, rest):
    assert table.sees(table.rig.throw([4], rest), table.rig.throw([1, 3])) == ["out-of-view", (1, 3)]


def test_a_die_half_out_of_the_picture_is_asked_about(table):
    rig = table.rig
    ends = {0: rig.landing_pose(0, 2, (240, 150)), 1: rig.landing_pose(1, 6, (WIDTH / 2, HEIGHT - 3))}
    assert table.sees(rig.roll(ends), rig.wait(1)) == ["out-of-view"]


def test_a_third_die_is_asked_about(table):
    assert table.sees(table.rig.throw([1, 2, 3]), table.rig.throw([1, 2])) == ["extra-die", (1, 2)]


def test_a_cocked_die_is_asked_about_once_and_throwing_it_again_is_a_partial_throw(table):
    rig = table.rig
    flat, cocked = rig.landing_pose(0, 2, (150, 180)), rig.landing_pose(1, 6, (330, 180)).tipped(1, np.radians(43))
    assert table.sees(rig.roll({0: flat, 1: cocked}), rig.wait(1)) == ["cocked"]
    (throw,) = table.throws(rig.take([1]), rig.roll({1: rig.landing_pose(1, 4, (290, 260))}), rig.wait(0.3))
    assert (throw.faces, throw.sure, throw.partial) == ((2, 4), True, True)


def test_one_die_turned_over_after_a_counted_throw_is_asked_about(thrown):
    rig = thrown.rig
    (rest,) = thrown.throws(rig.take([1]), rig.roll({1: rig.landing_pose(1, 1)}), rig.wait(1))
    assert (rest.faces, rest.partial, next(as_judged([rest])).doubt) == ((1, 3), True, "face")


def test_any_number_of_dice_make_a_throw_if_no_number_is_given(reader):
    table = Table(reader, dice=None)
    throws = [(4,), (1, 2, 3, 5, 6), (4, 4)]
    assert table.sees(*(table.rig.throw(faces, rest=0.4) for faces in throws)) == throws


def test_a_drifting_camera_does_not_delay_a_throw_of_any_number_of_dice(reader):
    table = Table(reader, dice=None)
    table.rig.sway = 1.8
    (throw,) = table.throws(table.rig.throw((1, 3, 5), rest=0.7))
    assert (throw.faces, throw.sure) == ((1, 3, 5), True)
    assert throw.frame - round(table.rig.landings[0].seconds * 30) <= 6


def test_still_frames_are_not_read(reader):
    class Counting:
        readings = 0

        def read(self, picture, expected):
            self.readings += 1
            return reader.read(picture, expected)

        glance = read

    counting = Counting()
    table = Table(counting, lying=[3, 4])
    table.rig.flicker = 0.08
    before = counting.readings
    table.sees(table.rig.wait(1))
    assert counting.readings == before


def test_a_new_tray_area_starts_the_watch_afresh(thrown):
    cropped = ((picture[10:, 30:], seconds) for picture, seconds in islice(thrown.rig.wait(1), 15))
    assert thrown.sees(cropped) == []
