"""Owners' own recordings, as people really save them."""

import unicodedata

import numpy as np
import pytest
import soundfile

from companion.sound.library import Library
from companion.sound.recordings import listing, read_recordings
from companion.sound.samples import seconds
from tests.support.sound import Hummer, likeness, loudness, tone


def save(path, length=1, rate=44100, channels=1, **how):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.tile(tone(length, 1000, rate)[:, None], channels), rate, **how)


def read(folder, language="en"):
    recordings = read_recordings(folder, listing(folder, language))
    library = Library(folder.parent / "clips")
    library.use(Hummer())
    library.adopt(recordings)
    return library, [complaint.text() for complaint in recordings.complaints]


def say(library, text):
    library.need([text])
    library.make_next(lambda: False)
    return library.clip(text)


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("roar.wav", {}),
        ("Roar.WAV", {"rate": 48000, "channels": 2, "subtype": "PCM_24", "format": "WAVEX"}),
        ("roar.wav.wav", {"rate": 8000, "subtype": "PCM_U8"}),
        ("roar .wav", {"rate": 96000, "subtype": "FLOAT"}),
        ("roar.mp3", {"channels": 2}),
        ("roar.ogg", {}),
        ("roar.flac", {}),
        ("roar.aiff", {}),
    ],
)
def test_an_effect_is_replaced_however_it_was_saved(tmp_path, name, how):
    save(tmp_path / "sounds" / name, **how)
    (tmp_path / "sounds" / "._roar.wav").write_bytes(b"\0\5\26\7")
    (tmp_path / "sounds" / "Thumbs.db").touch()
    library, complaints = read(tmp_path / "sounds")
    assert complaints == []
    assert likeness(tone(0.5, 1000), library.effect("roar")) > 0.98
    assert loudness(library.effect("roar")) == pytest.approx(0.15, abs=0.01)
    assert library.edition != read(tmp_path / "none")[0].edition


@pytest.mark.parametrize(
    ("language", "name", "call"),
    [
        ("en", "no-more-bets.wav", "No more bets!"),
        ("en", "They\N{RIGHT SINGLE QUOTATION MARK}re_off!.wav", "They're off!"),
        ("pl", unicodedata.normalize("NFD", "Dziewięć.wav"), "Dziewięć."),
    ],
)
def test_a_call_is_found_by_its_words_in_the_tables_language(tmp_path, language, name, call):
    save(tmp_path / "sounds" / language / name, length=2)
    library, complaints = read(tmp_path / "sounds", language)
    assert (round(seconds(say(library, call))), library.engine.asked, complaints) == (2, [], [])
    assert not read(tmp_path / "sounds", "sv")[0].recorded(call)


def test_each_bad_file_is_named_and_skipped(tmp_path):
    folder = tmp_path / "sounds"
    for name in ("bugel.wav", "gasp.flac", "gasp.wav", "en/eight.wav", "en/9.wav"):
        save(folder / name)
    save(folder / "crowd.wav", length=61, rate=8000)
    (folder / "roar.m4a").write_bytes(b"\0\0\0 ftypM4A " + bytes(100))
    soundfile.write(folder / "en" / "seven.wav", np.zeros(9000), 8000)
    (folder / "trot.wav").symlink_to(tmp_path / "unplugged" / "trot.wav")
    library, complaints = read(folder)
    expected = [
        ("sounds/bugel.wav", "Did you mean 'bugle'?"),
        ("sounds/crowd.wav", "longer than 60 seconds"),
        ("sounds/en/9.wav", "by its words"),
        ("sounds/en/seven.wav", "silent"),
        ("sounds/gasp.wav", "Another file has the same name"),
        ("sounds/roar.m4a", "is not WAV, MP3"),
        ("sounds/trot.wav", "damaged"),
    ]
    for complaint, (name, reason) in zip(complaints, expected, strict=True):
        assert complaint.startswith(f"{name} is skipped.") and reason in complaint
    assert seconds(library.effect("roar")) == 7
    assert [library.recorded(call) for call in ("Seven.", "Eight.")] == [False, True]
