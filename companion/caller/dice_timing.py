"""When the automatic dice fall. It knows only the race so far, so no pause can give a result away."""

from companion.table.snapshot import Snapshot

# Seconds: after a sentence, before a roll that could win, and the longest that a stuck voice may keep the dice waiting.
_AFTER_A_LINE = 0.1
BREATH = 1.0
_LONGEST_WAIT = 10.0


def throw_due(snapshot: Snapshot, last_throw: float, quiet_since: float) -> float:
    """`quiet_since` is when the caller last ended a line, and infinite while it has something to say."""
    on_the_beat = last_throw + snapshot.preferences.pace
    due = max(on_the_beat, min(quiet_since + _AFTER_A_LINE, on_the_beat + _LONGEST_WAIT))
    return due + BREATH * snapshot.game.dice.could_win(snapshot.state)
