"""One player, kept open and fed just ahead of the sound card."""

import fcntl
import os
import subprocess
import sys
import termios
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from companion.sound.samples import RATE, Sound, to_pcm
from companion.system.programs import ended, no_answer, running

# Samples. Waking up costs more than mixing, so the blocks are long wherever no new call can be waiting.
BLOCK, LONG_BLOCK = 256, 1024
# Seconds. The card's own buffer covers a short delay; after a longer one, more is kept waiting in the pipe.
_COVERED, _MOST_AHEAD, _EASING = 0.015, 0.2, 0.002
_PERIOD = 0.005  # that the player takes at a time
_STUCK = 5.0


class SoundStream:
    """The card sets the pace: a block is mixed only once the player has taken the last, so a call is heard at once."""

    def __init__(self, command: tuple[str, ...]) -> None:
        self._name = command[0]
        # The reading end is kept, since only it tells on every system how much is waiting.
        self._reading, self._writing = os.pipe()
        with ExitStack() as stack:
            stack.callback(os.close, self._reading)
            stack.callback(os.close, self._writing)
            pipes = {"stdin": self._reading, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
            self._process = stack.enter_context(running(self._name, command, **pipes))
            self.close = stack.pop_all().close
        assert self._process.stderr
        self._log, self._complaint = self._process.stderr.fileno(), b""
        os.set_blocking(self._log, False)
        self.fed = self._ahead = self._allowed = self._nap = 0.0  # seconds
        self._looked = self._taken = time.monotonic()

    def feed(self, render: Callable[[], Sound]) -> None:
        """Call it again and again: it takes a few milliseconds. Raises DeviceFault once the player has failed."""
        now = time.monotonic()
        gap, self._looked = now - self._looked, now
        self._ahead = min(_MOST_AHEAD, max(self._ahead - _EASING * gap, 1.5 * (gap - self._nap - _COVERED), 0))
        # A player with no card behind it takes all that it is given, so the clock sets a limit too.
        self._allowed = min(2 * _MOST_AHEAD, self._allowed + 1.02 * gap)
        waiting = self._waiting()
        while self._allowed > 0 and waiting <= self._ahead + _PERIOD:
            seconds = os.write(self._writing, to_pcm(render())) / 2 / RATE
            waiting += seconds
            self.fed, self._allowed, self._taken = self.fed + seconds, self._allowed - seconds, now
        if now - self._taken > 0.1:
            self.check()
            if now - self._taken > _STUCK:
                raise no_answer(self._name)
        self._nap = max(_PERIOD, waiting - self._ahead)
        time.sleep(self._nap)

    def rest(self) -> None:
        """Nothing has been fed for a while, on purpose."""
        self.check()
        self._looked = self._taken = time.monotonic()
        self._allowed = _MOST_AHEAD

    def check(self) -> None:
        gone = self._process.poll() is not None
        with suppress(BlockingIOError):
            self._complaint = (self._complaint + os.read(self._log, 65536))[-1000:]
        if gone:
            raise ended(self._name, self._process, self._complaint)

    def _waiting(self) -> float:
        return int.from_bytes(fcntl.ioctl(self._reading, termios.FIONREAD, bytes(4)), sys.byteorder) / 2 / RATE
