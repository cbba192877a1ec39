"""What a command makes of the table's snapshot."""

from dataclasses import replace

from companion.errors import N_, Refused
from companion.games.commands import Command, Next
from companion.games.moments import Kind
from companion.games.speech import Phrase, Wording
from companion.languages import translations
from companion.storage.journal import Journal
from companion.table.commands import Auto, Choose, Echo, Practice, Resume
from companion.table.merges import Merge, as_two, described
from companion.table.play import LINE_UP, Happening, step
from companion.table.rebuild import entries_of, rebuild
from companion.table.snapshot import RECENT, Snapshot
from companion.table.types import Awarded
from companion.table.undo_text import describe, taken_back

_PAUSES_THE_DICE = (Kind.UNDO, Kind.REDO, Kind.CORRECTED, Kind.STRUCK, Kind.INSERTED, Kind.LINE_UP)


def next_snapshot(old: Snapshot, command: Command, now: float, journal: Journal) -> Snapshot:
    """Raises Refused. The journal is only read, for a game that is resumed."""
    new = replace(old, seq=old.seq + 1, echoed=isinstance(command, Echo))
    match command:
        case Echo():
            return new
        case Choose(preferences):
            stops = preferences.rolls != old.preferences.rolls and preferences.rolls != "companion"
            return replace(new, preferences=preferences, rolling=old.rolling and not stops)
        case Practice(on):
            return replace(new, practice=on)
        case Resume(number):
            play, latest = rebuild(entries_of(journal, number))
            return Snapshot(new.seq, play, old.preferences, (Happening(new.seq, now, LINE_UP), latest))
    play, moments = step(old.play, command, new.seq)
    running = play.state.status == "running"
    if isinstance(command, Auto) and command.on and not running:
        raise Refused(N_("There is no race to throw for."))
    keeps_rolling = old.rolling and not any(moment.kind in _PAUSES_THE_DICE for moment in moments)
    # A race that a keyed roll has started is being played with real dice.
    started = isinstance(command, Next) and old.status != "running" and running
    starts_rolling = started and old.preferences.rolls == "companion" and play.game.dice.wanted(play.state)
    return replace(
        new,
        play=play,
        recent=(*old.recent[1 - RECENT :], Happening(new.seq, now, moments)) if moments else old.recent,
        rolling=running and (command.on if isinstance(command, Auto) else keeps_rolling or starts_rolling),
        practice=old.practice and not any(moment.kind in (Kind.START, Kind.ROLL) for moment in moments),
    )


def worded(snapshot: Snapshot, merge: Merge | None = None) -> Snapshot:
    """With its texts in the table's language, and the merge if that can still be made two."""
    wording, play = Wording(translations(snapshot.preferences.language)), snapshot.play
    merge = merge if merge and as_two(merge, play, snapshot.seq, None) else None
    merged = described(merge, wording).shown if merge else ""
    return replace(
        snapshot,
        merge=merge,
        merged=merged,
        undo=describe(play, wording),
        taken_back=taken_back(play, wording),
        awards=_awards(snapshot, wording),
    )


def _awards(snapshot: Snapshot, wording: Wording) -> tuple[Awarded, ...]:
    names = {horse: Phrase(own.name, own.name) for horse, own in snapshot.preferences.names.items()}
    awards = snapshot.game.speech.awards(snapshot.state, replace(wording, names=names))
    return tuple(Awarded(award.kind, award.title.shown, award.deed.shown, award.winner.shown) for award in awards)
