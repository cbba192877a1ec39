"""The programs that turn a sentence into sound: Piper, which is kept running, and espeak-ng."""

import os
import re
import select
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from companion.errors import N_, Message
from companion.health import DeviceAbsent, DeviceFault
from companion.languages import translations
from companion.sound.places import Places
from companion.system.programs import Cancelled, ended, no_answer, run_program, running

INSTALLED = "installed"  # a file in Piper's folder, written last
# Otherwise onnxruntime, which Piper runs on, reports to Microsoft under a lasting device id.
_PIPER_ENVIRONMENT = {"ORT_DISABLE_TELEMETRY": "1", "PYTHONUTF8": "1"}
# Piper's own randomness garbles lone words; see docs/caller.md.
_PIPER_STYLE = ("--length_scale", "0.9", "--noise_scale", "0", "--noise_w", "0")
_PATIENCE = 90.0


class Espeak:
    name, natural = "espeak-ng", False

    def __init__(self, language: str) -> None:
        # A language with long numerals needs more to keep up with a roll a second.
        speed = translations(language).pgettext("words a minute for espeak-ng", "210")
        self._command = ("espeak-ng", "-v", language.replace("_", "-").lower(), "-s", speed, "-b", "1", "--stdin", "-w")
        self.identity = " ".join(self._command)

    def speak(self, text: str, cancelled: Cancelled) -> bytes | None:
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            done = run_program([*self._command, file.name], _plain(text), cancelled)
            return None if done is None else Path(file.name).read_bytes()

    def close(self) -> None:
        """Nothing is left running."""


class Piper:
    """It is given a sentence a line, and names the file that it has written for each."""

    name, natural = "Piper", True

    def __init__(self, program: tuple[str, ...], model: Path) -> None:
        self.model = model
        self._command = (*program, "--model", str(model), *_PIPER_STYLE, "--output_dir")
        self.identity = repr((model.name, model.stat().st_size, _PIPER_STYLE))
        self._running: tuple[subprocess.Popen[bytes], Path] | None = None
        self._stack = ExitStack()

    def _start(self) -> tuple[subprocess.Popen[bytes], Path]:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="race-companion-piper-")))
            command, environment = [*self._command, str(folder)], os.environ | _PIPER_ENVIRONMENT
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "bufsize": 0}
            process = stack.enter_context(running(self.name, command, cwd=folder, env=environment, **pipes))
            self._stack = stack.pop_all()
        with suppress(OSError):  # it takes every core, and the dice and the speaker come first
            os.setpriority(os.PRIO_PROCESS, process.pid, min(19, os.getpriority(os.PRIO_PROCESS, 0) + 5))
        return process, folder

    def speak(self, text: str, cancelled: Cancelled) -> bytes | None:
        process, folder = self._running = self._running or self._start()
        assert process.stdin and process.stdout
        with suppress(BrokenPipeError):  # its last words say why
            process.stdin.write(f"{_unpunctuated(_plain(text))}\n".encode())
        said, deadline = b"", time.monotonic() + _PATIENCE
        while b".wav\n" not in said and not cancelled() and time.monotonic() < deadline:
            if select.select([process.stdout], [], [], 0.05)[0]:
                if not (more := process.stdout.read(4096)):
                    self.close()
                    raise ended(self.name, process, said)
                said = said[-2000:] + more
        if b".wav\n" in said and (path := next(folder.glob("*.wav"), None)):
            data = path.read_bytes()
            path.unlink()
            return data
        self.close()  # or this sentence would be taken for the next
        if cancelled():
            return None
        raise no_answer(self.name)

    def trouble(self, cancelled: Cancelled) -> Message | None:
        """Tries the voice, and leaves it running if it speaks."""
        try:
            self.speak("1 2 3", cancelled)
        except DeviceFault as fault:
            return fault.message
        return None

    def close(self) -> None:
        self._running = None
        self._stack.close()


# `speak` gives a WAV file, or None if cancelled, or raises DeviceFault. `identity` differs wherever the sound would.
Engine = Espeak | Piper


def piper_program(places: Places) -> tuple[str, ...] | None:
    if (places.piper / INSTALLED).exists():
        return str(places.piper.absolute() / "bin" / "python"), "-m", "piper"
    return (found,) if (found := shutil.which("piper")) else None


def piper_runs(places: Places, cancelled: Cancelled) -> bool:
    """Debian's `piper` is a program for gaming mice, which takes no model."""
    with suppress(DeviceFault):
        if program := piper_program(places):
            usage = run_program([*program, "--help"], "", cancelled, patience=_PATIENCE, **_PIPER_ENVIRONMENT)
            return "--model" in (usage or "")
    return False


def models_for(language: str, places: Places) -> list[Path]:
    return sorted(filter(Path.is_file, places.voices.absolute().glob(f"{language}[_-]*.onnx")))


def choose_engine(
    wanted: str, language: str, places: Places, works: Callable[[Piper], bool] = lambda voice: True
) -> Engine:
    """Piper, with the language's first voice that works; else espeak-ng, which only the speaker uses."""
    program = piper_program(places)
    voices = [Piper(program, model) for model in models_for(language, places)] if program else []
    if wanted != "espeak-ng" and (voice := next(filter(works, voices), None)):
        return voice
    if wanted == "piper" and not voices:
        problem = N_("Piper is not installed, or {folder} has no voice for the language {language}.")
        raise DeviceFault(problem, folder=places.voices, language=language)
    if wanted == "off" or not shutil.which("espeak-ng"):
        trouble = DeviceFault if wanted == "espeak-ng" else DeviceAbsent
        raise trouble(N_("The companion has no voice of its own. A phone speaks with its built-in one."))
    return Espeak(language)


def _unpunctuated(text: str) -> str:
    """After a sentence of one word, Piper mumbles on for half a second. It does not after a comma, or no mark."""
    sentences = re.split(r"(?<=[.!]) ", text)
    lone = (sentence if " " in sentence else sentence.rstrip(".!,") + "," for sentence in sentences)
    return " ".join(lone).removesuffix(",")


def _plain(text: str) -> str:
    """Both engines read [[...]] as phonemes, and a name must stay text."""
    return " ".join(text.replace("[", " ").replace("]", " ").split())
