"""Sentences as sound: made by espeak-ng or Piper, and kept on disk."""

import contextlib
import hashlib
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.errors import N_
from companion.health import DeviceAbsent, DeviceFault
from companion.languages import translations
from companion.sound.samples import Sound, from_wav, to_wav, trimmed
from companion.system.programs import failure, run_program

MAX_CLIPS = 3000


@dataclass(frozen=True)
class Engine:
    """`command` lacks only the output file. `delay` is the seconds allowed for making a clip."""

    name: str
    command: tuple[str, ...]
    delay: float


def choose_engine(wanted: str, language: str, voices: Path) -> Engine:
    """Piper, where it has a voice for the language; else espeak-ng."""
    model = min(voices.glob(f"{language}[_-]*.onnx"), default=None)
    if wanted != "espeak-ng" and model and shutil.which("piper"):
        return Engine("Piper", ("piper", "--model", str(model), "--length_scale", "0.85", "--output_file"), 3.0)
    if wanted == "piper":
        raise DeviceFault(
            N_("Piper is not installed, or {folder} has no voice for the language {language}."),
            folder=voices,
            language=language,
        )
    if not shutil.which("espeak-ng"):
        trouble = DeviceAbsent if wanted == "auto" else DeviceFault
        raise trouble(N_("Install espeak-ng to use a speaker."))
    voice = language.replace("_", "-").lower()
    # A language with long numerals needs more to keep up with a roll a second.
    speed = translations(language).pgettext("words a minute for espeak-ng", "210")
    return Engine("espeak-ng", ("espeak-ng", "-v", voice, "-s", speed, "-b", "1", "--stdin", "-w"), 0.05)


class Clips:
    def __init__(self, engine: Engine, folder: Path) -> None:
        self.engine, self._folder = engine, folder
        self.seconds: dict[str, float] = {}

    def get(self, text: str, cancelled: Callable[[], bool] = lambda: False) -> Sound | None:
        """None if cancelled while it was being made."""
        path = self._path(text)
        try:
            sound = from_wav(path.read_bytes())
        except (OSError, ValueError):
            if (made := self._make(text, cancelled)) is None:
                return None
            sound = made
            with contextlib.suppress(OSError):  # a full disk costs only the time to make it again
                self._keep(path, sound)
        if len(self.seconds) >= MAX_CLIPS:
            self.seconds.clear()
        self.seconds[text] = sound.seconds
        return sound

    def has(self, text: str) -> bool:
        return self._path(text).exists()

    def _path(self, text: str) -> Path:
        return self._folder / f"{hashlib.sha256(repr((self.engine.command, text)).encode()).hexdigest()[:32]}.wav"

    def _make(self, text: str, cancelled: Callable[[], bool]) -> Sound | None:
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            # Both engines read [[...]] as phonemes, and a horse's name must stay text.
            plain = text.replace("[", " ").replace("]", " ")
            if run_program([*self.engine.command, file.name], plain, cancelled) is None:
                return None
            try:
                return trimmed(from_wav(Path(file.name).read_bytes()))
            except ValueError as error:
                raise failure(self.engine.name, str(error)) from None

    def _keep(self, path: Path, sound: Sound) -> None:
        self._folder.mkdir(exist_ok=True)
        kept = list(self._folder.iterdir())
        if len(kept) >= MAX_CLIPS:
            for old in sorted(kept, key=lambda clip: clip.stat().st_mtime)[: MAX_CLIPS // 10]:
                old.unlink()
        path.write_bytes(to_wav(sound))
