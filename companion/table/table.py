"""The one writer, through which every device's commands pass."""

import math
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace

from companion.errors import N_, CompanionError, Message, NotAllowed, Overrulable, Overtaken, Refused, StorageError
from companion.feed import Feed
from companion.games.catalogue import FIRST_GAME
from companion.games.commands import Command, Confirm, Doubt, NewGame, Throw
from companion.languages import translations
from companion.storage.journal import Entry, Journal
from companion.table.commands import Choose, Echo, Press, Resume, Split, kind_of
from companion.table.dates import Calendar, own_date
from companion.table.keypads import KEYPADS
from companion.table.keys import Unconfirmed, key_command
from companion.table.merges import Merge, as_two
from companion.table.next_snapshot import next_snapshot, worded
from companion.table.parsing import parse, unpack
from companion.table.play import Play, step
from companion.table.rebuild import rebuild
from companion.table.recent_throws import CAMERA, REPORTS_KEPT, Counted, RecentThrows
from companion.table.remembered import catching_up, newly_learnt, with_remembered
from companion.table.seen import Outlook, TooSoon, act_of, as_meant, outlook, require_time_to_see
from companion.table.snapshot import Snapshot
from companion.table.stored import latest_preferences, stored_form
from companion.table.throws import Report, Ruling, Sighting, Verdict, judge
from companion.table.trail import Sender, Step, first_roll_after, given_at, since
from companion.validation import plain

# How many entries back a sender may have looked.
TRAIL = 1000
_QUESTIONS_KEPT = 32
# The source of what the table enters by itself.
_ITSELF = "table"
_TOO_LATE_TO_SPLIT = N_("The race has gone on. Enter the missed roll in the list.")
_NEEDS_THE_HOST = N_("That needs the host. This phone is for the tokens and cards of {name}, until the game is over.")


def fresh_id() -> str:
    return uuid.uuid4().hex


def begin_afresh(journal: Journal) -> Entry:
    seq = journal.length + 1
    entry = Entry(seq, seq, plain(NewGame(FIRST_GAME)), _ITSELF, own_date())
    journal.append(fresh_id(), entry)
    return entry


