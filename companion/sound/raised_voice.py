"""Makes a sentence calm, lively or shouted from one clip, so that no level costs the engine any more work."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from companion.caller.delivery import DELIVERIES, Level
from companion.sound.samples import RATE, Sound, levelled

_LOUDEST = 0.27
# In samples: the periods of a speaking voice, the steps and frames in which they are sought, and the grains of a hiss.
_SHORTEST, _LONGEST = RATE // 320, RATE // 60
_HOP, _FRAME, _HISS = 256, 1024, 110
# How alike two periods must be for the sound to have a pitch.
_VOICED = 0.45
_EDGE = 2.5


def delivered(clip: Sound, level: Level) -> Sound:
    if not clip.any():
        return clip
    delivery = DELIVERIES[level]
    if (delivery.pace, delivery.pitch) != (1, 1):
        clip = _raised(clip, delivery.pace, delivery.pitch)
    return levelled(clip, _LOUDEST * delivery.loudness)


def periods(sound: Sound) -> NDArray[np.intp]:
    """The voice's period in samples at each hop, by autocorrelation, or 0 where it has no pitch."""
    frames = sliding_window_view(np.pad(_muffled(sound), _FRAME // 2), _FRAME)[::_HOP] * np.hanning(_FRAME)
    alike = np.fft.irfft(np.abs(np.fft.rfft(frames, 3 * _FRAME // 2)) ** 2)
    # The window counts against long periods. Making up for all of that would take two periods for one.
    lags = alike[:, _SHORTEST:_LONGEST] * np.linspace(1, 1.4, _LONGEST - _SHORTEST)
    found = np.where(lags.max(axis=1) > _VOICED * alike[:, 0] + 1e-6, lags.argmax(axis=1) + _SHORTEST, 0)
    return np.asarray(np.sort(sliding_window_view(np.pad(found, 1), 3))[:, 1])


def _muffled(sound: Sound) -> NDArray[np.float64]:
    return np.convolve(sound, np.hanning(15), "same").astype(np.float64)


def _raised(clip: Sound, pace: float, pitch: float) -> Sound:
    """Lays the voice's pulses closer together (TD-PSOLA). Playing it faster would make the caller a smaller man."""
    marks, lengths = _pulses(clip)
    length = round(len(clip) / pace)
    plain, out, at = np.pad(clip, _LONGEST), np.zeros(length + 2 * _LONGEST, np.float32), 0
    # A voice that is pushed gains in its overtones, and not in its hisses.
    pushed = plain + _EDGE * (pitch - 1) * np.diff(plain, prepend=0)
    halfways = (marks[1:] + marks[:-1]) / 2
    while at < length:
        nearest = halfways.searchsorted(at * pace)
        source, half = (pushed, round(lengths[nearest] / pitch)) if lengths[nearest] else (plain, _HISS)
        taken, laid = marks[nearest] + _LONGEST, at + _LONGEST
        out[laid - half : laid + half] += source[taken - half : taken + half] * np.hanning(2 * half)
        at += half
    return out[_LONGEST:-_LONGEST]


def _pulses(clip: Sound) -> tuple[NDArray[np.intp], list[int]]:
    """Where each period has its peak, and its length. Sound with no pitch is cut evenly, and has the length 0."""
    smooth = _muffled(clip)
    smooth *= 1 if (smooth**3).sum() >= 0 else -1
    found, marks, lengths, at = periods(clip).tolist(), list[int](), list[int](), 0
    while at < len(clip):
        if period := found[min(round(at / _HOP), len(found) - 1)]:
            following = bool(lengths and lengths[-1])
            first, last = (max(marks[-1] + 1, at - period // 5), at + period // 5) if following else (at, at + period)
            at = first + int(smooth[first:last].argmax())
        marks.append(at)
        lengths.append(period)
        at += period or _HISS
    return np.array(marks), lengths
