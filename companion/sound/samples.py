"""Sound as samples: mono, at one rate, from -1 to 1."""

import io
import wave
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.errors import N_, CompanionError

RATE = 22050
Sound = NDArray[np.float32]

# The longest pause that is kept in speech, in seconds.
_GAP = 0.06
_AUDIBLE = 0.015
_SPEECH_LEVEL = 0.19
_KNEE, _CEILING = 0.7, 0.97
_UNKNOWN_FORMAT = 1  # libsndfile's SF_ERR_UNRECOGNISED_FORMAT
# Where an MP3 states no length, libsndfile guesses one from the file's size, and stops there. An empty ID3 tag in
# front, as large as 100 s at the highest bit rate, puts the guess past the end.
_EMPTY_TAG, _TAG_BYTES = b"ID3\3\0\0\2\0\0\0", 1 << 22


def silence(length: float) -> Sound:
    return np.zeros(round(length * RATE), np.float32)


def decode(data: bytes, longest: float) -> Sound:
    """Any file that libsndfile reads, judged by its samples and not by its header. Raises Unusable."""
    samples, rate = _samples(data, longest)
    if len(samples) > longest * rate:
        raise Unusable(N_("It is longer than {seconds} seconds."), seconds=longest)
    if len(samples) < rate / 50:
        raise Unusable(N_("It is too short to hear."))
    if not np.isfinite(samples).all():
        raise Unusable(N_("It is damaged."))
    # Channels in opposite phase cancel out when they are mixed.
    mix, loudest = samples.mean(axis=1), max(samples.T, key=np.var)
    samples = mix if mix.var() > loudest.var() / 5 else loudest
    if np.ptp(samples) < 0.002:
        raise Unusable(N_("It is silent."))
    length = round(len(samples) * RATE / rate)
    spectrum = np.fft.rfft(samples - samples.mean())
    return np.asarray(np.fft.irfft(spectrum, length) * length / len(samples), np.float32)


def _samples(data: bytes, longest: float) -> tuple[NDArray[np.float32], int]:
    """A column for each channel, up to just past `longest` seconds, and their rate."""
    import soundfile  # slow to load, and a table without sound never needs it

    class Stream(soundfile.SoundFile):  # type: ignore[misc]
        def seekable(self) -> bool:
            """Or soundfile seeks after reading, which fails in a FLAC that does not state its length."""
            return False

    try:
        if soundfile.info(io.BytesIO(data)).format == "MP3":
            data = _EMPTY_TAG + bytes(_TAG_BYTES) + data
        with Stream(io.BytesIO(data)) as file:
            if not 4000 <= file.samplerate <= 192_000 or file.channels > 8:
                raise Unusable(N_("Save it in mono or stereo, at 4 to 192 kHz."))
            return file.read(round(longest * file.samplerate) + 1, "float32", always_2d=True), file.samplerate
    except soundfile.LibsndfileError as error:
        unknown = error.code == _UNKNOWN_FORMAT
        raise Unusable(N_("It is not WAV, MP3, Ogg, FLAC or AIFF.") if unknown else N_("It is damaged.")) from None


class Unusable(CompanionError):
    """A file gives no sound that can be played."""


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
    soon_loud = np.append(loud[gap // 8 :], [False] * (gap // 8))
    last_loud = np.maximum.accumulate(np.where(loud | soon_loud, places, -2 * gap))
    return np.asarray(samples[places - last_loud <= gap])
