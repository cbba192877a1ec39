"""The one writer, through which every device's commands pass."""

import math
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import msgspec

from companion.errors import N_, Message, NotAllowed, Overrulable, Refused, StorageError
from companion.feed import Feed
from companion.games.catalogue import FIRST_GAME
from companion.games.commands import Command, Confirm, NewGame, Throw
from companion.games.moments import Kind
from companion.games.speech import Wording
from companion.languages import translations
from companion.storage.journal import Entry, Journal
from companion.table.commands import Auto, Choose, Echo, Practice, Resume, Undo, kind_of
from companion.table.parsing import parse, unpack
from companion.table.play import LINE_UP, Happening, step
from companion.table.preferences import PACES
from companion.table.rebuild import entries_of, rebuild
from companion.table.remembered import catching_up, with_remembered
from companion.table.seen import Outlook, Sender, Step, act_of, as_meant, outlook
from companion.table.snapshot import RECENT, Snapshot
from companion.table.stored import latest_preferences, stored_form
from companion.table.throws import CAMERA, REPORTS_KEPT, Counted, RecentThrows, Ruling, Sighting, judge
from companion.table.undo_text import describe
from companion.validation import plain

# How many entries back a sender may have looked.
TRAIL = 1000
# The source of what the table enters by itself.
_ITSELF = "table"
_PAUSES_THE_DICE = (Kind.UNDO, Kind.REDO, Kind.CORRECTED, Kind.STRUCK, Kind.INSERTED, Kind.LINE_UP)
_COUNTED_ALREADY = Message(N_("That throw is counted already. Press again if it was another."))
_NEEDS_THE_HOST = N_("That needs the host. This phone is for the tokens and cards of {name}, until the game is over.")


class Unconfirmed(Refused):
    """A key must be pressed again."""

    def __init__(self, confirm: Confirm) -> None:
        super().__init__(confirm.question.template, **confirm.question.values)
        self.confirm = confirm


def fresh_id() -> str:
    return uuid.uuid4().hex


def begin_afresh(journal: Journal) -> Entry:
    seq = journal.length + 1
    entry = Entry(seq, seq, plain(NewGame(FIRST_GAME)), _ITSELF)
    journal.append(fresh_id(), entry)
    return entry


