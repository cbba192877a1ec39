"""A few words for what undo would take back."""

from companion.games.commands import Doubt, Next, Strike, Throw
from companion.games.speech import Wording
from companion.table.play import Play

_NAMED = 5


def taken_back(play: Play, wording: Wording) -> tuple[str, ...]:
    """The last few commands that redo would put back, in that order."""
    words: list[str] = []
    while play.undone and len(words) < _NAMED:
        words.append(describe(play := play.undone, wording))
    return tuple(words)


def describe(play: Play | None, wording: Wording) -> str:
    """Of the latest command that stands, or nothing if there is none."""
    if play is None or play.before is None or play.command is None:
        return ""
    command, before, say = play.command, play.before.state, wording.say
    if own := play.game.rules.describe(before, command, wording):
        return own.shown
    roll = command.roll or play.state.throws
    match command:
        case Throw():
            return say("roll {roll}, which was {total}", roll=roll, total=command.figure).shown
        case Doubt():
            return say("the question about roll {roll}", roll=roll).shown
        case Strike():
            return say("the removal of roll {roll}", roll=roll).shown
        case Next() if play.state.status == "running":
            return say("the start of race {number}", number=play.state.number).shown
        case Next():
            return say("going on to the next step").shown
    return (say("the change to roll {roll}", roll=roll) if command.roll else say("the last entry")).shown
