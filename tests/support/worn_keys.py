"""Keys whose contacts bounce, pressed through the real filter and Controls, on the table's test clock."""

from companion.devices.debounce import RELEASE, Keypad
from companion.devices.numpad_keys import MEANINGS, NumpadKeys
from companion.table.table import fresh_id
from tests.support.numpad import CODES

_CAPS = {key: cap for cap, key in MEANINGS.items()}


def contacts(*keys, held=80, bounce=(10, 10)):
    """Steps of milliseconds and the keys that are down for them. On release, `bounce` is open, closed, open...."""
    chatter = [(ms, *keys) if place % 2 else (ms,) for place, ms in enumerate(bounce)]
    return [(held, *keys), *chatter, (round(1000 * RELEASE) + 10,)]


class _WornKeys:
    def __init__(self, controls):
        self._controls, self._clock = controls, controls.table.clock

    def press(self, key, **wear):
        """A key by the box's name for it. Returns each press that came of it, with what its presser was told."""
        return self.play(*(step for cap in self._caps(str(key)) for step in contacts(cap, **wear)))

    def hold(self, *keys, ms):
        """Several at once."""
        return self.play(*contacts(*(cap for key in keys for cap in self._caps(key)), held=ms))

    def play(self, *steps):
        outcome = []
        for ms, *down in steps:
            for key, at in self._presses(set(down), ms):
                outcome.append((key, self._controls.press(key, fresh_id(), self.source, self._clock() - at)))
        return outcome


class WornNumpad(_WornKeys):
    """It types 10, 11 and 12 as two digits. Its steps name what is printed on the keys."""

    source = "numpad"

    def __init__(self, controls):
        super().__init__(controls)
        self._keys, self._down = NumpadKeys(lambda: controls.takes_ones), set()

    def _caps(self, key):
        return key if key.isdigit() else [_CAPS[key]]

    def _presses(self, down, ms):
        for cap in sorted(down ^ self._down):
            yield from self._keys.feed(CODES[cap], int(cap in down), self._clock())
        self._down = down
        self._clock.wait(ms / 1000)
        yield from self._keys.wait(self._clock())


class WornKeypad(_WornKeys):
    """The sixteen keys on the header. tests/devices/test_debounce.py holds the box's firmware to the same presses."""

    source = "keys"

    def __init__(self, controls, stuck=()):
        super().__init__(controls)
        self._keys = Keypad(set(stuck))

    def _caps(self, key):
        return [key]

    def _presses(self, down, ms):
        for _ in range(ms):
            yield from self._keys.feed(down, self._clock())
            self._clock.wait(0.001)
