"""One clip at the three levels."""

from itertools import pairwise

import numpy as np
import pytest

from companion.caller.delivery import DELIVERIES
from companion.sound.raised_voice import delivered, periods
from companion.sound.samples import RATE, as_speech, silence
from tests.support.sound import loudness, seconds

FORMANT = 700


def vowel(pitch=100):
    """Pulses through a resonance, as a throat makes them."""
    time = np.arange(RATE) % (RATE // pitch) / RATE
    return as_speech((np.exp(-400 * time) * np.sin(2 * np.pi * FORMANT * time)).astype(np.float32))


def test_each_level_is_quicker_higher_and_louder_than_the_last_and_still_the_same_voice():
    takes = [delivered(vowel(), level) for level in DELIVERIES]
    for lower, higher in pairwise(takes):
        assert seconds(higher) < 0.95 * seconds(lower)
        assert np.median(periods(higher)) < 0.9 * np.median(periods(lower))
        assert loudness(higher) > 1.15 * loudness(lower)
    for take in takes:
        assert np.abs(np.fft.rfft(take)).argmax() / seconds(take) == pytest.approx(FORMANT, abs=80)
        assert np.abs(take).max() < 0.98


@pytest.mark.parametrize("sound", [silence(0.5), vowel()[:30], np.random.default_rng(1).normal(0, 0.1, 9000)])
def test_silence_a_click_and_a_hiss_can_be_shouted(sound):
    assert np.isfinite(delivered(sound.astype(np.float32), "shouting")).all()
