"""Automatic dice whose chance and clock the test supplies, in a daemon of its own process."""

import runpy
import sys
from pathlib import Path
from unittest import mock

from companion.devices.automatic_dice import AutomaticDice


class LoadedDice:
    """The test's end. Start the daemon with `before=dice.launcher`."""

    def __init__(self, path):
        self._path = path
        self.launcher = (sys.executable, "-m", __name__, str(path))
        path.touch()

    def load(self, *totals):
        """They are thrown one straight after the other, as soon as the dice are on."""
        with self._path.open("ab") as faces:
            faces.write(bytes(face for total in totals for face in (total // 2, total - total // 2)))


class _Cup:
    """The table and the chance, as the dice see them. Time passes only while a throw lies ready."""

    def __init__(self, table, faces):
        self._table, self._faces, self._now = table, faces, 0

    def __getattr__(self, name):
        return getattr(self._table, name)

    def clock(self):
        self._now += 60 * bool(self._faces.peek())
        return self._now

    def choice(self, _die):
        return self._faces.read(1)[0]


def _run(path, *command):
    with Path(path).open("rb") as faces:
        faces.read()  # those were thrown before a restart

        def loaded(table, quiet_since):
            cup = _Cup(table, faces)
            return AutomaticDice(cup, cup)

        sys.argv = list(command[command.index("-m") + 1 :])
        with mock.patch("companion.runtime.devices.AutomaticDice", loaded):
            runpy.run_module(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    _run(*sys.argv[1:])
