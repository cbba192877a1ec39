"""Keying in the final totals. Digits make a number, Next enters it, and Undo rubs one out or goes a question back."""

import itertools
from dataclasses import dataclass, replace

from companion.caller.key_hints import how_to_key_totals
from companion.display.totals import totals_screen
from companion.errors import N_, Refused
from companion.games.final_totals import FEWEST_PLAYERS, MAX_TOTAL, MOST_PLAYERS, Count, OtherPlayers, Total
from companion.games.people import likeness
from companion.games.screens import GameScreen
from companion.games.speech import Phrase, Wording
from companion.table.table import Table

# In the place of a player's name: the question that comes before the first.
_HOW_MANY = ""


@dataclass(frozen=True)
class _Cursor:
    """Whose total the keys are at, and what has been keyed of it."""

    at: str = _HOW_MANY
    digits: str = ""


class TotalsKeys:
    """The keys stay with the player who was asked for, whatever phones enter meanwhile."""

    def __init__(self, table: Table) -> None:
        self._table, self._game = table, 0
        self._moved_to: _Cursor | None = None

    @property
    def asking(self) -> bool:
        return bool((count := self._table.snapshot.count) and self._cursor(count))

    def takes(self, key: str) -> bool:
        """Any other key has its meaning in the game. So Next with no answer skips it all, after its usual question."""
        if (count := self._table.snapshot.count) is None:
            self._moved_to = None
            return False
        cursor = self._cursor(count)
        if key == "undo":
            return cursor != _Cursor()
        if cursor is None or key != "next":
            return cursor is not None and is_digit(key)
        answered = len(count.players) >= FEWEST_PLAYERS if cursor.at == _HOW_MANY else cursor.at in count.entered
        return bool(cursor.digits) or answered

    def press(self, key: str, source: str, wording: Wording, *, has_display: bool) -> list[Phrase]:
        """A key that it `takes`. Returns what to say."""
        snapshot = self._table.snapshot
        if (count := snapshot.count) is None:
            return []
        cursor = self._cursor(count)
        if key == "next" and cursor and cursor.digits:
            return self._enter(cursor, count, source, wording)
        self._game, self._moved_to = snapshot.play.number, _moved(cursor, key, count)
        if self._moved_to and self._moved_to.digits:
            return [] if has_display else [Phrase(self._moved_to.digits, self._moved_to.digits)]
        return [_question(self._moved_to, count, wording)]

    def screen(self, source: str, wording: Wording) -> GameScreen | None:
        """Once a key has moved the cursor."""
        count = self._table.snapshot.count
        if count and (cursor := self._cursor(count)) and cursor is self._moved_to:
            return totals_screen(count, cursor.at, cursor.digits, source, wording)
        return None

    def _cursor(self, count: Count) -> _Cursor | None:
        moved_to = self._moved_to if self._game == self._table.snapshot.play.number else None
        return moved_to if moved_to and moved_to.at in _places(count) else _first_open(count)

    def _enter(self, cursor: _Cursor, count: Count, source: str, wording: Wording) -> list[Phrase]:
        number = int(cursor.digits)
        if cursor.at == _HOW_MANY:
            after = self._table.give(_other_players(number, count, wording), source)
            said = how_to_key_totals(source, wording)
        else:
            after = self._table.give(Total(cursor.at, number), source)
            said = (wording.say("{player} has {money}.", player=cursor.at, money=number),)
        count = after.count or count
        self._moved_to = _first_open(count)
        if self._moved_to:
            return [*said, _question(self._moved_to, count, wording)]
        called = after.recent[-1].seq == after.seq  # the caller names the champion
        return [] if called else [_question(None, count, wording)]


def is_digit(key: str) -> bool:
    """10, 11 and 12 are two digits at once, and A is 0, as on a numpad."""
    return key.isdecimal() or key == "a"


def _places(count: Count) -> list[str]:
    return [_HOW_MANY, *(player.name for player in count.players)]


def _first_open(count: Count) -> _Cursor | None:
    if len(count.players) < FEWEST_PLAYERS:
        return _Cursor()
    return next((_Cursor(name) for name in count.missing), None)


def _moved(cursor: _Cursor | None, key: str, count: Count) -> _Cursor | None:
    """None is past the last player, with nothing left to ask."""
    places = _places(count)
    if cursor is None:
        return _Cursor(places[-1])
    place = places.index(cursor.at)
    if key == "undo":
        return replace(cursor, digits=cursor.digits[:-1]) if cursor.digits else _Cursor(places[place - 1])
    if key == "next":
        return next((_Cursor(name) for name in places[place + 1 :]), _first_open(count))
    digits = key.replace("a", "0")
    if (number := int(digits if cursor.at == _HOW_MANY else cursor.digits + digits)) > MAX_TOTAL:
        raise Refused(N_("That is too many digits. Undo rubs one out."))
    return replace(cursor, digits=str(number))


def _question(cursor: _Cursor | None, count: Count, wording: Wording) -> Phrase:
    say = wording.say
    if cursor is None:
        return say("Done.")
    if cursor.at == _HOW_MANY:
        return say("How many played?")
    if (money := count.entered.get(cursor.at)) is not None:
        return say("{player} has {money}. Key another total to change it.", player=cursor.at, money=money)
    return say("How much has {player}?", player=cursor.at)


def _other_players(wanted: int, count: Count, wording: Wording) -> OtherPlayers:
    """Those who have given no name go by their place in the round."""
    if not (least := max(FEWEST_PLAYERS, len(count.joined))) <= wanted <= MOST_PLAYERS:
        raise Refused(N_("Enter a number from {least} to {most}."), least=least, most=MOST_PLAYERS)
    taken = {likeness(player.name) for player in count.players}
    numbered = (wording.say("Player {number}", number=at).shown for at in itertools.count(len(count.players) + 1))
    names = itertools.chain(count.others, (name for name in numbered if likeness(name) not in taken))
    return OtherPlayers(tuple(itertools.islice(names, wanted - len(count.joined))))
