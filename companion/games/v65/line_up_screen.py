"""The line-up on the display, where the keys can change forms and lanes."""

from collections.abc import Callable

from companion.games.screens import GameScreen
from companion.games.speech import Wording
from companion.games.v65.calls import pawn
from companion.games.v65.meeting import Meeting

Screen = Callable[[Meeting, Wording], GameScreen]


def or_else(other: Screen) -> Screen:
    """This screen while the horses of a race without the bank line up, and the other one at all other times."""
    return lambda meeting, wording: (_screen if meeting.quick and meeting.step == "line-up" else other)(
        meeting, wording
    )


def _screen(meeting: Meeting, wording: Wording) -> GameScreen:
    _ = wording.language.gettext
    rows = tuple(
        (">" * (horse == meeting.pointed) + pawn(meeting.round.pawns[horse], wording).shown, meeting.form(horse))
        for horse in meeting.entered
    )
    foot = _("±1: form  ×: inside") if meeting.pointed else _("Next: start  A: edit")
    return GameScreen(_("Race {number}").format(number=meeting.number), rows=rows, foot=foot)
