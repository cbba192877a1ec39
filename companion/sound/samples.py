"""Sound as samples: mono, at one rate, from -1 to 1."""

import io
import wave
from typing import Any

import numpy as np
from numpy.typing import NDArray

RATE = 22050
Sound = NDArray[np.float32]

# The longest pause that is kept in speech, in seconds.
_GAP = 0.06
_AUDIBLE = 0.015
_SPEECH_LEVEL = 0.19
_KNEE, _CEILING = 0.7, 0.97


def seconds(sound: Sound) -> float:
    return len(sound) / RATE


def silence(length: float) -> Sound:
    return np.zeros(round(length * RATE), np.float32)


def decode(data: bytes, longest: float) -> Sound:
    """Any file that libsndfile reads. Raises ValueError for one that is damaged, silent or too long."""
    import soundfile  # slow to load, and a table without sound never needs it

    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            if not 4000 <= file.samplerate <= 192_000 or file.channels > 8:
                raise ValueError("unreadable")
            if file.frames > longest * file.samplerate:
                raise TooLong
            samples, rate = file.read(dtype="float32", always_2d=True).mean(axis=1), file.samplerate
    except soundfile.SoundFileError:
        raise ValueError("unreadable") from None
    if not np.isfinite(samples).all() or len(samples) < rate / 50 or np.ptp(samples) < 0.002:
        raise Silent
    length = round(len(samples) * RATE / rate)
    spectrum = np.fft.rfft(samples - samples.mean())
    return np.asarray(np.fft.irfft(spectrum, length) * length / len(samples), np.float32)


class TooLong(ValueError):
    """A sound is longer than its limit."""


class Silent(ValueError):
    """A file holds nothing to hear."""


def to_pcm(sound: Sound) -> bytes:
    return (limited(sound) * 32767).astype("<i2").tobytes()


def from_pcm(data: bytes) -> Sound:
    return np.frombuffer(data, "<i2").astype(np.float32) / np.float32(32767)


def to_wav(sound: Sound) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(to_pcm(sound))
    return data.getvalue()


def limited(sound: Sound) -> Sound:
    """Peaks are rounded off, so that no sum of sounds can clip."""
    size = np.abs(sound)
    if size.max(initial=0) <= _KNEE:
        return sound
    room = _CEILING - _KNEE
    rounded = np.copysign(_KNEE + room * np.tanh((size - _KNEE) / room), sound)
    return np.asarray(np.where(size > _KNEE, rounded, sound), np.float32)


def levelled(sound: NDArray[Any], level: float) -> Sound:
    """So that its louder parts have this root mean square."""
    frames = np.resize(sound, (max(1, len(sound) // 1000), 1000))
    power = (frames**2).mean(axis=1)
    return limited(np.asarray(sound * level / np.sqrt(power[power >= power.max() / 10].mean()), np.float32))


def as_speech(sound: Sound) -> Sound:
    """At the voice's level, and without the long pauses that a roll a second leaves no time for."""
    gap = round(_GAP * RATE)
    samples = np.concatenate([levelled(sound, _SPEECH_LEVEL), silence(_GAP)])
    places = np.arange(len(samples))
    # A little before each sound is kept too, or a soft "f" or "th" would lose its beginning.
    loud = np.abs(samples) > _AUDIBLE
    last_loud = np.maximum.accumulate(
        np.where(loud | np.append(loud[gap // 8 :], [False] * (gap // 8)), places, -2 * gap)
    )
    return np.asarray(samples[places - last_loud <= gap])


def quickened(sound: Sound, pace: float) -> Sound:
    """Faster and higher, as an excited voice is."""
    if pace == 1:
        return sound
    return np.asarray(np.interp(np.arange(0, len(sound) - 1, pace), np.arange(len(sound)), sound), np.float32)
