"""Mono 16-bit sound: reading, trimming, joining, and the start bell."""

import io
import wave
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# The longest pause that is kept, in seconds.
GAP = 0.08
_AUDIBLE = 200


@dataclass(frozen=True)
class Sound:
    samples: NDArray[np.int16]
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


def from_wav(data: bytes) -> Sound:
    """Raises ValueError for anything but a whole mono 16-bit WAV."""
    try:
        with wave.open(io.BytesIO(data)) as file:
            frames = file.readframes(file.getnframes())
            if (file.getnchannels(), file.getsampwidth(), len(frames)) != (1, 2, 2 * file.getnframes()):
                raise ValueError("not a whole mono 16-bit sound")
            return Sound(np.frombuffer(frames, "<i2"), file.getframerate())
    except (wave.Error, EOFError) as error:
        raise ValueError(f"not a WAV file: {error}") from None


def to_wav(sound: Sound) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, sound.rate, 0, "NONE", ""))
        file.writeframes(sound.samples.astype("<i2").tobytes())
    return data.getvalue()


def trimmed(sound: Sound) -> Sound:
    """Engines put silence around and between sentences that a roll a second leaves no time for."""
    gap = round(GAP * sound.rate)
    samples = np.concatenate([sound.samples, np.zeros(gap, np.int16)])
    places = np.arange(len(samples))
    last_loud = np.maximum.accumulate(np.where(np.abs(samples.astype(np.int32)) > _AUDIBLE, places, -2 * gap))
    return Sound(samples[places - last_loud <= gap], sound.rate)


def silence() -> Sound:
    return Sound(np.zeros(1000, np.int16), 22050)


def joined(sounds: Sequence[Sound]) -> Sound:
    return Sound(np.concatenate([sound.samples for sound in sounds]), sounds[0].rate)


def with_bell(sound: Sound) -> Sound:
    """A clapper on a small gong, rung under the words so that it delays no call."""
    seconds = np.arange(len(sound.samples)) / sound.rate
    tone = sum(np.sin(2 * np.pi * pitch * seconds) / (rank + 1) for rank, pitch in enumerate((1180, 2490, 3610)))
    bell = 4500 * tone * np.exp(-25 * (seconds % 0.055)) * np.linspace(1, 0, len(seconds))
    return Sound(np.clip(0.8 * sound.samples + bell, -32768, 32767).astype(np.int16), sound.rate)