class Table:
    """The game that is on. Each way in returns once its command is on disk, or raises and changes nothing."""

    def __init__(self, journal: Journal, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._journal = journal
        self._lock = threading.RLock()
        self._held: Message | None = None
        self._trail: deque[Step] = deque(maxlen=TRAIL)
        last, preferences = journal.last() or begin_afresh(journal), latest_preferences(journal)
        play, latest = rebuild(
            journal.of_game(last.game) or [last],
            lambda entry, play: self._trail.append(Step(entry.seq, play, preferences, entry.source)),
        )
        self._throws = _from_before_the_start(list(self._trail)[-REPORTS_KEPT:])
        self.snapshots = Feed(_worded(Snapshot(last.seq, play, preferences, (latest,))))

    @property
    def snapshot(self) -> Snapshot:
        return self.snapshots.value

    @property
    def trouble(self) -> StorageError | None:
        return self._journal.trouble

    def submit(self, data: object, source: str = "page", seat: str | None = None) -> Snapshot:
        """A command as plain data, with its id. From a seat, only what that player may do."""
        command_id, sender, fields = unpack(data, source)
        with self._lock:
            if kind := self._journal.type_of(command_id):
                return replace(self.snapshot, echoed=kind == kind_of(Echo))
            view = outlook(self._trail, sender, any_game=fields.get("type") == kind_of(Choose))
            command = parse(fields, self.snapshot.game, self.snapshot.preferences)
            if seat is not None and self.snapshot.game.seats.owner(self.snapshot.state, command) != seat:
                raise NotAllowed(_NEEDS_THE_HOST, name=seat)
            try:
                self._take(command_id, command, sender, view, asks=bool(view) and not fields.get("overrule"))
            except Overrulable as limit:
                # Only the host is offered to set it aside.
                raise limit if seat is None else Refused(limit.message.template, **limit.message.values) from None
            return self.snapshot

    def has(self, command_id: str) -> bool:
        with self._lock:
            return bool(self._journal.type_of(command_id))

    def give(self, command: Command, source: str) -> Snapshot:
        """A command that the companion itself has made."""
        fields = plain(command.preferences if isinstance(command, Choose) else command)
        return self.submit({"id": fresh_id(), "type": kind_of(command), **fields}, source)

    def press(self, key: str, command_id: str, source: str = "box", confirmed: Confirm | None = None) -> Message | None:
        """A key by its name: a total, undo, next or a letter. Returns what its presser should be told.

        A drastic key raises Unconfirmed, until it is pressed with that as `confirmed`.
        """
        with self._lock:
            if self.has(command_id) or not (meaning := key_command(key, self.snapshot)):
                return None
            if isinstance(meaning, Confirm) and meaning != confirmed:
                raise Unconfirmed(meaning)
            sender = Sender(source, self.snapshot.seq, named=True)
            command = meaning.command if isinstance(meaning, Confirm) else meaning
            ruling = self._take(command_id, command, sender, outlook(self._trail, sender, any_game=False))
            if isinstance(command, Undo):
                return Message(N_("Taken back: {what}."), {"what": self.snapshot.redo})
            return _COUNTED_ALREADY if ruling.first not in ("", CAMERA) else None

    def see(self, sighting: Sighting, source: str = CAMERA) -> Ruling:
        with self._lock:
            return self._take(fresh_id(), sighting, Sender(source), None)

    def games(self, before: int | None, most: int) -> dict[int, int]:
        """Their numbers, newest first, each with the seq of its latest entry."""
        with self._lock:
            newest = self.snapshot.seq + 1
            return self._journal.games(newest if before is None else max(0, min(before, newest)), most)

    def pulse(self, patience: float) -> bool:
        """Whether a command would get its turn."""
        if alive := self._lock.acquire(timeout=patience):
            self._lock.release()
        return alive

    def hold(self, why: Message | None) -> None:
        """Once this has returned, every entry is refused in those words. None lets them in again."""
        with self._lock:
            self._held = why

    def close(self) -> None:
        with self._lock:
            self._journal.close()

    def _take(
        self, command_id: str, entry: Command | Sighting, sender: Sender, view: Outlook | None, *, asks: bool = False
    ) -> Ruling:
        if self._held:
            raise Refused(self._held.template, **self._held.values)
        now, old = self.clock(), self.snapshot
        if view and isinstance(entry, Command):
            entry = as_meant(entry, sender, view, self._trail, now)
        ruling = judge(entry, sender, now, old, self._throws, view.question if view else None)
        if ruling.command:
            command = ruling.command
            if sender.name != _ITSELF:
                command = with_remembered(command, old.play, self._journal)
            new = _worded(self._after(command, now))
            same_game = new.play.number == old.play.number
            if asks and same_game and (loss := old.game.rules.loses(old.state, command, new.state)):
                raise Overrulable(loss.template, **loss.values)
            self._journal.append(
                command_id, Entry(new.seq, new.play.number, stored_form(command, new.play), sender.name)
            )
            self._throws = ruling.recent
            # A script that does not say what it saw is never taken for a second hand, nor is anybody for its.
            at = -math.inf if sender.seen is None else now
            self._trail.append(Step(new.seq, new.play, new.preferences, sender.name, at, act_of(command, old.play)))
            self.snapshots.publish(new)
            if isinstance(command, Resume) and (missed := catching_up(new.play, self._journal)):
                with suppress(Refused):
                    self.give(missed, _ITSELF)
        return ruling

    def _after(self, command: Command, now: float) -> Snapshot:
        old = self.snapshot
        new = replace(old, seq=old.seq + 1, echoed=isinstance(command, Echo))
        match command:
            case Echo():
                return new
            case Choose(preferences):
                return replace(new, preferences=preferences)
            case Practice(on):
                return replace(new, practice=on)
            case Resume(number):
                play, latest = rebuild(entries_of(self._journal, number))
                return Snapshot(new.seq, play, old.preferences, (Happening(new.seq, now, LINE_UP), latest))
        play, moments = step(old.play, command, new.seq)
        running = play.state.status == "running"
        if isinstance(command, Auto) and command.on and not running:
            raise Refused(N_("There is no race to throw for."))
        keeps_rolling = old.rolling and not any(moment.kind in _PAUSES_THE_DICE for moment in moments)
        return replace(
            new,
            play=play,
            recent=(*old.recent[1 - RECENT :], Happening(new.seq, now, moments)) if moments else old.recent,
            rolling=running and (command.on if isinstance(command, Auto) else keeps_rolling),
            practice=old.practice and not any(moment.kind in (Kind.START, Kind.ROLL) for moment in moments),
        )


def _worded(snapshot: Snapshot) -> Snapshot:
    wording = Wording(translations(snapshot.preferences.language))
    return replace(snapshot, undo=describe(snapshot.play, wording), redo=describe(snapshot.play.undone, wording))


def _from_before_the_start(steps: list[Step]) -> RecentThrows:
    """A second hand's report of one of these may have waited out the restart."""
    return RecentThrows(
        tuple(
            Counted(step.at, step.seq, step.seq, throw, Sender(step.sender), frozenset([step.sender]))
            for step in steps
            if step.play.entry == step.seq and isinstance(throw := step.play.command, Throw)
        )
    )


def key_command(key: str, snapshot: Snapshot) -> Command | Confirm | None:
    """Undo, B and C mean the same in every game."""
    if key == "undo":
        return Undo()
    if key == "b":
        return Auto(on=not snapshot.rolling)
    if key == "c":
        quicker = [pace for pace in PACES if pace < snapshot.preferences.pace]
        return Choose(msgspec.structs.replace(snapshot.preferences, pace=max(quicker or PACES)))
    return snapshot.game.rules.press(snapshot.state, key)
