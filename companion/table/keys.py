"""What a key means: the table's own keys, and else what the game makes of it."""

import msgspec

from companion.errors import N_, Message, Overrulable, joined
from companion.games.commands import Command, Confirm, Next
from companion.table.commands import Auto, Choose, Split, Undo
from companion.table.merges import Merge
from companion.table.preferences import PACES
from companion.table.snapshot import Snapshot

# Seconds for which key A makes two throws of two entries that were taken for one.
SPLIT_WITHIN = 10.0


class Unconfirmed(Overrulable):
    """A key must be pressed again."""

    def __init__(self, confirm: Confirm) -> None:
        super().__init__(confirm.question)
        self.confirm = confirm


def key_command(key: str, snapshot: Snapshot, at: float, warning: Message | None = None) -> Command | Confirm | None:
    """With a `warning`, which the table should hear first, going on takes a second press."""
    if key == "undo":
        return Undo()
    if key == "a" and (merge := snapshot.merge) and _splits(merge, snapshot, at):
        return Split(merge.seq)
    if key == "b":
        return Auto(on=not snapshot.rolling)
    if key == "c":
        quicker = [pace for pace in PACES if pace < snapshot.preferences.pace]
        return Choose(msgspec.structs.replace(snapshot.preferences, pace=max(quicker or PACES)))
    meaning = snapshot.game.rules.press(snapshot.state, key)
    if warning and isinstance(meaning, Next):
        meaning = Confirm(meaning, Message(N_("Press Next again to go on.")))
    if not isinstance(meaning, Confirm):
        return meaning
    first = [warning] if warning else []
    if snapshot.count and (missing := snapshot.count.missing):
        first.append(Message(N_("No total yet: {names}."), {"names": ", ".join(missing)}))
    return Confirm(meaning.command, joined(*first, meaning.question)) if first else meaning


def _splits(merge: Merge, snapshot: Snapshot, at: float) -> bool:
    """After the finish A asks what pays, and must leave the result alone, unless the merge has only just made it."""
    in_time = snapshot.status != "finished" or (merge.replaces and merge.seq == snapshot.seq)
    return in_time and 0 <= at - merge.at <= SPLIT_WITHIN and not snapshot.questions
