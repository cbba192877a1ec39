"""What the caller adds for a table that plays by its keys: once a game, what they can do between the races."""

from companion.games.final_totals import FEWEST_PLAYERS, Count
from companion.games.moments import Kind, Moment
from companion.games.speech import Phrase, Wording
from companion.table.keypads import NUMPAD, key_a, key_next
from companion.table.snapshot import Snapshot


def key_hint(snapshot: Snapshot, moment: Moment, wording: Wording) -> tuple[Phrase, ...]:
    if not (keypad := snapshot.keypad):
        return ()
    if moment.kind == Kind.GAME_OVER and snapshot.count:
        return _asking_for_totals(snapshot.count, keypad, wording)
    first = snapshot.state.number == 1 and moment.kind in (Kind.LINE_UP, Kind.FINISH)
    briefing = snapshot.briefing(wording) if first else None
    return (wording.say(briefing.hint, key=key_a(keypad)),) if briefing else ()


def how_to_key_totals(keypad: str, wording: Wording) -> tuple[Phrase, ...]:
    digits = () if keypad == NUMPAD else (wording.say("Key A is 0, and key B is 1."),)
    return (wording.say("Key in each total, and press {key}.", key=key_next(keypad, wording)), *digits)


def _asking_for_totals(count: Count, keypad: str, wording: Wording) -> tuple[Phrase, ...]:
    say, key = wording.say, key_next(keypad, wording)
    if len(count.players) < FEWEST_PLAYERS:
        return (say("To hear who has most money, key in how many played, and press {key}.", key=key),)
    if not count.missing:
        return ()
    return (*how_to_key_totals(keypad, wording), say("How much has {player}?", player=count.missing[0]))
