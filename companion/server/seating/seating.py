"""Seats phones at the table, and keeps each with its player as players are renamed and games change."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.errors import N_, NameTaken, NotAllowed, Overrulable, Overtaken, Refused, StorageError
from companion.feed import Feed
from companion.games.colours import TokenColour
from companion.games.commands import Command
from companion.games.interface import Roster
from companion.games.people import likeness, new_name
from companion.server.seating.doorkeeper import Doorkeeper
from companion.server.seating.seat_book import Known, Seated, read_book, write_book
from companion.server.seating.types import Knock, SeatedPlayer, SeatingView
from companion.storage.data_folder import saving
from companion.table.snapshot import Snapshot
from companion.table.table import Table, fresh_id

MOST_WAITING = 8
_SOURCE = "guest"


def _as_claimant(phone: str) -> str:
    """What the doorkeeper calls a phone that asks for somebody's seat."""
    return f"{phone} for a seat"


class Seating:
    """A seat belongs to one phone, and a phone has at most one. All of it happens under the table's own lock."""

    def __init__(self, table: Table, path: Path, series: str) -> None:
        self._table, self._path, self._door = table, path, Doorkeeper(table.clock)
        self._book = book = read_book(path)
        if book.series != series:
            book.series, book.games, book.known = series, {}, {}
        if not table.has(book.entry_id):  # after a restore, its numbers may be those of other games
            book.games = {}
        self._game, self._roster = table.snapshot.play.number, table.snapshot.roster
        self._seated = book.turn_to(self._game, Seated())
        self._seated.keep(self._roster.names)
        self._waiting: dict[str, Knock] = {}
        self._refused: deque[str] = deque(maxlen=2 * MOST_WAITING)
        self._addresses: dict[str, str] = {}  # of the phones that are seated or waiting
        self.views = Feed(self._view())

    @contextmanager
    def following(self) -> Iterator["Seating"]:
        with self._table.snapshots.calling(self._follow):
            yield self

    def seat_of(self, phone: str) -> str | None:
        return next((name for name, its in self._seated.phones.items() if its == phone), None)

    def known(self, phone: str) -> Known:
        return self._book.known.get(phone, Known())

    def join(self, phone: str, address: str, name: str, colour: TokenColour | None, *, as_host: bool) -> None:
        """Seats the phone, or lets it wait for the host. With no colour, it asks for the seat that has that name."""
        with self._table.undisturbed():
            if not as_host:
                self._door.count_try(address)
            if own := self.seat_of(phone):
                if likeness(own) == likeness(name):  # the answer was lost, and it tries again
                    return
                raise Refused(N_("This phone plays as {name}."), name=own)
            if not as_host:
                self._require_welcome(phone, wants_a_seat=colour is None)
            knock = self._knock(phone, name, colour)
            suspect = self._door.is_on_probation(phone) or self._door.is_on_probation(address)
            if as_host or (colour and not self._roster.under_way and not suspect):
                self._seat(knock)
            else:
                self._queue(knock)
            if phone in self._refused:
                self._refused.remove(phone)
            self._addresses[phone] = address
            self._publish()

    def withdraw(self, phone: str) -> None:
        with self._table.undisturbed():
            self._waiting.pop(phone, None)
            self._publish()

    def answer(self, knock_id: str, *, admit: bool, overrule: bool) -> None:
        """The host's word. If letting a newcomer in would change what others have, it asks first."""
        with self._table.undisturbed():
            knock = next((one for one in self._waiting.values() if one.id == knock_id), None)
            if knock is None:
                raise Overtaken(N_("That phone is no longer waiting."))
            if admit and knock.colour:
                command, after = self._rehearse(knock.name, knock.colour)
                snapshot = self._table.snapshot
                if not overrule and (loss := snapshot.game.rules.loses(snapshot.state, command, after)):
                    raise Overrulable(loss)
            if admit:
                self._seat(knock)
            else:
                del self._waiting[knock.phone]
                self._refused.append(knock.phone)
                if knock.colour:
                    self._send_away(knock.phone)
                else:  # as likely a namesake as a pest, and free to join under another name
                    self._door.send_away(_as_claimant(knock.phone))
            self._publish()

    def lock(self, *, locked: bool) -> None:
        """Whoever waits at a table that is locked waits no longer."""
        with self._table.undisturbed():
            self._seated.locked = locked
            if locked:
                self._waiting.clear()
            self._publish()
            self._save()

    def sign_out(self, phone: str) -> None:
        """The player stays in the game, with no phone."""
        with self._table.undisturbed():
            if phone in self._book.known or self.seat_of(phone):
                self._book.forget(phone)
                self._publish()
                self._save()

    def _require_welcome(self, phone: str, *, wants_a_seat: bool) -> None:
        if self._seated.locked:
            raise NotAllowed(N_("The table is locked. Ask the host."))
        if self._door.must_rest(phone) or (wants_a_seat and self._door.must_rest(_as_claimant(phone))):
            raise NotAllowed(N_("Wait a minute before you ask the host again."))

    def _knock(self, phone: str, typed: str, colour: TokenColour | None) -> Knock:
        """Raises Refused for what the host's yes would not mend."""
        if colour is None:
            name = next((name for name in self._roster.names if likeness(name) == likeness(typed)), None)
            if name is None:
                raise Refused(N_("Nobody called {name} is playing."), name=typed)
            return Knock(fresh_id(), phone, name, None)
        name = new_name(typed, self._roster.names)
        self._rehearse(name, colour)
        for other in self._waiting.values():
            if other.phone != phone and likeness(other.name) == likeness(name):
                raise NameTaken(N_("The name {name} is taken."), name=other.name)
            if other.phone != phone and other.colour == colour:
                raise Refused(N_("That colour is taken."))
        return Knock(fresh_id(), phone, name, colour)

    def _rehearse(self, name: str, colour: TokenColour) -> tuple[Command, object]:
        """The game's command for a newcomer, and the state that it would lead to. Raises Refused."""
        game, state = self._table.snapshot.game, self._table.snapshot.state
        if not (game.seats.join and self._roster.colours):
            raise Refused(N_("Nobody new can join this game."))
        if colour not in self._roster.colours:
            raise Refused(N_("This game does not have that colour."))
        if any(seat.colour == colour and not seat.left for seat in self._roster.players):
            raise Refused(N_("That colour is taken."))
        command = game.seats.join(state, name, colour)
        return command, game.rules.apply(state, command)[0]

    def _queue(self, knock: Knock) -> None:
        if knock.phone not in self._waiting and len(self._waiting) >= MOST_WAITING:
            raise Refused(N_("Too many are waiting for the host. Try again soon."))
        before = self._waiting.get(knock.phone)
        if not before or (before.name, before.colour) != (knock.name, knock.colour):
            self._waiting[knock.phone] = knock

    def _seat(self, knock: Knock) -> None:
        phones = self._seated.phones
        if knock.colour:
            command, _ = self._rehearse(knock.name, knock.colour)
            phones[knock.name] = knock.phone  # first, so that no page is told of the player without the phone
            try:
                self._table.give(command, _SOURCE)
            finally:
                self._seated.keep(self._roster.names)
        else:
            if lost := phones.get(knock.name):
                self._book.forget(lost, heir=knock.phone)
            phones[knock.name] = knock.phone
            self._keep_up()
        self._waiting.pop(knock.phone, None)
        self._door.pardon(knock.phone)

    def _can_be_granted(self, knock: Knock) -> bool:
        try:
            if knock.colour:
                self._rehearse(knock.name, knock.colour)
        except Refused:
            return False
        return bool(knock.colour) or knock.name in self._roster.names

    def _send_away(self, phone: str) -> None:
        """Also its address, unless players share that, as they do behind a router."""
        self._door.send_away(phone)
        address = self._addresses.pop(phone, None)
        if address and all(self._addresses.get(other) != address for other in self._seated.phones.values()):
            self._door.send_away(address)

    def _follow(self, snapshot: Snapshot) -> None:
        game, roster = snapshot.play.number, snapshot.roster
        if (game, roster) == (self._game, self._roster):
            return
        if game == self._game:
            self._follow_players(roster)
        else:
            self._follow_game(game, roster)
        self._game, self._roster = game, roster
        self._seated.keep(roster.names)
        # Whoever waits for what can no longer be had gets the form again.
        self._waiting = {phone: knock for phone, knock in self._waiting.items() if self._can_be_granted(knock)}
        self._keep_up()
        self._publish()

    def _follow_players(self, roster: Roster) -> None:
        """One command has come between the rosters, so one name for another is the same player's."""
        gone = [name for name in self._roster.names if name not in roster.names]
        come = [name for name in roster.names if name not in self._roster.names]
        for name in gone:
            phone = self._seated.phones.pop(name, None)
            if phone and len(gone) == len(come) == 1:
                self._seated.phones[come[0]] = phone
            elif phone:
                self._send_away(phone)

    def _follow_game(self, game: int, roster: Roster) -> None:
        """Those whom a new game names keep their phones, and the lock stays with them. A resumed game has its own."""
        is_new = game == self._table.snapshot.seq
        stays = Seated(dict(self._seated.phones), self._seated.locked and bool(roster.players))
        self._seated = self._book.turn_to(game, stays if is_new else Seated())
        self._waiting.clear()
        self._refused.clear()

    def _keep_up(self) -> None:
        for seat in self._roster.players:
            if phone := self._seated.phones.get(seat.name):
                self._book.note(phone, seat.name, seat.colour)
        with suppress(StorageError):  # a disk that fails must not keep anybody from the table
            self._save()

    def _save(self) -> None:
        self._book.entry_id = self._table.snapshot.entry_id
        with saving(self._path):
            write_book(self._path, self._book)

    def _publish(self) -> None:
        present = {*self._seated.phones.values(), *self._waiting}
        self._addresses = {phone: address for phone, address in self._addresses.items() if phone in present}
        if (view := self._view()) != self.views.value:
            self.views.publish(view)

    def _view(self) -> SeatingView:
        roster, phones = self._roster, self._seated.phones
        return SeatingView(
            self._game,
            tuple(SeatedPlayer(seat.name, seat.colour, seat.left, phones.get(seat.name)) for seat in roster.players),
            roster.colours,
            roster.spare_colours,
            roster.under_way,
            self._seated.locked,
            tuple(self._waiting.values()),
            tuple(self._refused),
        )