class Table:
    """The game that is on. Each way in returns once its command is on disk, or raises and changes nothing."""

    def __init__(self, journal: Journal, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._journal, self._calendar = journal, Calendar(clock)
        self._lock = threading.RLock()
        self._held: Message | None = None
        self._trail: deque[Step] = deque(maxlen=TRAIL)
        last, preferences = journal.last() or begin_afresh(journal), latest_preferences(journal)
        play, latest = rebuild(
            journal.of_game(last.game) or [last],
            lambda entry, play: self._trail.append(
                Step(entry.seq, play, preferences, Sender(entry.source), thrown_at=clock())
            ),
        )
        self._asked: deque[tuple[str, Message]] = deque(maxlen=_QUESTIONS_KEPT)
        self._warned = ("", Sender(""), 0)  # the last command that came too soon: its id, its sender and the seq then
        self._throws = _from_before_the_start(list(self._trail)[-REPORTS_KEPT:])
        self.snapshots = Feed(worded(Snapshot(last.seq, play, preferences, (latest,), journal.id_at(last.seq) or "")))

    @property
    def snapshot(self) -> Snapshot:
        return self.snapshots.value

    @property
    def trouble(self) -> StorageError | None:
        return self._journal.trouble

    def translate(self, words: Message | str) -> str:
        """Into the table's language."""
        gettext = translations(self.snapshot.preferences.language).gettext
        return words.text(gettext) if isinstance(words, Message) else gettext(words)

    def submit(self, data: object, source: str = "page", seat: str | None = None) -> Snapshot:
        """A command as plain data, with its id. From a seat, only what that player may do."""
        command_id, sender, fields = unpack(data, source, seated=seat is not None)
        with self._lock:
            if kind := self._journal.type_of(command_id):
                return replace(self.snapshot, echoed=kind == kind_of(Echo))
            if sender.seen_id and sender.seen_id != self.snapshot.entry_id and not self.has(sender.seen_id):
                raise Overtaken(N_("That was meant for the table as it was before the saved games were restored."))
            view = outlook(self._trail, sender, any_game=fields.get("type") == kind_of(Choose))
            command = parse(fields, self.snapshot.game, self.snapshot.preferences)
            if seat is not None and self.snapshot.game.seats.owner(self.snapshot.state, command) != seat:
                raise NotAllowed(_NEEDS_THE_HOST, name=seat)
            if seat is not None:
                self._require_not_stopped(command, sender)
            elif sender.stamps:
                self._calendar.hear(sender.stamps[1])
            try:
                if isinstance(command, Press):
                    self._press(command.key, command_id, sender, view, lambda asked: sender.overrule)
                else:
                    self._take(command_id, command, sender, view)
            except Overrulable as limit:
                # Only the host is offered to set it aside.
                raise limit if seat is None else Refused(limit.message) from None
            return self.snapshot

    def undisturbed(self) -> AbstractContextManager[object]:
        """Within this, no other thread enters anything."""
        return self._lock

    def has(self, command_id: str) -> bool:
        with self._lock:
            return bool(self._journal.type_of(command_id))

    def give(self, command: Command, source: str, seen: int | None = None) -> Snapshot:
        """A command that the companion itself has made, perhaps from the snapshot whose seq is `seen`."""
        fields = plain(command.preferences if isinstance(command, Choose) else command)
        return self.submit({"id": fresh_id(), "type": kind_of(command), "seen": seen, **fields}, source)

    def press(
        self,
        key: str,
        command_id: str,
        source: str = "box",
        confirmed: Confirm | None = None,
        age: float = 0.0,
        warning: Message | None = None,
    ) -> Message | None:
        """A key by its name, pressed `age` seconds ago. Returns what the display should say, as the caller will.

        A drastic key raises Unconfirmed, until it is pressed with that as `confirmed`. With a `warning`, Next is one.
        """
        with self._lock:
            if self.has(command_id):
                return None
            now, old = self.clock(), self.snapshot
            seen = next((step for step in reversed(self._trail) if step.at <= now - age), self._trail[0]).seq
            sender = Sender(source, seen, named=True, stamps=(now - age, now))
            view = outlook(self._trail, sender, any_game=False)
            self._press(key, command_id, sender, view, lambda asked: asked == confirmed, warning)
            new = self.snapshot
            return Message(new.merged) if new.merge and new.merge is not old.merge else None

    def see(self, sighting: Sighting, source: str = CAMERA) -> Ruling:
        with self._lock:
            return self._take(fresh_id(), sighting, Sender(source), None)

    def dice_taken(self) -> None:
        """The dice that the camera saw last no longer lie there."""
        if not self._throws.taken:
            with self._lock:
                self._throws = replace(self._throws, taken=True)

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

    def _press(
        self,
        key: str,
        command_id: str,
        sender: Sender,
        view: Outlook | None,
        confirms: Callable[[Confirm], bool],
        warning: Message | None = None,
    ) -> None:
        """A key means what it did when its presser last knew the table."""
        then = self.snapshot
        if view and key != "undo":
            known = (view.known, *view.own)[-1]
            then, view = replace(then, play=known.play), Outlook(known, known, (), view.others)
        meaning = key_command(key, then, given_at(self._trail, sender, self.clock()), warning)
        if isinstance(meaning, Confirm) and not confirms(meaning):
            raise Unconfirmed(meaning)
        if meaning:
            self._take(command_id, meaning.command if isinstance(meaning, Confirm) else meaning, sender, view)

    def _take(self, command_id: str, entry: Command | Sighting, sender: Sender, view: Outlook | None) -> Ruling:
        if self._held:
            raise Refused(self._held)
        at, late = given_at(self._trail, sender, self.clock()), 0.0
        if isinstance(entry, Sighting) and entry.taken is not None:
            at, late = min(at, entry.taken), max(0.0, at - entry.taken)
            if not self._same_race_ran(at):
                return Ruling(Verdict.IGNORED, None, self._throws)
        if view and isinstance(entry, Command):
            entry = as_meant(entry, view, self.snapshot)
            self._require_time_to_see(command_id, entry, sender, at)

        def overtaken_by(after: float) -> int | None:
            return first_roll_after(self._trail, sender.seen, sender, after) if sender.seen and sender.stamps else None

        ruling = judge(
            entry, Report(sender, at, view.question if view else None, overtaken_by, late), self.snapshot, self._throws
        )
        if isinstance(ruling.command, Split):
            self._split(command_id, ruling.command, Sender(sender.name, sender.seen))
        elif ruling.command:
            merge = self.snapshot.merge
            # Whoever enters it once more has made it two already.
            again = merge and (merge.hand, merge.second) == (sender.name, entry)
            thrown_at = at if isinstance(entry, Throw | Doubt | Sighting) else -math.inf
            self._enter(command_id, ruling.command, sender, thrown_at, ruling.merge or (None if again else merge))
            self._throws = ruling.recent
        return ruling

    def _play_at(self, at: float) -> Play:
        return next((step.play for step in reversed(self._trail) if step.at <= at), self.snapshot.play)

    def _same_race_ran(self, at: float) -> bool:
        then, now = self._play_at(at), self.snapshot.play
        return (then.number, then.state.number, then.state.status) == (now.number, now.state.number, "running")

    def _require_not_stopped(self, command: Command, sender: Sender) -> None:
        """A player's tap that was made in time counts, however long it has been on its way."""
        now, stopped = self.snapshot, self.snapshot.game.seats.stopped
        if why := stopped(now.state, command):
            then = self._play_at(given_at(self._trail, sender, self.clock()))
            if then.number != now.play.number or stopped(then.state, command):
                raise Refused(why)

    def _require_time_to_see(self, command_id: str, command: Command, sender: Sender, at: float) -> None:
        warned_id, warned, seq = self._warned
        retry = warned_id == command_id and (warned.stamps or (0,))[0] == (sender.stamps or (0,))[0]
        told = seq if warned.name == sender.name and not retry else 0
        shown = (step for step in since(self._trail, told) if step.seq <= (sender.seen or 0))
        try:
            require_time_to_see(command, sender, at, shown, self.snapshot)
        except TooSoon:
            self._warned = (command_id, sender, self.snapshot.seq)
            raise

    def _split(self, command_id: str, split: Split, sender: Sender) -> None:
        merge, play, seq = self.snapshot.merge, self.snapshot.play, self.snapshot.seq
        if merge is None or split.merge not in (None, merge.seq):
            raise Overtaken(_TOO_LATE_TO_SPLIT)
        before = first_roll_after(self._trail, merge.roll_id, merge.sender, math.nextafter(merge.at, -math.inf))
        if not (commands := as_two(merge, play, seq, before)):
            raise Overtaken(_TOO_LATE_TO_SPLIT)
        for command in commands:  # both or neither
            play, _ = step(play, command, seq)
        for command in commands[:-1]:
            self._enter(fresh_id(), command, sender)
        self._enter(command_id, commands[-1], sender, merge.at)
        self._throws = self._throws.reported(merge.roll_id, frozenset())
        if isinstance(merge.second, Throw):
            seq, hands = self.snapshot.seq, frozenset([merge.sender.name])
            self._throws = self._throws.plus(Counted(merge.at, seq, seq, merge.second, merge.sender, hands))

    def _enter(
        self,
        command_id: str,
        command: Command,
        sender: Sender,
        thrown_at: float = -math.inf,
        merge: Merge | None = None,
    ) -> None:
        now, old = self.clock(), self.snapshot
        if sender.name != _ITSELF:
            command = with_remembered(command, old.play, self._journal)
        keypad = sender.name if sender.name in KEYPADS else old.keypad
        new = worded(
            replace(next_snapshot(old, command, now, self._journal), entry_id=command_id, keypad=keypad), merge
        )
        asks = sender.asked_first and new.play.number == old.play.number
        loss = old.game.rules.loses(old.state, command, new.state) if asks else None
        # If more would go by now than the question named, it is put again.
        if loss and (not sender.overrule or dict(self._asked).get(command_id, loss) != loss):
            self._asked.append((command_id, loss))
            raise Overrulable(loss)
        entry = Entry(new.seq, new.play.number, stored_form(command, new.play), sender.name, self._calendar.now())
        self._journal.append(command_id, entry)
        self._trail.append(Step(new.seq, new.play, new.preferences, sender, now, act_of(command, old), thrown_at))
        self.snapshots.publish(new)
        if isinstance(command, Resume) and (missed := catching_up(new.play, self._journal)):
            with suppress(Refused):
                self.give(missed, _ITSELF)
        with suppress(CompanionError):  # the command itself is on disk
            if learnt := newly_learnt(old.play, command, new.play, self._journal):
                self.give(learnt, _ITSELF)


def _from_before_the_start(steps: list[Step]) -> RecentThrows:
    """A second hand's report of one of these may have waited out the restart."""
    return RecentThrows(
        tuple(
            Counted(step.at, step.seq, step.seq, throw, step.sender, frozenset([step.sender.name]))
            for step in steps
            if step.play.entry == step.seq and isinstance(throw := step.play.command, Throw)
        )
    )
