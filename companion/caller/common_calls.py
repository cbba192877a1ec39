"""The calls that are the same in every game: the camera's questions, and what is taken back."""

from companion.errors import N_
from companion.games.commands import Reason
from companion.games.moments import Kind, Moment
from companion.games.speech import Call, Wording
from companion.table.snapshot import Snapshot

TROUBLE: dict[Reason, str] = {
    "face": N_("I can't read that throw."),
    "cocked": N_("A die is cocked."),
    "out-of-view": N_("A die is out of sight."),
    "extra-die": N_("There is a die too many."),
}


def call(snapshot: Snapshot, moment: Moment, wording: Wording) -> Call | None:
    """Any other moment is the game's to call."""
    say = wording.say
    match moment.kind:
        case Kind.QUESTION:
            reason = next((question.reason for question in snapshot.questions if question.roll == moment.roll), None)
            return Call.of(say(TROUBLE[reason]), say(snapshot.game.dice.remedy)) if reason else None
        case Kind.STRUCK:
            return Call.of(say("Roll {roll} does not count.", roll=moment.roll or 0))
        case Kind.UNDO | Kind.REDO if not any(moment is latest for latest in snapshot.recent[-1].moments):
            return Call.of(say("Taken back.") if moment.kind == Kind.UNDO else say("Put back."))
        case Kind.UNDO:
            return Call((say("Taken back."),), (say("Taken back: {what}.", what=snapshot.redo),))
        case Kind.REDO:
            return Call((say("Put back."),), (say("Put back: {what}.", what=snapshot.undo),))
    return snapshot.game.speech.call(snapshot.state, moment, wording)


def repertoire(snapshot: Snapshot, wording: Wording) -> list[str]:
    """The game's sentences and the common ones, for a voice to make ahead."""
    common = (wording.say(sentence).spoken for sentence in (*TROUBLE.values(), snapshot.game.dice.remedy))
    return [*snapshot.game.speech.repertoire(snapshot.state, wording), *common]


def coming(snapshot: Snapshot, wording: Wording) -> list[str]:
    return []
