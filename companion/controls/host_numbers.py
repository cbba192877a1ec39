"""The numbers that phones show in order to become the host. Typing one on the keys proves being at the table."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass

from companion.errors import N_, Refused

# Every keypad has these in one press.
DIGITS = "23456789"
LENGTH = 5
# Seconds that a number outlives its phone's last word.
LIFETIME = 60.0
MOST, MOST_AN_ADDRESS = 24, 3


@dataclass
class Claim:
    """`ticket` is the phone's secret. The number is not: anybody may see it over a shoulder."""

    ticket: str
    number: str
    address: str
    heard: float
    granted: bool = False


class HostNumbers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._claims: list[Claim] = []

    @property
    def waiting(self) -> bool:
        with self._lock:
            return any(not claim.granted for claim in self._live())

    def ask(self, ticket: str, address: str) -> Claim:
        """The phone's claim, or a new one if its ticket is unknown. One that is granted is handed over only once."""
        with self._lock:
            claim = next((one for one in self._live() if one.ticket == ticket), None) or self._new(address)
            claim.heard = self._clock()
            if claim.granted:
                self._claims.remove(claim)
            return claim

    def withdraw(self, ticket: str) -> None:
        """So that the keys do not wait for the number of a phone that has stopped showing it."""
        with self._lock:
            self._claims = [claim for claim in self._claims if claim.ticket != ticket]

    def grant(self, number: str) -> bool:
        with self._lock:
            claim = next((one for one in self._live() if one.number == number), None)
            if claim:
                claim.granted = True
            return bool(claim)

    def _live(self) -> list[Claim]:
        self._claims = [claim for claim in self._claims if self._clock() - claim.heard < LIFETIME]
        return self._claims

    def _new(self, address: str) -> Claim:
        own = [claim for claim in self._claims if claim.address == address]
        if len(own) >= MOST_AN_ADDRESS:
            self._claims.remove(min(own, key=lambda claim: claim.heard))
        if len(self._claims) >= MOST:
            raise Refused(N_("Too many phones are asking to be the host. Try again in a minute."))
        number = _fresh_number()
        while any(_differences(number, claim.number) < 2 for claim in self._claims):  # no one slip picks another phone
            number = _fresh_number()
        self._claims.append(Claim(secrets.token_hex(16), number, address, self._clock()))
        return self._claims[-1]


def _fresh_number() -> str:
    """No digit follows itself, because a quick second press of a key does not count."""
    number = secrets.choice(DIGITS)
    while len(number) < LENGTH:
        number += secrets.choice(DIGITS.replace(number[-1], ""))
    return number


def _differences(one: str, other: str) -> int:
    return sum(mine != theirs for mine, theirs in zip(one, other, strict=True))
