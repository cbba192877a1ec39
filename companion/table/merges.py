"""Two entries that were taken for one throw: what the table is told of it, and how they are made two again."""

from dataclasses import dataclass

from companion.games.commands import Command, Doubt, Throw
from companion.games.speech import Phrase, Wording
from companion.table.commands import Undo
from companion.table.keypads import key_a
from companion.table.play import Play
from companion.table.trail import Sender

# After so many more entries, nobody remembers.
_ENTRIES_OFFERED = 8


@dataclass(frozen=True)
class Merge:
    """Entry `seq`, which reported `second`, was taken for the roll `roll_id`. With `replaces`, it changed that roll.

    `first` is None for a throw that was in doubt. `hand` names the keys or the page that gave either.
    """

    seq: int
    roll_id: int
    first: Throw | None
    second: Throw | Doubt
    sender: Sender  # of the second
    at: float  # likewise
    hand: str
    replaces: bool = False


def as_two(merge: Merge, play: Play, seq: int, before: int | None) -> tuple[Command, ...]:
    """The commands that make it two throws, the second before that roll. There are none once the table has moved on."""
    stands = merge.second if merge.replaces else merge.first
    if not (isinstance(stands, Throw) and (place := play.place_showing(merge.roll_id, stands))):
        return ()
    if seq - merge.seq > _ENTRIES_OFFERED or (merge.first is None and play.entry != merge.seq):
        return ()
    back = (merge.first.as_correction(place) if merge.first else Undo(),) if merge.replaces else ()
    if before is None or (before := max(before, place + 1)) > play.state.throws:
        return *back, merge.second
    return (*back, merge.second.as_insertion(before)) if isinstance(merge.second, Throw) else ()


def described(merge: Merge, wording: Wording) -> Phrase:
    first, second = (one.figure if isinstance(one, Throw) else None for one in (merge.first, merge.second))
    if first is None:
        return wording.say("That {total} takes the place of the throw in doubt.", total=second or 0)
    if second in (None, first):
        return wording.say("That {total} counts once.", total=first)
    total, other = (second, first) if merge.replaces else (first, second)
    return wording.say("That {total} counts instead of the {other}.", total=total or 0, other=other or 0)


def with_remedy(merge: Merge, wording: Wording) -> tuple[Phrase, Phrase]:
    """For those who do not look at the page."""
    if merge.hand.startswith("page"):
        return described(merge, wording), wording.say("If it was two throws, tap Two throws.")
    return described(merge, wording), wording.say("If it was two throws, press {key}.", key=key_a(merge.hand))
