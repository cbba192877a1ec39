"""`companion replay --audio`: a typed race, written as the speaker would play it."""

import argparse
import os
import tempfile
import wave
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from companion.cli.main import complain, places
from companion.errors import BadInput
from companion.sound.engines import Piper, choose_engine
from companion.sound.library import Library
from companion.sound.places import Places
from companion.sound.race_audio import RaceAudio
from companion.sound.recordings import listing, read_recordings, skipped
from companion.sound.samples import RATE, Sound, to_pcm
from companion.table.opening import stored_preferences
from companion.table.preferences import Preferences
from companion.validation import plain

MAX_HOURS = 4
_OTHER_FORMATS = (".mp3", ".ogg", ".oga", ".opus", ".flac", ".aif", ".aiff", ".m4a", ".aac", ".mp4")
_NEW_GAME = {"type": "new-game", "game": "ready-set-bet"}


def write_audio(totals: Sequence[int], options: argparse.Namespace) -> None:
    if len(totals) * options.pace > MAX_HOURS * 3600:
        raise BadInput(f"{len(totals)} rolls at {options.pace:g} s each are more than {MAX_HOURS} hours of sound")
    if options.audio.exists() and options.file != "-" and options.audio.samefile(options.file):
        raise BadInput(f"--audio would write over the list of rolls, {options.file}")
    if options.audio.suffix.lower() in _OTHER_FORMATS or str(options.audio) == "-":
        raise BadInput(f"--audio writes only a WAV file, so give a name such as race.wav, not {options.audio}")
    file, folder = places(options)
    if file.mistake:
        raise BadInput(file.mistake)
    wanted, preferences = file.settings.speaker, stored_preferences(folder)
    with ExitStack() as stack:
        # Under sudo, root's clips in the service's folder would be in the service's way.
        ours = folder.is_dir() and folder.stat().st_uid == os.geteuid()
        scratch = None if ours else Path(stack.enter_context(tempfile.TemporaryDirectory()))
        where = Places.of(folder, wanted.voices, scratch=scratch)
        engine = choose_engine(wanted.engine.replace("off", "auto"), preferences.language, where, _works)
        library = Library(where.clips)
        library.use(stack.enter_context(closing(engine)))
        recordings = read_recordings(where.recordings, listing(where.recordings, preferences.language))
        library.adopt(recordings)
        for complaint in recordings.complaints:
            complain(complaint.text())
        _write(options.audio, races(RaceAudio(library), preferences, totals, options.pace))


def _works(voice: Piper) -> bool:
    if trouble := voice.trouble(lambda: False):
        complain(skipped(voice.model, trouble).text())
    return not trouble


def races(audio: RaceAudio, preferences: Preferences, totals: Sequence[int], pace: float) -> Iterator[Sound]:
    audio.command({"type": "set", **plain(preferences)})
    audio.command(_NEW_GAME)
    yield from audio.wait_for_quiet(0.6)
    for total in totals:
        if audio.table.snapshot.status == "finished":
            yield from audio.wait_for_quiet(1)
            audio.command({"type": "next"})
            yield from audio.wait_for_quiet(0.6)
        if audio.table.snapshot.status == "finished":  # that was the last race of a game
            audio.command(_NEW_GAME)
            yield from audio.wait_for_quiet(0.6)
        if audio.table.snapshot.status == "waiting":
            audio.command({"type": "next"})
            yield from audio.wait(1.5)
        audio.command({"type": "roll", "total": total})
        yield from audio.wait(pace)
    yield from audio.wait_for_quiet(1)
    yield from (block * np.float32(1 - place / 44) for place, block in enumerate(audio.wait(0.5)))


def _write(path: Path, blocks: Iterator[Sound]) -> None:
    try:
        with path.open("wb") as file, wave.open(file, "wb") as sound:
            sound.setparams((1, 2, RATE, 0, "NONE", ""))
            for block in blocks:
                sound.writeframesraw(to_pcm(block))
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
