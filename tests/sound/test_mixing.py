"""The racecourse's sounds, and the voice over them."""

from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from companion.caller.racecourse import Ambience, Effect, racing
from companion.sound import effects
from companion.sound.library import Library
from companion.sound.mixer import Mixer
from companion.sound.race_audio import RaceAudio
from companion.sound.samples import RATE, silence, to_pcm
from tests.support.races import TIED_RACE
from tests.support.sound import TONE, Hummer, likeness, loudness, tone


@pytest.fixture
def library(tmp_path):
    library = Library(tmp_path)
    library.use(Hummer())
    return library


def play(mixer, seconds):
    return np.concatenate([mixer.render(256) for _ in range(round(seconds * RATE / 256))])


def test_the_sounds_are_the_same_each_time_and_each_is_its_own(library):
    assert np.array_equal(effects.make("gates"), library.effect("gates"))
    sounds = [library.effect(name) for name in get_args(Effect)]
    assert all(loudness(sound) > 0.02 and np.abs(sound).max() < 0.98 for sound in sounds)
    assert max(likeness(one[:4000], other[:4000]) for one, other in combinations(sounds, 2)) < 0.8


@pytest.mark.parametrize("name", ["gallop", "trot", "crowd", "cheering"])
def test_a_loop_has_no_click_at_its_seam(library, name):
    loop = library.effect(name)
    assert abs(loop[0] - loop[-1]) < np.quantile(np.abs(np.diff(loop)), 0.999)


def test_the_voice_ducks_everything_else_which_then_comes_back(library):
    mixer = Mixer(library.effect)
    mixer.ambience = racing(1, "gallop")
    before = loudness(play(mixer, 4)[-RATE:])
    mixer.say(silence(1))
    assert loudness(play(mixer, 1)[1000:]) < before / 3
    assert loudness(play(mixer, 2)[-RATE:]) > before * 0.7


def test_everything_at_once_does_not_clip(library):
    mixer = Mixer(library.effect)
    mixer.ambience = racing(1, "gallop")
    for name in get_args(Effect):
        mixer.play(name)
    mixer.say(np.tile(np.float32([0.97, -0.97]), 5000))
    assert 25000 < np.abs(np.frombuffer(to_pcm(play(mixer, 2)), "<i2").astype(int)).max() < 32000


def test_each_volume_turns_its_own_part_off(library):
    voice_only, course_only = Mixer(library.effect), Mixer(library.effect)
    voice_only.ambience, course_only.ambience = Ambience({"crowd": 1}, racecourse=0), Ambience({"crowd": 1}, voice=0)
    for mixer in (voice_only, course_only):
        mixer.play("roar")
        mixer.say(tone(1))
    assert np.array_equal(play(voice_only, 1)[:20000], tone(1)[:20000])
    heard = play(course_only, 1)
    assert likeness(tone(0.5), heard) < 0.1 and loudness(heard) > 0.08


def test_the_bugle_and_the_roar_are_heard_before_the_voice_goes_on_but_no_total_waits(library):
    def voice_in(seconds):
        blocks.clear()
        audio.wait(seconds)
        sound = np.concatenate(blocks)
        spectrum, pitches = np.abs(np.fft.rfft(sound)) ** 2, np.fft.rfftfreq(len(sound), 1 / RATE)
        return spectrum[abs(pitches - TONE) < 500].sum() / spectrum.sum()

    blocks = []
    audio = RaceAudio(library, blocks.append)
    audio.command({"type": "set", "commentary": "numbers"})
    audio.command({"type": "new-game", "game": "ready-set-bet"})
    assert voice_in(2.3) < 0.1 < 0.5 < voice_in(1)
    for total in TIED_RACE[:-2]:
        audio.command({"type": "roll", "total": total})
    for total in TIED_RACE[-2:]:
        audio.wait_for_quiet(0.3)
        audio.command({"type": "roll", "total": total})
        assert voice_in(0.4) > 0.5
    audio.wait(0.3)
    assert voice_in(1) < 0.1 < 0.5 < voice_in(1)
    assert audio.announcer.speaking.cue.moment.kind == "finish"
