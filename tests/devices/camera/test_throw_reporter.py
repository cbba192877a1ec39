"""Rendered dice in front of the real reader, at a table whose clock is the film's."""

import zipfile
from io import BytesIO

import pytest

from companion.devices.camera.kept_pictures import MAX_KEPT, KeptPictures, Shot
from companion.devices.camera.throw_reporter import ThrowReporter
from companion.errors import Refused
from companion.lights.arrangement import Arrangement
from companion.lights.frame import draw
from companion.vision.reader import Reader
from tests.support.footage import SEED, faces_of
from tests.support.lights import horses_on
from tests.support.races import TIED_FINISH, TIED_RACE
from tools.dice.footage import HEIGHT, WIDTH, Rig


@pytest.fixture
def pictures(tmp_path):
    return KeptPictures(tmp_path / "kept")


@pytest.fixture
def reporter(table, pictures):
    reporter = ThrowReporter(table, Reader(), pictures)

    def watch(*films):
        for picture, seconds in (frame for frames in films for frame in frames):
            table.clock.now = 1000 + seconds
            reporter.look(picture, seconds)

    reporter.watch = watch
    return reporter


@pytest.fixture
def rig(table, reporter):
    rig = Rig(SEED)
    reporter.watch(rig.wait(0.2))
    table.next()
    return rig


def kept(pictures):
    return [path.name[9:-4] for path in pictures.kept()]


def test_a_whole_race_from_rendered_video(table, reporter):
    table.next()
    rig, asked = Rig(SEED), 0
    reporter.watch(rig.wait(0.2))
    for total in [*TIED_RACE, 6]:
        reporter.watch(rig.throw(faces_of(total)))
        for question in table.state["questions"]:
            reporter.watch(rig.wait(1))
            table.roll(TIED_RACE[question["roll"] - 1])
            asked += 1
    assert asked <= 3
    assert (table.totals, table.race["status"]) == (TIED_RACE, "finished")
    frame = draw(table.snapshot, table.clock() + 60, Arrangement())
    assert horses_on(list(zip(frame[0::3], frame[1::3], frame[2::3], strict=True))) == TIED_FINISH


def test_dice_thrown_before_the_start_are_not_the_first_roll(table, reporter):
    rig = Rig(SEED)
    reporter.watch(rig.wait(0.2), rig.throw((3, 4)))
    table.next()
    reporter.watch(rig.wait(0.5), rig.pass_hand(), rig.throw((2, 6)))
    assert table.totals == [8]


def test_a_die_on_the_floor_is_asked_about_and_its_picture_kept(table, reporter, rig, pictures):
    reporter.watch(rig.throw((5,), rest=1), rig.throw((4, 4)))
    assert (table.totals, table.state["questions"]) == ([None, 8], [{"roll": 1, "reason": "out-of-view"}])
    table.roll(8)
    assert table.space(8) == 3
    assert kept(pictures) == ["read-5_out-of-view"]


def test_the_missing_die_thrown_by_itself_settles_the_question(table, reporter, rig):
    reporter.watch(rig.throw((5,), rest=1))
    reporter.watch(rig.roll({1: rig.landing_pose(1, 4)}), rig.wait(1))
    assert (table.totals, table.state["questions"]) == ([9], [])


def test_the_picture_of_a_corrected_throw_is_kept(table, reporter, rig, pictures):
    reporter.watch(rig.throw((1, 2)), rig.throw((5, 6)), rig.throw((2, 2)))
    table.command("insert", roll=1, total=7)
    table.correct(3, 12)
    reporter.watch(rig.wait(0.1))
    assert kept(pictures) == ["read-5-6_corrected-to-12"]


def test_practice_counts_nothing_until_it_is_ended(table, reporter, rig):
    table.command("practice", on=True)
    reporter.watch(rig.throw((3, 3)))
    assert table.totals == []
    assert [sorted(throw["faces"]) for throw in reporter.preview()["throws"]] == [[3, 3]]
    table.command("practice", on=False)
    reporter.watch(rig.wait(0.3), rig.throw((1, 6)))
    assert table.totals == [7]


def test_dice_outside_the_tray_are_ignored(table, reporter, rig):
    rig.poses = {
        0: rig.landing_pose(0, 2, (0.3 * WIDTH, HEIGHT / 2)),
        1: rig.landing_pose(1, 5, (0.7 * WIDTH, HEIGHT / 2)),
    }
    table.command("set", tray={"left": 0.5})
    reporter.watch(rig.wait(0.3))
    (die,) = reporter.preview()["dice"]
    assert (die["face"], die["x"]) == (5, pytest.approx(0.7, abs=0.04))
    assert table.totals == []


def test_the_trot_die_is_shown_once_and_known_after_a_restart(table, reporter):
    rig = Rig(SEED, trot="pips")
    table.command("new-game", game="v65")
    reporter.watch(rig.wait(0.2), rig.throw((3, 4)))
    with pytest.raises(Refused, match="alone in the tray"):
        reporter.learn_marked_die()
    reporter.watch(rig.throw((3,), rest=1))
    reporter.learn_marked_die()
    table.restart()
    reporter.watch(rig.throw((5, 2)), rig.throw((2, 5)))
    assert [throw["marked"] for throw in reporter.preview()["throws"][-2:]] == [5, 2]


def test_only_the_newest_pictures_are_kept(pictures):
    for number in range(MAX_KEPT + 5):
        pictures.keep(Shot(b"%d" % number, (1, 2)), "face")
    archive = zipfile.ZipFile(BytesIO(pictures.as_zip()))
    assert [int(archive.read(name)) for name in archive.namelist()] == list(range(5, MAX_KEPT + 5))
