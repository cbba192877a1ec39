"""The real espeak-ng, into a player that writes down what it is given."""

import os
import shlex
import time
from contextlib import closing

import numpy as np
import pytest

from companion import settings
from companion.devices.speaker import Speaker
from companion.health import DeviceFault
from companion.languages import languages
from companion.runtime.caller_loop import CallerLoop
from companion.runtime.supervisor import Supervisor
from companion.sound import clips as clips_module
from companion.sound.clips import Clips, choose_engine
from companion.sound.samples import from_wav
from tests.support.races import CLOSING_ROLL, TIED_RACE
from tests.support.table import TableTop
from tests.support.waiting import until


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def room(tmp_path, espeak, request):
    """While the file `hold` exists, a line goes on playing. While `unplugged` does, there is no sound card."""
    (tmp_path / "played").mkdir()
    player = program(
        tmp_path / "player",
        f"""cd {shlex.quote(str(tmp_path))}
        [ -e unplugged ] && echo "audio open error" >&2 && exit 1
        cp "$1" next.wav && mv next.wav "played/$(printf %04d "$(ls played | wc -l)").wav"
        [ -e hold ] && exec sleep 100; exit 0""",
    )
    table = TableTop(tmp_path / "journal.sqlite", time.monotonic)
    table.command("set", commentary="numbers")
    wanted = settings.Speaker(getattr(request, "param", "espeak-ng"), player=(player,))
    speaker = Speaker(table, lambda: wanted, tmp_path)
    table.caller = CallerLoop(table, speaker)
    table.played = lambda: [from_wav(path.read_bytes()) for path in sorted((tmp_path / "played").iterdir())]
    with closing(Supervisor()) as devices:
        devices.set("speaker", speaker)
        devices.set("caller", table.caller)
        table.speaker = lambda: devices.health.value["speaker"]
        until(lambda: table.speaker().condition == "ok")
        yield table
    table.close()


def clips_in(folder, language="en"):
    return Clips(choose_engine("espeak-ng", language, folder), folder / "clips")


def plays(room, sound):
    until(lambda: any(np.array_equal(played.samples, sound.samples) for played in room.played()))


def test_with_no_phone_the_speaker_rings_the_bell_and_calls(room, tmp_path):
    room.roll(8)
    plays(room, clips_in(tmp_path).get("Eight."))
    _, start, _ = room.played()
    plain = clips_in(tmp_path).get("They're off!")

    def ring(sound):
        return np.abs(np.fft.rfft(sound.samples, sound.rate))[3600:3620].max()

    assert len(start.samples) == len(plain.samples)
    assert ring(start) > 3 * ring(plain)


def test_no_more_bets_stops_whatever_is_playing(room, tmp_path):
    (tmp_path / "hold").touch()
    room.roll(*TIED_RACE[: CLOSING_ROLL - 1])
    until(lambda: len(room.played()) >= 2)
    room.roll(7)
    plays(room, clips_in(tmp_path).get("No more bets!"))


def test_clips_are_made_ahead_and_follow_the_language(room, tmp_path):
    until(lambda: len(list((tmp_path / "clips").glob("*.wav"))) >= 12)
    room.command("set", language="pl")
    until(lambda: len(room.played()) == 2 and room.speaker().condition == "ok")
    room.roll(8)
    plays(room, clips_in(tmp_path, "pl").get("Osiem."))


def test_a_lost_sound_card_is_reported_and_the_calls_go_on_as_captions(room, tmp_path):
    (tmp_path / "unplugged").touch()
    room.roll(8)
    until(lambda: "audio open error" in room.speaker().detail.text())
    room.roll(9)
    until(lambda: room.caller.utterances.value.shown == "Nine.")
    (tmp_path / "unplugged").unlink()
    until(lambda: room.speaker().condition == "ok")


@pytest.mark.parametrize("language", languages())
def test_espeak_speaks_each_language(espeak, tmp_path, language):
    assert 0.2 < clips_in(tmp_path, language).get("7").seconds < 1


def test_a_kept_clip_needs_no_engine_and_a_damaged_one_is_made_again(espeak, tmp_path, monkeypatch):
    clips = clips_in(tmp_path)
    made = clips.get("Seven.")
    (path,) = (tmp_path / "clips").iterdir()
    path.write_bytes(path.read_bytes()[:500])
    assert clips.get("Seven.").seconds == made.seconds
    monkeypatch.setenv("PATH", "")
    assert clips.get("Seven.").seconds == made.seconds


def test_the_clips_are_bounded(espeak, tmp_path, monkeypatch):
    monkeypatch.setattr(clips_module, "MAX_CLIPS", 10)
    clips = clips_in(tmp_path)
    for number in range(14):
        clips.get(str(number))
    assert len(list((tmp_path / "clips").iterdir())) == 10


def test_a_name_is_neither_an_option_nor_phonemes(espeak, tmp_path):
    clips = clips_in(tmp_path)
    assert clips.get("--version").seconds > 0.3
    assert clips.get("[[horse]]").seconds == pytest.approx(clips.get("horse").seconds, abs=0.02)


def test_piper_is_used_for_the_languages_that_it_has_a_voice_for(espeak, tmp_path, monkeypatch):
    program(tmp_path / "piper", 'for last; do :; done; exec espeak-ng --stdin -w "$last"')
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    (tmp_path / "da_DK-talesyntese-medium.onnx").touch()
    assert [choose_engine("auto", language, tmp_path).name for language in ("da", "sv")] == ["Piper", "espeak-ng"]
    assert Clips(choose_engine("piper", "da", tmp_path), tmp_path / "clips").get("Syv.").seconds > 0.2
    with pytest.raises(DeviceFault, match="no voice for the language sv"):
        choose_engine("piper", "sv", tmp_path)


@pytest.fixture
def slow_piper(tmp_path, monkeypatch):
    program(tmp_path / "piper", "exec sleep 100")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    (tmp_path / "voices").mkdir()
    (tmp_path / "voices/en_GB-slow.onnx").touch()


@pytest.mark.parametrize("room", ["piper"], indirect=True)
def test_a_race_does_not_wait_for_a_clip_that_piper_has_yet_to_make(slow_piper, room, tmp_path):
    assert room.speaker().detail.text() == "Speaking with Piper."
    room.roll(8)
    plays(room, clips_in(tmp_path).get("Eight."))
