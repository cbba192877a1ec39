"""A Pico's pins, strip, watchdog and clock, driven by a script of key presses.

The clock moves a millisecond for each scan of the keys, so a busy test machine cannot shorten a tap.
"""

import binascii
import sys

_ROWS, _COLUMNS, _STRIP = (2, 3, 4, 5), (6, 7, 8, 9), 15
_PERIOD = 1 << 30

_script = open(sys.argv[1])
_log = open(sys.argv[2], "a")


class _World:
    # Every test that lasts a fifth of a second sees the clock wrap.
    microseconds = (_PERIOD - 200) * 1000
    closed = ()
    step_ends = None
    steps = 0
    unread = ""
    low_rows = set()  # noqa: RUF012


def _record(*words):
    _log.write(" ".join([str(word) for word in words]) + "\n")
    _log.flush()


def ticks_ms():
    return _World.microseconds // 1000 % _PERIOD


def ticks_diff(later, earlier):
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def sleep_ms(_milliseconds):
    pass


def sleep_us(_microseconds):
    _World.microseconds += 1000 // len(_ROWS)
    if _World.step_ends is not None:
        if _World.microseconds < _World.step_ends:
            return
        _World.step_ends = None
        _World.steps += 1
        _record("done", _World.steps)
    _World.unread += _script.read()
    line, ended, rest = _World.unread.partition("\n")
    if ended:
        _World.unread = rest
        ms, *keys = [int(word) for word in line.split()]
        _World.closed = [divmod(key, len(_COLUMNS)) for key in keys]
        _World.microseconds += max(0, -ms) * 1000
        _World.step_ends = _World.microseconds + max(0, ms) * 1000


class Pin:
    IN, OUT, OPEN_DRAIN, PULL_UP = range(4)

    def __init__(self, number, mode, pull=None, value=None):
        wired = Pin.OPEN_DRAIN if number in _ROWS else Pin.IN if number in _COLUMNS else Pin.OUT
        assert mode == wired and (mode != Pin.IN or pull == Pin.PULL_UP)
        self.number = number

    def value(self, level=None):
        if level is not None:
            (_World.low_rows.discard if level else _World.low_rows.add)(_ROWS.index(self.number))
            return None
        # With no diodes, current finds its way through any chain of closed keys.
        rows, columns = set(_World.low_rows), set()
        for _ in _World.closed:
            for row, column in _World.closed:
                if row in rows or column in columns:
                    rows.add(row)
                    columns.add(column)
        return int(_COLUMNS.index(self.number) not in columns)


class NeoPixel:
    def __init__(self, pin, leds):
        assert pin.number == _STRIP
        self.buf = bytearray(3 * leds)

    def write(self):
        _record("pixels", binascii.hexlify(self.buf).decode())


class WDT:
    def __init__(self, timeout):
        assert timeout <= 8388
        _record("watchdog")

    def feed(self):
        pass


def kbd_intr(character):
    _record("kbd_intr", character)


def reset():
    _record("reset")
    sys.exit()
