"""The real firmware under real MicroPython, at the far end of a pty."""

import contextlib
import os
import select
import signal
import subprocess
import threading
import tty
from pathlib import Path

from companion.controls.controls import DOUBLE_PRESS
from companion.devices.box_protocol import KEYS
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]


class Pico:
    _last_key = ""

    """`to_box` and `to_host` see each line on the wire, and return what arrives instead."""

    def __init__(self, micropython, folder):
        self.port = str(folder / "ttyBox")
        self.to_box = self.to_host = lambda line: line
        self.process = None
        self._micropython = micropython
        self._script, self._log = folder / "fingers", folder / "board"

    def plug_in(self):
        self._script.write_text("")
        self._log.write_text("")
        self._steps, self.sent = 0, []
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.process = subprocess.Popen(
            [self._micropython, ROOT / "tests/firmware/board/power_on.py", self._script, self._log],
            env={"MICROPYPATH": f"{ROOT / 'firmware'}:{ROOT / 'tests/firmware/board'}"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._wire = threading.Thread(target=self._carry, daemon=True)
        self._wire.start()
        until(lambda: self.frames)
        Path(self.port).symlink_to(os.ttyname(self._slave))

    def unplug(self):
        if self.process:
            Path(self.port).unlink(missing_ok=True)
            with self.process:
                self.process.kill()
                self._wire.join()
            os.close(self._master)
            os.close(self._slave)
            self.process = None

    def _carry(self):
        from_box = self.process.stdout.fileno()
        rest = {from_box: b"", self._master: b""}
        while True:
            for end in select.select(list(rest), [], [])[0]:
                try:
                    data = os.read(end, 65536)
                except BlockingIOError:
                    continue
                if not data:
                    return
                *lines, rest[end] = (rest[end] + data).split(b"\n")
                for line in lines:
                    if end == from_box:
                        self.sent.append(line)
                        self.send_to_host(self.to_host(line + b"\n"))
                    else:
                        self.send_to_box(self.to_box(line + b"\n"))

    def send_to_box(self, data):
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(data)

    def send_to_host(self, data):
        with contextlib.suppress(BlockingIOError):  # nobody has the port open
            os.write(self._master, data)

    def play(self, *steps, wait=True):
        """Each step is milliseconds on the Pico's own clock, and the keys that are down for them."""
        with self._script.open("a") as script:
            script.write("".join(f"{ms} {' '.join(str(KEYS.index(str(k))) for k in keys)}\n" for ms, *keys in steps))
        self._steps += len(steps)
        if wait:
            until(lambda: f"done {self._steps}" in self.events)

    def press(self, *keys):
        """Taps, with the contact bounce of a cheap switch."""
        for key in keys:
            if str(key) == self._last_key:
                self.play((round(1000 * DOUBLE_PRESS) + 150,))  # sooner would be a double press
            self._last_key = str(key)
            self.play((1, key), (1,), (2, key), (1,), (14, key), (2,), (1, key), (36,))

    def skip(self, ms, wait=True):
        """The Pico's clock leaps."""
        self.play((-ms,), wait=wait)

    @property
    def events(self):
        return self._log.read_text().split("\n")[:-1]

    @property
    def frames(self):
        """All that was written to the strip, as lists of (red, green, blue)."""
        return [_pixels(event) for event in self.events if event.startswith("pixels")]

    @property
    def pixels(self):
        return _pixels(next(event for event in reversed(self.events) if event.startswith("pixels")))


class BarePico:
    """MicroPython at its prompt, with the folder `files` as its drive.

    Where a Pico restarts, the Unix port ends. So it is started again, and runs main.py if there is one by then.
    """

    def __init__(self, micropython, folder):
        self.files, self._log = folder / "drive", folder / "board"
        self.files.mkdir()
        for path in (folder / "fingers", self._log):
            path.write_text("")
        # MicroPython needs a terminal, so its own is joined to the port's.
        self._ends = near, port, far, terminal = (*os.openpty(), *os.openpty())
        for end in (port, terminal):
            tty.setraw(end)
        self.port = os.ttyname(port)
        start = [micropython, "-i", ROOT / "tests/firmware/board/power_on.py", folder / "fingers", self._log]
        self._board = subprocess.Popen(
            ["/bin/sh", "-c", 'while echo start >> "$0"; do "$@"; done', self._log, *start],
            env={"MICROPYPATH": f"{self.files}:{ROOT / 'tests/firmware/board'}"},
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            cwd=self.files,
            process_group=0,
        )
        self._wires = [
            subprocess.Popen(["cat"], stdin=one, stdout=other, process_group=self._board.pid)
            for one, other in ((near, far), (far, near))
        ]

    @property
    def starts(self):
        return self._log.read_text().count("start\n")

    def unplug(self):
        os.killpg(self._board.pid, signal.SIGKILL)
        for process in (self._board, *self._wires):
            process.wait()
        for end in self._ends:
            os.close(end)


def _pixels(event):
    wire = bytes.fromhex(event.split()[1])
    return list(zip(wire[1::3], wire[0::3], wire[2::3], strict=True))
