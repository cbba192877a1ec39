"""Fingers on a numpad, and ears on the speaker."""

from dataclasses import replace

from companion.controls.controls import Controls
from companion.table.table import fresh_id
from tests.support.runtime import runtime_for


class Listener:
    def __init__(self, table):
        self.table, self.said, self.around = table, [], {"has_voice": True}
        self.runtime = runtime = runtime_for(table, appliance=True)
        self.controls = Controls(
            table,
            runtime.reruns,
            runtime.power,
            runtime.file,
            self._around,
            runtime.camera,
            self._say,
            runtime.photos.warning,
        )

    def _around(self):
        return replace(self.runtime.surroundings(), **self.around)

    def _say(self, *phrases, **how):
        self.said.append(" ".join(phrase.spoken for phrase in phrases))

    def press(self, *keys):
        """Returns the last that was said."""
        for key in keys:
            self.table.clock.wait(0.3)
            self.controls.press(str(key), fresh_id(), "numpad")
        return self.said[-1] if self.said else None

    def choose(self, *options):
        for option in options:
            heard = (self.said[-1] if not turn else self.press("b") for turn in range(30))
            assert any(line.endswith(f"{option}.") for line in heard), self.said
            self.press("next")
        return self.said[-1]
