"""Runs another program, which can be stopped at any instant."""

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from subprocess import PIPE

from companion.errors import N_
from companion.health import DeviceFault

_PATIENCE = 60.0


def run_program(
    command: Sequence[str], text: str, cancelled: Callable[[], bool], *, patience: float = _PATIENCE, **environment: str
) -> str | None:
    """What it prints, or None if cancelled. The text goes to standard input, where it cannot pass for an option."""
    try:
        process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | environment)
    except OSError as error:
        raise failure(command[0], error.strerror or "") from None
    deadline = time.monotonic() + patience
    unsent: bytes | None = text.encode()
    with process:
        while True:
            try:
                output, complaint = process.communicate(unsent, timeout=0.02)
                break
            except subprocess.TimeoutExpired:
                unsent = None
                if cancelled() or time.monotonic() > deadline:
                    process.kill()
                    if cancelled():
                        return None
                    raise DeviceFault(N_("{program} does not answer."), program=command[0]) from None
    if process.returncode:
        raise failure(command[0], last_line(complaint or output) or f"exit status {process.returncode}")
    return output.decode(errors="replace")


def last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2][:200]


def failure(program: str, cause: str) -> DeviceFault:
    return DeviceFault(N_("{program} failed: {cause}"), program=program, cause=cause)
