"""What the running companion makes of files that appear in its folder."""

import threading

from companion.runtime import voice_job
from companion.sound.library import Library
from companion.sound.places import Places
from companion.sound.samples import to_wav
from tests.support.sound import stand_in_piper, tone
from tests.support.waiting import until


def test_a_damaged_voice_and_a_misnamed_call_are_named_and_unused(espeak, programs, live_table, tmp_path, monkeypatch):
    monkeypatch.setattr(voice_job, "LOOK", 0.05)
    stand_in_piper(programs, tmp_path, before='[ -s "$2" ] || { echo "Protobuf parsing failed" >&2; exit 1; }')
    library, stop, told = Library(tmp_path / "clips"), threading.Event(), []
    job = voice_job.VoiceJob(live_table, library, lambda: "auto", lambda: Places.of(tmp_path))
    thread = threading.Thread(target=job.run, args=(stop, told.append))
    thread.start()
    try:
        until(lambda: told)
        good = library.engine
        (tmp_path / "voices" / "en_AA-damaged-low.onnx").touch()
        (tmp_path / "sounds" / "en").mkdir(parents=True)
        (tmp_path / "sounds" / "en" / "sevn.wav").write_bytes(to_wav(tone(0.2)))
        expected = (
            "Speaking with Piper. en_AA-damaged-low.onnx is skipped. Piper failed: Protobuf parsing failed"
            " sounds/en/sevn.wav is skipped. No call at this table has those words. Did you mean 'seven'?"
        )
        until(lambda: told[-1].detail.text() == expected)
        assert library.engine is good and {health.condition for health in told} == {"ok"}
    finally:
        stop.set()
        thread.join()
