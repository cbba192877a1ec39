"""Phones that ask to become a host. They take turns, and the keys or a number on the TV admit one in its turn."""

import math
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from companion.errors import N_, Message, Refused

# Seconds: of a turn, of silence before a phone is taken to have gone, and between two turns. The gap is longer than a
# press can take to arrive, so that keys which were held for one phone never admit the next.
TURN, SILENCE, GAP = 30.0, 5.0, 5.0
MOST, MOST_AN_ADDRESS = 24, 2
DIGITS, TRIES = 6, 3

Stage = Literal["waiting", "turn", "once-more", "admitted", "over"]


@dataclass
class _Request:
    """`ticket` is the phone's secret, and `number` the TV's."""

    ticket: str
    address: str
    heard: float
    stage: Stage = "waiting"
    number: str = field(default_factory=lambda: f"{secrets.randbelow(10**DIGITS):0{DIGITS}}")
    wrong_numbers: int = 0


class HostRequests:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._line: list[_Request] = []
        self._latest = _Request("", "", -math.inf, "over")
        self._turn_ends = self._barred_until = -math.inf
        self._admitted: dict[str, float] = {}  # tickets, and when each lapses: on slow Wi-Fi, a phone hears of it late

    def join(self, address: str) -> str:
        """Puts a phone last in the line, and returns its ticket."""
        with self._lock:
            now = self._look()
            if len(self._line) >= MOST or sum(one.address == address for one in self._line) >= MOST_AN_ADDRESS:
                raise Refused(N_("Too many phones are asking to be the host. Try again in a minute."))
            self._line.append(_Request(secrets.token_hex(16), address, now))
            return self._line[-1].ticket

    def stage(self, ticket: str) -> Stage:
        """A turn begins only here, as its phone is told of it."""
        with self._lock:
            now = self._look()
            if self._line and self._line[0].ticket == ticket and now >= max(self._turn_ends + GAP, self._barred_until):
                self._latest, self._turn_ends = self._line.pop(0), now + TURN
                self._latest.stage = "turn"
            for request in (self._latest, *self._line):
                if request.ticket == ticket and request.stage != "over":
                    request.heard = now
                    return request.stage
            return "admitted" if ticket in self._admitted else "over"

    def withdraw(self, ticket: str) -> None:
        with self._lock:
            now = self._look()
            self._line = [request for request in self._line if request.ticket != ticket]
            if self._latest.ticket == ticket:
                self._end_turn(now)

    def admit(self) -> Message:
        """A hand at the table asks for it. Returns what the table is told."""
        with self._lock:
            now = self._look()
            if self._latest.stage == "turn" and self._line:
                # The hand may be that of a phone which is still waiting.
                self._latest.stage = "once-more"
            elif self._latest.stage in ("turn", "once-more"):
                self._admitted[self._latest.ticket] = now + TURN
                self._end_turn(now)
                return Message(N_("That phone is now a host."))
            if self._line or self._latest.stage == "once-more":
                return Message(N_("Not yet. Do as your own phone says."))
            return Message(N_("First open the page's menu on the phone, and tap Become the host."))

    def number_to_show(self) -> str | None:
        with self._lock:
            self._look()
            return None if self._latest.stage == "over" else self._latest.number

    def type_number(self, ticket: str, number: str) -> None:
        """Admits the phone whose turn it is, or raises Refused. Out of turn, a number is not looked at."""
        with self._lock:
            now, latest = self._look(), self._latest
            if latest.ticket != ticket or latest.stage == "over":
                return
            if secrets.compare_digest(number.encode(errors="replace"), latest.number.encode()):
                self._admitted[ticket], self._barred_until = now + TURN, now
                self._end_turn(now)
                return
            # A guesser gains nothing by giving up its turn for a new one.
            self._barred_until, latest.wrong_numbers = self._turn_ends, latest.wrong_numbers + 1
            if latest.wrong_numbers >= TRIES:
                self._end_turn(now)
            raise Refused(N_("That is not the number on the TV."))

    def _look(self) -> float:
        """Drops what has lapsed, and returns the time."""
        now, latest = self._clock(), self._latest
        self._line = [request for request in self._line if now - request.heard < SILENCE]
        self._admitted = {ticket: lapses for ticket, lapses in self._admitted.items() if now < lapses}
        if now >= (lapses := min(self._turn_ends, latest.heard + SILENCE)):
            self._end_turn(lapses)
        return now

    def _end_turn(self, at: float) -> None:
        if self._latest.stage in ("turn", "once-more"):
            self._turn_ends = at
        self._latest.stage = "over"
