"""The seat book: which phone holds which player's seat in each game, and what a returning phone was called.

It is kept beside the journal and not in it, so that no export or saved file carries anybody's rights.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.storage.data_folder import write_durably

# The games whose seats come back when they are resumed, and the phones that are known again.
GAMES_KEPT, PHONES_KEPT = 20, 200


class Known(msgspec.Struct, frozen=True):
    """What a phone last played as. Its colours are for several games, the latest first."""

    name: str = ""
    colours: tuple[str, ...] = ()


class Seated(msgspec.Struct):
    """One game's seats: the phone of each player who has one."""

    phones: dict[str, str] = {}
    locked: bool = False

    def keep(self, names: Sequence[str]) -> None:
        self.phones = {name: phone for name, phone in self.phones.items() if name in names}


class SeatBook(msgspec.Struct):
    """It holds only under the sign-ins of that `series`, and for a journal that has the entry `entry_id`."""

    series: str = ""
    entry_id: str = ""
    games: dict[int, Seated] = {}  # by number, the latest played last
    known: dict[str, Known] = {}  # by phone, the latest seated last

    def turn_to(self, game: int, fresh: Seated) -> Seated:
        """A game's seats, which are `fresh` unless it has been played before."""
        self.games[game] = self.games.pop(game, fresh)
        self.games = dict(list(self.games.items())[-GAMES_KEPT:])
        return self.games[game]

    def note(self, phone: str, name: str, colour: str) -> None:
        earlier = self.known.pop(phone, Known()).colours
        self.known[phone] = Known(name, tuple(dict.fromkeys((colour, *earlier))))
        self.known = dict(list(self.known.items())[-PHONES_KEPT:])

    def forget(self, phone: str, heir: str | None = None) -> None:
        """Signs a phone out of every game. Its seats go to the `heir`, except where that has one already."""
        self.known.pop(phone, None)
        for seated in self.games.values():
            for name in [name for name, its in seated.phones.items() if its == phone]:
                del seated.phones[name]
                if heir and heir not in seated.phones.values():
                    seated.phones[name] = heir


def read_book(path: Path) -> SeatBook:
    """An empty one, if the file is missing or damaged."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=SeatBook)
    return SeatBook()


def write_book(path: Path, book: SeatBook) -> None:
    """Raises OSError if an older book stays, which would give back a seat that has been taken away."""
    try:
        write_durably(path, msgspec.json.encode(book))
    except OSError:  # a full disk can still forget everybody
        path.unlink(missing_ok=True)
