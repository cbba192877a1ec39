"""Runs another program, which can be stopped at any instant."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from subprocess import PIPE
from typing import Any

from companion.errors import N_
from companion.health import DeviceFault

Cancelled = Callable[[], bool]


def never() -> bool:
    return False


@contextmanager
def running(name: str, command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """It is killed at the end, if it has not ended by itself. The options are Popen's."""
    try:
        process = subprocess.Popen(command, **options)
    except OSError as error:
        raise failure(name, error.strerror or "") from None
    with process:
        try:
            yield process
        finally:
            process.kill()


def run_program(
    command: Sequence[str], text: str = "", cancelled: Cancelled = never, *, patience: float = 60.0, **environment: str
) -> str | None:
    """What it prints, or None if cancelled. The text goes to standard input, where it cannot pass for an option."""
    name, deadline = command[0], time.monotonic() + patience
    unsent: bytes | None = text.encode()
    with running(name, command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | environment) as process:
        while True:
            try:
                output, complaint = process.communicate(unsent, timeout=0.02)
                break
            except subprocess.TimeoutExpired:
                unsent = None
            if cancelled():
                return None
            if time.monotonic() > deadline:
                raise no_answer(name)
    if process.returncode:
        raise ended(name, process, complaint or output)
    return output.decode(errors="replace")


def ended(program: str, process: subprocess.Popen[bytes], output: bytes) -> DeviceFault:
    """Its last line says why."""
    last_line = output.decode(errors="replace").strip().rpartition("\n")[2][:200]
    return failure(program, last_line or f"exit status {process.returncode}")


def no_answer(program: str) -> DeviceFault:
    return DeviceFault(N_("{program} does not answer."), program=program)


def failure(program: str, cause: str) -> DeviceFault:
    return DeviceFault(N_("{program} failed: {cause}"), program=program, cause=cause)
