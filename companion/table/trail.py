"""The latest entries, with who gave each and when. It tells where a roll belongs that has been held up on its way."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from msgspec import Struct

from companion.errors import N_, Overtaken
from companion.table.play import Play
from companion.table.preferences import Preferences

# Seconds. A request that seems to have been on its way for longer comes from a clock that has been set.
_LONGEST_JOURNEY = 5.0
# For so long the page keeps what it sends in order.
_IN_ORDER = 15.0
_STEPS_TIMED = 30


class Sender(Struct, frozen=True):
    """Who gives a command. `seen` is the seq on their screen, and `named` says that the name is theirs alone.

    `stamps` are when it was given and when it was sent, in seconds on the sender's own clock. With `asked_first`,
    a command that voids or drops something is put back to them as a question, until they `overrule` it.
    """

    name: str
    seen: int | None = None
    named: bool = False
    stamps: tuple[float, float] | None = None
    asked_first: bool = False
    overrule: bool = False
    seen_id: str | None = None
    seated: bool = False  # a player's own phone

    def had_given(self, step: "Step") -> bool:
        """Whether that entry is their own, and from before this command."""
        other = step.sender
        overtook = self.stamps and other.stamps and other.stamps[0] > self.stamps[0]
        return self.named and other.name == self.name and not overtook


class Step(Struct, frozen=True):
    """The table after one entry, and who did what to bring it there.

    `at` is when it arrived, and minus infinity from before a restart. A throw may have been `thrown_at` earlier.
    """

    seq: int
    play: Play
    preferences: Preferences
    sender: Sender
    at: float = -math.inf
    act: tuple[type, dict[str, object]] | None = None
    thrown_at: float = -math.inf


def since(trail: Sequence[Step], seq: int) -> Iterator[Step]:
    """Newest first."""
    return takewhile(lambda step: step.seq > seq, reversed(trail))


def given_at(trail: Sequence[Step], sender: Sender, now: float) -> float:
    """On the table's clock. The sender's quickest request shows best how the two clocks differ."""
    if not sender.stamps:
        return now
    given, sent = sender.stamps
    own = (step for step in islice(reversed(trail), _STEPS_TIMED) if step.sender.name == sender.name)
    offsets = [now - sent, *(step.at - step.sender.stamps[1] for step in own if step.sender.stamps)]
    return min(given, sent) + min(offset for offset in offsets if offset > offsets[0] - _LONGEST_JOURNEY)


def first_roll_after(trail: Sequence[Step], seq: int, sender: Sender, at: float) -> int | None:
    """Among the entries since `seq`, the place of the first roll that was thrown after the sender's throw."""
    places, (given, sent) = [], sender.stamps or (0, 0)
    for step in since(trail, seq):
        own = sender.named and step.sender.name == sender.name
        if own and sender.stamps and step.sender.stamps:
            later = step.thrown_at > -math.inf and not sender.had_given(step)
        else:
            later = step.thrown_at > at
        if later and (place := trail[-1].play.place_of(step.seq)):
            if step.at > -math.inf:
                places.append(place)
            elif not own or sent - given > _IN_ORDER:
                raise Overtaken(N_("Since the restart, it is not known where that roll belongs. Enter it in the list."))
    return min(places, default=None)
