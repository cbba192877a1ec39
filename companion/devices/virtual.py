"""The demo's devices: a strip that the page draws, and a host who presses the keys."""

import contextlib
import random
import threading
from collections.abc import Callable

from companion.errors import BadInput, Refused
from companion.feed import Feed
from companion.games.catalogue import game_named
from companion.games.moments import Kind
from companion.health import Health, Report, working
from companion.lights.arrangement import Arrangement
from companion.lights.painter import FRAME_GAP, Painter
from companion.lights.preview import Preview, preview
from companion.table.commands import Auto
from companion.table.recent_throws import AUTOMATIC
from companion.table.table import Table, fresh_id

# Seconds between the host's moves, and for a result to be heard and read.
_PAUSE = 1.5
_AFTER_A_RESULT = 22.0
_PACE = 1.2


class VirtualStrip:
    """Shows whatever layout the settings have just now."""

    def __init__(self, painter_for: Callable[[Arrangement], Painter], strip: Callable[[], Arrangement]) -> None:
        self._painter_for, self._strip = painter_for, strip
        self._painter = painter_for(strip())
        self.frames = Feed(self._draw())

    def run(self, stop: threading.Event, report: Report) -> None:
        while not stop.wait(min(self._painter.wait, FRAME_GAP)):
            report(Health("ok", rows=self._painter.strip.shape[0]))
            if (frame := self._draw()) != self.frames.value:
                self.frames.publish(frame)

    def _draw(self) -> Preview:
        if (strip := self._strip()) != self._painter.strip:
            self._painter = self._painter_for(strip)
        self._painter.frame()
        return preview(self._painter.picture, self._painter.reruns.shown.track, strip)


class VirtualHost:
    """Plays game after game, with the automatic dice."""

    def __init__(self, table: Table, game: str, chance: random.Random | None = None) -> None:
        self._table, self._chance = table, chance or random.Random()
        if (demo := game_named(game).demo) is None:
            raise BadInput(f"{game} has no demo")
        table.submit({"id": fresh_id(), "type": "set", "pace": _PACE}, AUTOMATIC)
        table.give(demo.opening, AUTOMATIC)

    def run(self, stop: threading.Event, report: Report) -> None:
        report(working())
        admired = 0
        while not stop.wait(_PAUSE):
            latest = self._table.snapshot.recent[-1]
            if latest.seq != admired and any(moment.kind in (Kind.FINISH, Kind.GAME_OVER) for moment in latest.moments):
                admired = latest.seq
                stop.wait(_AFTER_A_RESULT)
            else:
                self.act()

    def act(self) -> None:
        snapshot = self._table.snapshot
        move = snapshot.game.demo.move(snapshot.state, self._chance.randrange) if snapshot.game.demo else None
        with contextlib.suppress(Refused):  # a visitor's tap came first
            if move or not snapshot.rolling:
                self._table.give(move or Auto(on=True), AUTOMATIC)
