"""The keys and the display as one: keys play the game, unless the display's menu is open."""

import math
import threading
from collections import deque
from collections.abc import Callable

from companion.display import menu
from companion.display.menu import Menu, Situation
from companion.display.screens import UNPLUG, Note, Screen, Surroundings, screen
from companion.errors import CompanionError, Message
from companion.feed import Feed
from companion.games.commands import Command, Confirm
from companion.languages import translations
from companion.settings_file import SettingsFile
from companion.system.power import Power
from companion.table.reruns import Reruns
from companion.table.table import Table, Unconfirmed
from companion.timed_mode import TimedMode

# The key C, held down.
SHUT_DOWN = "shut-down"
# Seconds.
MENU_OPEN = 30.0
REFUSAL_SHOWN = 3.0
# A second press of a key this soon is a slip of the finger. Nobody throws the dice again that fast.
DOUBLE_PRESS = 0.25
# A drastic key is confirmed by a second press, once its question can have been read.
CONFIRM_AFTER, CONFIRM_WITHIN = 1.0, 8.0


class Controls:
    """What every key does, and what the display shows."""

    def __init__(
        self, table: Table, reruns: Reruns, power: Power, file: SettingsFile, around: Callable[[], Surroundings]
    ) -> None:
        self.table, self._reruns, self._power, self._file, self._around = table, reruns, power, file, around
        self.presses = Feed("")
        self._key_test = TimedMode(table.clock)
        self._tested: deque[str] = deque(maxlen=8)
        self._lock = threading.Lock()
        self._menu: Menu | None = None
        self._refusal: Message | None = None
        self._pressed = -math.inf
        self._last_press = ("", "", -math.inf)
        self._asked: tuple[Confirm | None, float] = (None, -math.inf)

    def press(self, key: str, command_id: str, source: str, age: float = 0.0) -> Message | None:
        """A key that went down `age` seconds ago. Returns what its presser is told, which the display also shows."""
        with self._lock:
            now, browsing = self.table.clock(), self._key_test.held or (self._open_menu and key in ("a", "b"))
            if (
                self._last_press[:2] == (key, source)
                and now - age - self._last_press[2] < DOUBLE_PRESS
                and not browsing
            ):
                return self._refusal
            opened, self._menu, self._pressed = self._open_menu, None, now
            self._last_press, (asked, asked_at), self._asked = (key, source, now - age), self._asked, (None, -math.inf)
            try:
                confirmed = asked if CONFIRM_AFTER <= now - asked_at <= CONFIRM_WITHIN else None
                self._refusal = self._obey(opened, key, command_id, source, confirmed)
            except CompanionError as error:
                self._refusal = error.message
                if isinstance(error, Unconfirmed):
                    self._asked = (error.confirm, now)
            self.presses.publish(key)
            return self._refusal

    def test_keys(self, wanted: bool, page: str = "") -> list[str]:
        """For as long as any page asks for this, keys are only listed."""
        if not self._key_test.held:
            self._tested.clear()
        self._key_test.renew(wanted, page)
        return list(self._tested)

    @property
    def key_testers(self) -> set[str]:
        return self._key_test.holders

    def screen(self) -> Screen:
        snapshot, now = self._reruns.shown, self.table.clock()
        translate = translations(snapshot.preferences.language).gettext
        if self._power.outage.value:
            return self.farewell()
        if (refusal := self._refusal) and now - self._pressed < (CONFIRM_WITHIN if self._asked[0] else REFUSAL_SHOWN):
            return Note("", refusal.text(translate))
        if opened := self._open_menu:
            return menu.show(opened, self._situation())
        return screen(snapshot, self._around(), now)

    def farewell(self) -> Note:
        return Note("Race Companion", translations(self.table.snapshot.preferences.language).gettext(UNPLUG))

    @property
    def _open_menu(self) -> Menu | None:
        return self._menu if self.table.clock() - self._pressed < MENU_OPEN else None

    def _obey(
        self, opened: Menu | None, key: str, command_id: str, source: str, confirmed: Confirm | None
    ) -> Message | None:
        if self._key_test.held:
            self._tested.append(key)
        elif key == SHUT_DOWN:
            self._power.shut_down()
        elif opened and key in menu.KEYS:
            self._menu, deed = menu.press(opened, key, self._situation())
            if isinstance(deed, Command):
                self.table.give(deed, source)
            elif deed == "hotspot":
                self._file.change({"network": {"hotspot": not self._file.settings.network.hotspot}})
            elif deed == "shut-down":
                self._power.shut_down()
        elif key == "c" and self._around().has_display:
            self._menu = Menu()
        else:
            # Also with the menu open: a throw is never lost to it.
            return self.table.press(key, command_id, source, confirmed)
        return None

    def _situation(self) -> Situation:
        snapshot = self.table.snapshot
        other = next((number for number in self.table.games(None, 2) if number != snapshot.play.number), None)
        return Situation(snapshot, self._around(), other, self._power.appliance)
