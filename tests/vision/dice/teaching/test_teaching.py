"""Camera set-up, and what the camera goes on to learn, on rendered video."""

import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.devices.camera.lens import Lens
from companion.games.catalogue import GAMES
from companion.vision.dice.counting.outcomes import Report, true_faces
from companion.vision.dice.finding.reader import Reader
from companion.vision.dice.pictures import Place
from companion.vision.dice.reading import Die
from companion.vision.dice.teaching.knowledge import MOST_LEARNT
from companion.vision.dice.teaching.match import Match
from companion.vision.dice.teaching.memory import Memory
from companion.vision.dice.teaching.taught_reader import TaughtReader
from tests.support.camera import TableCamera
from tests.support.footage import SEED, faces_of
from tests.support.v65 import quick_race
from tools.dice import looks
from tools.dice.bench_throws import measure
from tools.dice.footage import Rig

GOOD = "Good. The camera has learnt the dice and the tray."
WHOLE_PICTURE = (0, 0, 1, 1)
SAMPLE = Path(__file__).parents[3] / "samples" / "camera-1.npz"


@pytest.fixture
def camera(table, tmp_path):
    return TableCamera(table, tmp_path)


@pytest.fixture
def rig():
    return Rig(SEED, fps=15)


def knowledge_of(tmp_path, game="ready-set-bet"):
    return Memory(tmp_path / "camera" / game, WHOLE_PICTURE).knowledge


def test_set_up_a_restart_a_race_with_flush_dice_and_then_other_dice(table, camera, rig, tmp_path):
    assert camera.set_up(rig) == GOOD
    assert (table.clock() - 1000 < 60, table.totals, len(camera.said)) == (True, [], 8)
    camera = TableCamera(table, tmp_path)
    table.next()
    race = [7, 4, 4, 9, 11, 12, 12, 4, 4, 6, 4, 4]
    camera.watch(rig.wait(0.2), *(rig.throw(faces_of(total), flush=at % 3 == 0) for at, total in enumerate(race)))
    assert (table.totals, table.race["status"], camera.trouble) == (race, "finished", None)

    table.next()
    table.next()
    own, rig.looks = rig.looks, Rig(SEED + 4).looks
    camera.watch(*(rig.throw(faces_of(total)) for total in (5, 8, 6)))
    assert table.totals == [5, 8, 6], "the networks read them alone"
    assert camera.said == [camera.trouble.text()] and "not the dice" in camera.said[0]
    rig.looks = own
    camera.watch(rig.throw((1, 2)))
    assert camera.trouble is None

    camera.forget()
    assert (camera.preview()["taught"], knowledge_of(tmp_path)) == (False, None)


@pytest.mark.parametrize("marks", ["numerals", "pips"])
def test_set_up_and_a_race_of_v65_in_which_the_trot_die_is_told_from_the_other(table, camera, tmp_path, marks):
    rig = Rig(SEED, fps=15, trot=marks)
    quick_race(table, 9, ("Ada", "0"), ("Bo", "0"))
    assert camera.set_up(rig) == GOOD
    table.next()
    throws = [(5, 2), (2, 5), (4, 3)]
    camera.watch(rig.wait(0.2), *(rig.throw(faces) for faces in throws))
    table.next()
    assert [(move["trot"], move["plain"]) for move in table.race["log"]] == throws
    assert (table.race["order"], knowledge_of(tmp_path)) == (["Ada", "Bo"], None), "each game has its own"


def test_a_logo_in_place_of_the_one_is_asked_about_until_it_has_been_shown(table, camera, rig):
    logo = looks.random_look(np.random.default_rng(5), "symbols", contrast=0.5)
    pips, tile = looks.random_look(np.random.default_rng(5), contrast=0.5), np.s_[:, : looks.TILE]
    albedo, relief = pips.albedo.copy(), pips.relief.copy()
    albedo[tile], relief[tile] = logo.albedo[tile], logo.relief[tile]
    rig.looks[:2] = [replace(pips, albedo=albedo, relief=relief)] * 2
    table.next()
    camera.watch(rig.wait(0.2), rig.throw((1, 4), rest=1))
    assert table.totals == [None]
    table.roll(5)
    camera.set_up(rig)
    camera.watch(rig.wait(0.2), rig.throw((1, 4)), rig.throw((6, 1)), rig.throw((1, 1)))
    assert table.totals == [5, 5, 7, 2]


