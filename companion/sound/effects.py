"""The racecourse's sounds, made from seeded noise and sines. Filters work on the whole sound, so loops have no seam."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.caller.racecourse import Effect
from companion.sound.samples import RATE, Sound, levelled

_Wave = NDArray[Any]

_LOOP = 6.0
# The first three formants, in hertz.
_AH, _EH, _OH, _OO = (800, 1250, 2700), (560, 1800, 2550), (500, 880, 2500), (340, 780, 2300)
# The notes that a bugle has.
_G, _C, _E, _HIGH_G, _TOP_C = 392.0, 523.3, 659.3, 784.0, 1046.5
# Our own tunes, as notes and their beats.
_POST = ((_G, 1), (_G, 1), (_C, 2), (_G, 1), (_C, 1), (_E, 2), (_C, 1), (_E, 1), (_HIGH_G, 3), (_E, 1), (_HIGH_G, 7))
_CHAMPION = ((_C, 2), (_G, 1), (_C, 1), (_E, 3), (_C, 1), (_E, 2), (_HIGH_G, 2), (_E, 1), (_HIGH_G, 1), (_TOP_C, 9))
_BELOW = {_G: 329.6, _C: _G, _E: _C, _HIGH_G: _E, _TOP_C: _HIGH_G}


def make(effect: Effect) -> Sound:
    level, recipe = RECIPES[effect]
    return levelled(recipe(np.random.default_rng(zlib.crc32(effect.encode()))), level)


def _times(length: float) -> _Wave:
    return np.arange(round(length * RATE)) / RATE


def _curve(times: _Wave, *points: tuple[float, float]) -> _Wave:
    return np.asarray(np.interp(times, [at for at, _ in points], [height for _, height in points]))


def _bands(wave: _Wave, centres: Sequence[float], octaves: float) -> _Wave:
    pitch = np.log2(np.maximum(np.fft.rfftfreq(len(wave), 1 / RATE), 1))
    passed = sum(np.exp(-(((pitch - np.log2(centre)) / octaves) ** 2)) for centre in centres)
    shaped = np.fft.irfft(np.fft.rfft(wave) * passed, len(wave))
    return np.asarray(shaped / shaped.std())


def _in_the_stand(wave: _Wave, chance: Generator, wet: float) -> _Wave:
    """With the grandstand's echo."""
    echo = chance.standard_normal(RATE) * np.exp(-7 * _times(1))
    far = np.fft.irfft(np.fft.rfft(wave) * np.fft.rfft(echo, len(wave)), len(wave))
    return np.asarray((1 - wet) * wave / wave.std() + wet * far / far.std())


def _add(track: _Wave, wave: _Wave, at: float) -> None:
    track[(round(at * RATE) + np.arange(len(wave))) % len(track)] += wave


def _wander(chance: Generator, times: _Wave, turns_a_second: float) -> _Wave:
    """Drifts between 0 and 1, and ends where it began."""
    turns = np.linspace(0, times[-1], max(3, round(times[-1] * turns_a_second)))
    heights = chance.random(len(turns))
    heights[-1] = heights[0]
    return np.asarray(np.interp(times, turns, heights))


