"""How the caller asks the table about a throw that the camera could not read."""

from companion.errors import N_
from companion.games.commands import Reason
from companion.games.moments import Moment
from companion.games.speech import Call, Wording
from companion.table.snapshot import Snapshot

TROUBLE: dict[Reason, str] = {
    "face": N_("I can't read that throw."),
    "cocked": N_("A die is cocked."),
    "out-of-view": N_("A die is out of sight."),
    "extra-die": N_("There is a die too many."),
}


def ask(snapshot: Snapshot, moment: Moment, wording: Wording) -> Call | None:
    question = next((question for question in snapshot.questions if question.roll == moment.roll), None)
    if question is None:
        return None
    return Call.of(wording.say(TROUBLE[question.reason]), wording.say(snapshot.game.dice.remedy))


def repertoire(snapshot: Snapshot, wording: Wording) -> list[str]:
    return [wording.say(sentence).spoken for sentence in (*TROUBLE.values(), snapshot.game.dice.remedy)]