def test_a_clear_die_whose_six_shows_through_its_one_is_never_counted_as_a_five():
    tallies = measure(22034)
    assert all(set(tally) <= {"throws", "questions", "late"} for tally in tallies.values()), tallies
    assert tallies["camera, taught"]["questions"] <= 4


def test_a_wrong_face_or_a_double_press_teaches_nothing_and_the_voice_says_what_is_wanted(camera, rig):
    camera.teach()
    camera.watch(rig.show([]))
    teacher = camera.teaching
    assert teacher.progress == (0, 7), "only the table can say that the tray is empty"
    teacher.confirm()
    camera.watch(rig.wait(0.1), rig.show([1, 1]))
    teacher.confirm()
    camera.watch(rig.wait(0.5), rig.show([2, 3]), rig.wait(3))
    assert (teacher.progress, camera.said[-1]) == ((2, 7), "Lay both dice with 2 on top. When they lie so, press Next.")
    camera.watch(rig.show([2]), rig.wait(3))
    assert "too few" in camera.said[-1]
    camera.watch((picture, seconds + 200) for picture, seconds in rig.wait(0.1))
    assert (camera.teaching, camera.preview()["taught"]) == (None, False)


@pytest.mark.parametrize("play", [lambda table: table.next(), lambda table: table.roll(7)], ids=["a start", "a roll"])
def test_real_play_ends_a_forgotten_set_up_so_that_throws_count_and_the_focus_stays(table, rig, tmp_path, play):
    (tmp_path / "focus").write_text("2.5")
    camera = TableCamera(table, tmp_path)
    camera.teach()
    camera.watch(rig.wait(0.2))
    assert camera.lens.fixed is None
    play(table)
    camera.watch(rig.wait(3), rig.throw((2, 6)))
    assert (camera.said[-1], table.totals[-1:]) == ("Camera set-up is cancelled.", [8])
    assert camera.lens.fixed == Lens(tmp_path / "focus").fixed == 2.5


def test_a_face_that_was_confirmed_against_the_cameras_plain_reading_is_named_in_the_verdict(camera, rig):
    camera.teach()
    for face in (None, 1, 2, 5, 4, 3, 6):
        step = camera.teaching.progress
        camera.watch(rig.show([face] * 2 if face else []))
        if camera.teaching and camera.teaching.progress == step:
            camera.teaching.confirm()
            camera.watch(rig.wait(0.1))
    assert "The 3 looked like a 5." in camera.said[-1]
    camera.table.next()
    camera.watch(rig.wait(0.2), rig.throw((3, 3)), rig.throw((5, 1)))
    assert camera.table.totals == [6, 6], "the slip has taught it nothing"


def test_the_verdict_says_what_to_change(camera, rig):
    rig.blur = 2.2
    assert camera.set_up(rig).endswith("but: Blurred. Focus the lens, or move the camera further away.")


def test_a_counter_on_the_tray_is_no_cause_for_a_question(table, camera, rig):
    def with_a_counter(frames):
        for picture, seconds in frames:
            picture[167:193, 402:428] = (255, 0, 255)
            yield picture, seconds

    camera.set_up(rig)
    table.next()
    camera.watch(rig.wait(0.2), with_a_counter(frame for _ in range(4) for frame in rig.throw((2, 3), rest=0.5)))
    assert table.totals == [5, 5, 5, 5]


def test_a_glint_that_is_like_the_taught_one_is_no_die(camera, rig, tmp_path):
    camera.set_up(rig)
    samples = knowledge_of(tmp_path).samples
    glint = Reader().study(next(rig.wait(1)).picture * 0 + 90, Place(240, 180, 34, 0.1))

    def taken_for_a_die(face):
        like = next(one for one in samples if one.face == face)
        likeness = np.array([0.95 if one is like else 0.3 for one in samples])
        return Match(glint, glint.place, like.crop, samples, likeness, np.zeros((6, 6))).opinion.cube > 0.5

    assert (taken_for_a_die(1), taken_for_a_die(5)) == (False, True)


