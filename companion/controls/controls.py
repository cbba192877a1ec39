"""The keys and the display as one: keys play the game, unless the menu is open. With no display, it is spoken."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Literal, Protocol

from companion.caller.wording import wording_for
from companion.controls import menu
from companion.controls.host_requests import HostRequests
from companion.controls.menu import Menu, Situation
from companion.controls.totals import TotalsKeys, is_digit
from companion.display import spoken
from companion.display.screens import STILL, UNPLUG, Note, Screen, Surroundings, game_pages, paged, screen, turned
from companion.errors import N_, CompanionError, Message, Refused
from companion.feed import Feed
from companion.games.commands import Command, Confirm
from companion.games.screens import Briefing
from companion.games.speech import Phrase, Wording
from companion.languages import translations
from companion.settings_file import SettingsFile
from companion.system.power import Power
from companion.table.commands import Redo
from companion.table.keypads import NUMPAD
from companion.table.keys import Unconfirmed, key_command
from companion.table.play import Happening
from companion.table.reruns import Reruns
from companion.table.table import Table
from companion.timed_mode import TimedMode

# The key C, held down.
SHUT_DOWN = "shut-down"
# A numpad's 0, held down.
ADDRESS = "address"
# A and B, held down together. They mean nothing else, so no phone can change what a key does.
ADMIT = "admit"
# Any key of a full keyboard, in the midst of words.
TYPING = "typing"
# Seconds.
MENU_OPEN = 30.0
REFUSAL_SHOWN = 3.0
# A second press of a key this soon is a slip of the finger. Nobody throws the dice again that fast.
DOUBLE_PRESS = 0.25
# A drastic key is confirmed by a second press, once its question can have been read.
CONFIRM_AFTER, CONFIRM_WITHIN = 1.0, 8.0
# For the voice to say goodbye before it is stopped.
FAREWELL = 4.0


class Say(Protocol):
    def __call__(self, *phrases: Phrase, interrupts: bool = True, instead: bool = False) -> None: ...


class CameraSetUp(Protocol):
    @property
    def has_the_keys(self) -> bool: ...

    @property
    def note(self) -> Message | None: ...

    def set_up(self, deed: Literal["begin", "next", "cancel"]) -> None: ...


class Controls:
    """What every key does, and what the display shows."""

    def __init__(
        self,
        table: Table,
        reruns: Reruns,
        power: Power,
        file: SettingsFile,
        around: Callable[[], Surroundings],
        camera: CameraSetUp,
        say: Say,
        unsettled: Callable[[], Message | None],
    ) -> None:
        self.table, self._reruns, self._power, self._file = table, reruns, power, file
        self._around, self._camera, self._say, self._unsettled = around, camera, say, unsettled
        self.presses, self.host_requests, self.key_test = Feed(""), HostRequests(table.clock), TimedMode(table.clock)
        self._tested: deque[str] = deque(maxlen=8)
        self._lock = threading.Lock()
        self._menu: Menu | None = None
        self._refusal: Message | None = None
        self._pressed = -math.inf
        self._last_press, self._went_down = ("", ""), -math.inf
        self._briefed: Happening | None = None  # what key A was pressed after, while it is the latest key
        self._totals = TotalsKeys(table)
        self._asked: tuple[Confirm | None, float] = (None, -math.inf)

    def press(self, key: str, command_id: str, source: str, age: float | None = 0.0) -> Message | None:
        """A key that went down `age` seconds ago. Returns what its presser is told, which the display also shows.

        With None, nothing is known of when it was pressed, and so it is not taken for a slip of the finger.
        """
        with self._lock:
            if key == "b" and source != NUMPAD and not self._open_menu and self.takes_ones:
                key = "1"  # which the sixteen keys lack
            digit = is_digit(key) and self._totals.asking  # 35000 is keyed quickly
            now, browsing = self.table.clock(), self.key_test.held or digit or (self._open_menu and key in ("a", "b"))
            again = age is not None and self._last_press == (key, source) and now - age - self._went_down < DOUBLE_PRESS
            if again and not browsing:
                return self._refusal
            opened, self._menu, self._pressed = self._open_menu, None, now
            self._last_press, self._went_down = (key, source), now - (age or 0.0)
            self._briefed = None
            (asked, asked_at), self._asked = self._asked, (None, -math.inf)
            try:
                confirmed = asked if CONFIRM_AFTER <= now - asked_at <= CONFIRM_WITHIN else None
                play = partial(self.table.press, key, command_id, source, confirmed, age or 0.0, self._unsettled())
                self._refusal = self._obey(opened, key, source, play)
            except CompanionError as error:
                self._refusal = error.message
                if isinstance(error, Unconfirmed):
                    self._asked = (error.confirm, now)
                self._tell(error.message, interrupts=isinstance(error, Unconfirmed))
            self.presses.publish(key)
            return self._refusal

    def test_keys(self, wanted: bool, page: str = "") -> list[str]:
        """For as long as any page asks for this, keys are only listed."""
        if not self.key_test.held:
            self._tested.clear()
        self.key_test.renew(wanted, page)
        return list(self._tested)

    @property
    def takes_ones(self) -> bool:
        """Whether 1 is a key of its own just now, and not the start of 10, 11 or 12."""
        snapshot = self.table.snapshot
        return not self.key_test.held and bool(snapshot.count or snapshot.game.rules.press(snapshot.state, "1"))

    @property
    def has_menu(self) -> bool:
        return (around := self._around()).has_display or around.has_voice

    def screen(self) -> Screen:
        snapshot, now = self._reruns.shown, self.table.clock()
        translate = translations(snapshot.preferences.language).gettext
        if self._power.outage.value:
            return self.farewell()
        if (refusal := self._refusal) and now - self._pressed < (CONFIRM_WITHIN if self._asked[0] else REFUSAL_SHOWN):
            return Note("", refusal.text(translate))
        if opened := self._open_menu:
            return menu.show(opened, self._situation())
        if note := self._camera.note:
            return Note("", note.text(translate))
        if (since := now - self._pressed) < STILL:
            if keyed := self._totals.screen(self._last_press[1], self._wording):
                return keyed
            if self._briefed is snapshot.recent[-1] and (briefing := snapshot.briefing(self._wording)):
                return turned(paged(*briefing.screens), since)
        return screen(snapshot, self._around(), now)

    def farewell(self) -> Note:
        return Note("Race Companion", self.table.translate(UNPLUG))

    @property
    def _open_menu(self) -> Menu | None:
        return self._menu if self.table.clock() - self._pressed < MENU_OPEN else None

    def _obey(self, opened: Menu | None, key: str, source: str, play: Callable[[], Message | None]) -> Message | None:
        if key == TYPING:
            raise Refused(N_("Words are being typed on the keyboard, so its keys do not count. Press Esc to play."))
        if self.key_test.held:
            self._tested.append(key)
        elif key == SHUT_DOWN:
            self._shut_down()
        elif key == ADDRESS:
            self._give_address()
        elif key == ADMIT:
            return self._tell(self.host_requests.admit())
        elif opened and key in menu.KEYS:
            return self._in_the_menu(opened, key, source)
        elif key in ("next", "undo") and self._camera.has_the_keys:
            self._camera.set_up("next" if key == "next" else "cancel")
        elif key == "c" and self.has_menu:
            self._menu = Menu()
            self._read_menu(self._menu, spoken.menu_hint(source, self._wording))
        elif self._totals.takes(key):
            if said := self._totals.press(key, source, self._wording, has_display=self._around().has_display):
                self._say(*said, instead=True)
        elif key == "a" and (briefing := self._briefing):
            self._briefed = self.table.snapshot.recent[-1]
            self._say(*briefing.phrases, instead=True)
        else:
            # Also with the menu open: a throw is never lost to it.
            if told := play():
                return told  # the caller says it
            self._name_the_edited_horse()
        return None

    @property
    def _briefing(self) -> Briefing | None:
        """Unless key A has something to do."""
        snapshot = self.table.snapshot
        return None if key_command("a", snapshot, self._went_down) else snapshot.briefing(self._wording)

    def _name_the_edited_horse(self) -> None:
        """Before the start, it is otherwise known only from the display."""
        if (snapshot := self.table.snapshot).status == "waiting":
            for lane in (lane for lane in game_pages(snapshot)[0].lanes if lane.to_throw):
                self._tell(Message(f"{lane.label.strip()}, {lane.figure}"))

    def _in_the_menu(self, opened: Menu, key: str, source: str) -> Message | None:
        self._menu, deed = menu.press(opened, key, self._situation())
        if self._menu:
            self._read_menu(self._menu, heading=(self._menu.item, self._menu.answers) != (opened.item, opened.answers))
        elif deed == "shut-down":
            self._shut_down()
        elif deed == "camera":
            self._camera.set_up("begin")
        elif deed == "host":
            return self._tell(self.host_requests.admit())
        else:
            if isinstance(deed, Command):
                self.table.give(deed, source)
            elif deed == "hotspot":
                self._file.change({"network": {"hotspot": not self._file.settings.network.hotspot}})
            if not isinstance(deed, Redo):  # the caller says what was put back
                self._tell(Message(N_("Done.") if deed else N_("The menu is closed.")))
        return None

    def _give_address(self) -> None:
        around = self._around()
        self._menu = Menu("join") if around.has_display else None
        self._say(*spoken.way_in(around, self._wording))

    def _shut_down(self) -> None:
        if self._power.appliance and (around := self._around()).has_voice and not around.has_display:
            self._tell(Message(N_("Shutting down. Unplug in twenty seconds.")))
            time.sleep(FAREWELL)
        self._power.shut_down()

    def _read_menu(self, shown: Menu, *hint: Phrase, heading: bool = True) -> None:
        situation, wording = self._situation(), self._wording
        if situation.around.has_display:
            return
        if shown.item == "join":
            self._say(*spoken.way_in(situation.around, wording))
        else:
            self._say(*spoken.read_out(menu.show(shown, situation), wording, heading=heading), *hint)

    def _tell(self, message: Message, *, interrupts: bool = True) -> Message:
        """Says it, if there is no display to show it."""
        if not self._around().has_display:
            wording = self._wording
            self._say(spoken.sentence(message.text(wording.language.gettext), wording), interrupts=interrupts)
        return message

    @property
    def _wording(self) -> Wording:
        return wording_for(self.table.snapshot.preferences)

    def _situation(self) -> Situation:
        snapshot = self.table.snapshot
        other = next((number for number in self.table.games(None, 2) if number != snapshot.play.number), None)
        return Situation(snapshot, self._around(), other, self._power.appliance)