def _people(
    chance: Generator, times: _Wave, pitch: float | _Wave, vowels: Sequence[Sequence[int]], syllables: float
) -> _Wave:
    """Throats that buzz, each at its own pitch, and mouths that shape the buzz."""
    crowd = np.zeros(len(times))
    for vowel in vowels:
        throats = 0.25 * chance.standard_normal(len(times))
        for row in range(24 // len(vowels)):
            own = pitch * chance.uniform(0.6, 1.5) * (0.85 + 0.3 * _wander(chance, times, 2.5))
            cycles = np.cumsum(own / RATE)
            # It ends as it began, and in a phase of its own, or all would click together at a loop's seam.
            cycles = cycles * round(cycles[-1]) / cycles[-1] + chance.random()
            throats += 5 * (cycles % 1 - 0.5) * _wander(chance, times, syllables) ** 2 / (1 + row / 4)
        crowd += _bands(throats, vowel[:2], 0.4) + 0.25 * _bands(throats, vowel[2:], 0.4)
    return _in_the_stand(crowd, chance, 0.55)


def _applause(chance: Generator, times: _Wave, claps_a_second: int) -> _Wave:
    claps = np.zeros(len(times))
    for at in chance.uniform(0, times[-1], round(claps_a_second * times[-1])):
        _add(claps, chance.standard_normal(300) * np.exp(-np.arange(300) / 50) * chance.uniform(0.3, 1), at)
    return _bands(claps, (1700,), 1.1)


def _cheering(chance: Generator) -> _Wave:
    times = _times(_LOOP + 1)
    return _people(chance, times, 320, (_AH, _EH, _OH), 2) + 0.25 * _applause(chance, times, 40)


def _gasp(chance: Generator) -> _Wave:
    times = _times(1.6)
    breath = _bands(chance.standard_normal(len(times)), (1500,), 0.8) * _curve(times, (0, 0), (0.12, 0.5), (0.3, 0))
    ooh = _people(chance, times, _curve(times, (0, 200), (0.7, 330), (1.6, 210)), (_OO, _OH), 1)
    return np.asarray(breath + ooh * _curve(times, (0.1, 0), (0.55, 1), (0.9, 0.9), (1.6, 0)))


def _roar(chance: Generator) -> _Wave:
    times = _times(7)
    shout = _people(chance, times, _curve(times, (0, 290), (0.6, 400), (3, 360), (7, 260)), (_AH, _EH), 1.5)
    shout *= _curve(times, (0, 0), (0.25, 1), (2.5, 0.9), (6.5, 0))
    for at in chance.uniform(0.5, 3.5, 4):
        own = _times(0.6)
        pitch = chance.uniform(1900, 2600) * _curve(own, (0, 0.8), (0.15, 1.1), (0.6, 0.9))
        _add(shout, 0.4 * np.sin(2 * np.pi * np.cumsum(pitch) / RATE) * np.sin(np.pi * own / 0.6), at)
    return np.asarray(shout + _applause(chance, times, 120) * _curve(times, (0.3, 0), (2, 0.5), (4.5, 0.5), (7, 0)))


def _hooves(chance: Generator, strides: Sequence[int], footfalls: Sequence[float], knock: float) -> _Wave:
    """Each horse has its own number of strides in the loop, so that they drift in and out of step."""
    track, own = np.zeros(round(_LOOP * RATE)), _times(0.12)
    for near, count in enumerate(strides):
        start = chance.random()
        for stride in range(count):
            for foot in footfalls:
                thud = np.sin(2 * np.pi * chance.uniform(95, 140) * own) * np.exp(-40 * own)
                # A phone's loudspeaker has no bass, so the knock and the grit carry the beat there.
                hollow = np.sin(2 * np.pi * knock * chance.uniform(0.85, 1.2) * own) * np.exp(-90 * own)
                grit = 0.45 * chance.standard_normal(len(own)) * np.exp(-75 * own)
                at = (start + stride + foot) * _LOOP / count + chance.normal(0, 0.003)
                _add(track, (thud + hollow + grit) * chance.uniform(0.7, 1) / (1 + 2 * near), at)
    return _bands(track, (150, 900), 1.8)


def _horn(tune: Sequence[tuple[float, int]], beat: float) -> _Wave:
    track, at = np.zeros(round((sum(beats for _, beats in tune) * beat + 0.7) * RATE)), 0.0
    for pitch, beats in tune:
        own = _times(beats * beat)
        breath = _curve(own, (0, 0), (0.02, 1), (own[-1] - 0.035, 0.8), (own[-1], 0))
        # The lips settle on the note from below, and brass grows brighter as it grows louder.
        bend = 1 - 0.03 * np.exp(-50 * own) + 0.005 * np.sin(2 * np.pi * 5.5 * own) * np.minimum(1, 2 * own)
        turn = 2 * np.pi * np.cumsum(pitch * bend) / RATE
        overtones = range(1, round(6000 / pitch))
        _add(track, np.sum([np.sin(n * turn) * (0.75 * breath) ** (1 + 0.9 * n) for n in overtones], axis=0), at)
        at += beats * beat
    return track


def _fanfare(chance: Generator) -> _Wave:
    second = [(_BELOW[pitch], beats) for pitch, beats in _CHAMPION]
    third = [(_BELOW[pitch] / 2 if beats > 2 else pitch / 2, beats) for pitch, beats in _CHAMPION]
    return _in_the_stand(_horn(_CHAMPION, 0.12) + 0.7 * _horn(second, 0.12) + 0.6 * _horn(third, 0.12), chance, 0.3)


def _metal(pitches: Sequence[float], decay: float) -> _Wave:
    own = _times(6 / decay)
    rings = [np.sin(2 * np.pi * pitch * own) / (1 + rank / 2) for rank, pitch in enumerate(pitches)]
    return np.asarray(np.sum(rings, axis=0) * np.exp(-decay * own))


def _gates(chance: Generator) -> _Wave:
    """Nine steel doors, not quite together, each of which bounces once."""
    track = np.zeros(round(1.3 * RATE))
    for at in chance.uniform(0, 0.07, 9):
        door = _metal(list(chance.uniform(180, 3200, 9)), 14)
        door += chance.standard_normal(len(door)) * np.exp(-np.arange(len(door)) / 250)
        _add(track, door, at)
        _add(track, 0.5 * door, at + chance.uniform(0.18, 0.3))
    return _in_the_stand(track, chance, 0.25)


def _closing_bell(chance: Generator) -> _Wave:
    track = np.zeros(round(3.2 * RATE))
    for at in (0, 0.18, 0.36, 0.9, 1.08, 1.26):
        _add(track, _metal((1180, 2490, 3610, 4870), 4), at)
    return _in_the_stand(track, chance, 0.15)


class Recipe(NamedTuple):
    level: float  # a root mean square; an owner's recording is brought to the same
    wave: Callable[[Generator], _Wave]


RECIPES: dict[Effect, Recipe] = {
    "bugle": Recipe(0.16, lambda chance: _in_the_stand(_horn(_POST, 0.11), chance, 0.25)),
    "gates": Recipe(0.17, _gates),
    "gallop": Recipe(0.06, lambda chance: _hooves(chance, (14, 15, 13, 14, 16, 15), (0, 0.17, 0.31, 0.48), 380)),
    "trot": Recipe(0.055, lambda chance: _hooves(chance, (11, 12, 11, 10), (0, 0.5), 780)),
    "crowd": Recipe(0.04, lambda chance: _people(chance, _times(_LOOP), 150, (_AH, _EH, _OH, _OO), 7)),
    "cheering": Recipe(0.09, _cheering),
    "gasp": Recipe(0.1, _gasp),
    "bets-closed": Recipe(0.16, _closing_bell),
    "roar": Recipe(0.15, _roar),
    "fanfare": Recipe(0.17, _fanfare),
}
