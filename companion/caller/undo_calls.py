"""What is said and shown of an undo or a redo: which roll or entry it was, and which figure goes where."""

from itertools import product, takewhile

from companion.games.moments import Kind, Moment
from companion.games.speech import Call, Phrase, Wording
from companion.table.snapshot import Snapshot

# More figures than this are a whole field that is set up again, which nobody wants read out.
_FIGURES = 3


def undo_call(snapshot: Snapshot, moment: Moment, wording: Wording) -> Call:
    say, undo, roll = wording.say, moment.kind == Kind.UNDO, _roll_names(wording).get(moment.total or 0)
    if undo and roll:
        brief = what = _taken_back(roll, wording)
    elif undo:
        brief, entry = say("Taken back."), _entry_taken_back(snapshot, moment)
        what = say("Taken back: {what}.", what=entry) if entry else brief
    elif roll:
        brief, what = say("Put back."), say("{roll} counts again.", roll=roll)
    else:
        brief, latest = say("Put back."), snapshot.recent[-1].moments[0] is moment
        what = say("Put back: {what}.", what=snapshot.undo) if latest else brief
    return Call((brief,), (what, *_figures(snapshot, moment, wording)), awaited=True)


def undo_repertoire(snapshot: Snapshot, wording: Wording) -> list[Phrase]:
    dice, names = snapshot.game.dice, _roll_names(wording)
    totals = {dice.throw.showing(faces).figure for faces in product(*dice.faces)}
    rolls = [_taken_back(name, wording) for total, name in names.items() if total in totals]
    return [*rolls, wording.say("Taken back."), wording.say("Put back.")]


def _taken_back(roll: str, wording: Wording) -> Phrase:
    return wording.say("{roll} is taken back.", roll=roll)


def _entry_taken_back(snapshot: Snapshot, moment: Moment) -> str | None:
    """Several undos running are each named."""
    undos = takewhile(lambda news: news.moments[0].kind == Kind.UNDO, reversed(snapshot.recent))
    named = (what for news, what in zip(undos, snapshot.taken_back, strict=False) if news.moments[0] is moment)
    return next(named, None)


def _figures(snapshot: Snapshot, moment: Moment, wording: Wording) -> list[Phrase]:
    moments = next((news.moments for news in snapshot.recent if news.moments[0] is moment), ())
    moves = [move for move in moments if move.kind == Kind.MOVE]
    said = (snapshot.game.speech.figure(snapshot.state, move, wording) for move in moves)
    return [phrase for phrase in said if phrase] if len(moves) <= _FIGURES else []


def _roll_names(wording: Wording) -> dict[int, str]:
    """As nouns that begin a sentence, which are not the numerals in every language."""
    pgettext = wording.language.pgettext
    return {
        2: pgettext("roll", "The two"),
        3: pgettext("roll", "The three"),
        4: pgettext("roll", "The four"),
        5: pgettext("roll", "The five"),
        6: pgettext("roll", "The six"),
        7: pgettext("roll", "The seven"),
        8: pgettext("roll", "The eight"),
        9: pgettext("roll", "The nine"),
        10: pgettext("roll", "The ten"),
        11: pgettext("roll", "The eleven"),
        12: pgettext("roll", "The twelve"),
    }