def test_a_moved_camera_is_noticed_and_the_tray_learnt_anew(table, camera, rig):
    def closer(frames):
        return ((cv2.resize(picture[30:300, 70:430], (480, 360)), seconds) for picture, seconds in frames)

    camera.set_up(rig)
    rig.poses = {}
    table.next()
    camera.watch(closer(rig.wait(0.2)), *(closer(rig.throw(faces_of(total))) for total in (5, 8, 6, 9)))
    assert (table.totals, camera.said[-1][:32]) == ([5, 8, 6, 9], "The camera or the tray has moved")


def test_one_wrong_answer_changes_no_reading_and_what_is_learnt_is_bounded(camera, rig, tmp_path):
    camera.set_up(rig)
    known = knowledge_of(tmp_path)
    rig.lay([2, 5])
    picture = next(rig.wait(1)).picture
    two = next(die.sample for die in TaughtReader(Reader(), known).read(picture).dice if die.face == 2)
    once = known.learning(replace(two, face=3, misread=True), contested=True)
    assert once.samples == known.samples
    twice = once.learning(replace(two, face=3, misread=True), contested=True)
    assert len(twice.samples) == len(known.samples) + 1
    for noise in np.random.default_rng(0).integers(0, 256, (40, 48, 48, 3), np.uint8):
        for _ in range(2):
            known = known.learning(replace(two, crop=noise), contested=True)
    assert (len(known.samples), sum(one.shown for one in known.samples)) == (12 + MOST_LEARNT, 12)


@pytest.mark.parametrize(
    ("game", "read", "said", "learnt"),
    [
        ("ready-set-bet", [3, "4"], (8,), [3, 5]),
        ("ready-set-bet", [3, 4], (8,), []),
        ("ready-set-bet", [1, 6], (12,), [6, 6]),
        ("v65", ["3", "4"], (5,), [5]),
    ],
    ids=["the doubtful die is the wrong one", "either may be", "only one way", "keys say nothing of the plain die"],
)
def test_a_total_teaches_only_the_faces_that_it_settles(game, read, said, learnt):
    dice = tuple(Die(0, 0, 9, int(face), 1, False, (0, 0, 0), "face" if face == str(face) else None) for face in read)
    settled = true_faces(Report(0, dice, True, None, b""), GAMES[game].dice.throw(*said), GAMES[game].dice)
    assert [face for _, face in settled] == learnt


@pytest.mark.parametrize(
    "change",
    [{"area": [0, 0, 0, 0]}, {"facts": np.full((12, 6), 9)}, {"crops": np.zeros((12, 4))}, {"floor": np.zeros(3)}],
    ids=lambda change: next(iter(change)),
)
def test_a_stored_lesson_that_no_set_up_could_have_made_is_damaged(tmp_path, change):
    with np.load(SAMPLE) as sample:
        np.savez(tmp_path / "learnt.npz", **{**sample, **change})
    assert Memory(tmp_path, WHOLE_PICTURE).damaged


def test_a_stored_lesson_opens_for_any_marked_area_and_a_damaged_one_is_named(table, tmp_path, rig):
    path = tmp_path / "camera" / "ready-set-bet" / "learnt.npz"
    path.parent.mkdir(parents=True)
    shutil.copy(SAMPLE, path)
    rig.lay([2, 5])
    reading = TaughtReader(Reader(), known := knowledge_of(tmp_path)).read(next(rig.wait(1)).picture)
    assert (reading.faces, reading.change, [die.foreign for die in reading.dice]) == ((2, 5), None, [False, False])
    assert Memory(path.parent, (0, 0, 0.5, 0.5)).knowledge.size == pytest.approx(2 * known.size)
    path.write_bytes(path.read_bytes()[:5000])
    assert "cannot be read" in TableCamera(table, tmp_path).trouble.text()
