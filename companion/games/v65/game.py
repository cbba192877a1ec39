"""Travspillet V65, as the companion knows it."""

from companion.errors import N_
from companion.games.commands import Doubt
from companion.games.interface import (
    Demo,
    Files,
    Game,
    GameDice,
    GameRules,
    GameViews,
    Remembered,
    Screens,
    Seats,
    Speech,
)
from companion.games.v65 import (
    box_files,
    calls,
    demo,
    display,
    keys,
    records,
    remarks,
    remembered_box,
    seats,
    steps,
    targets,
    view,
)
from companion.games.v65.commands import BANK_COMMANDS, RACE_COMMANDS, GoOn, NewMeeting, Roll, SetBox
from companion.games.v65.describe import describe
from companion.games.v65.forms import TROT_DIE
from companion.games.v65.meeting import Meeting

GAME = Game[Meeting](
    "v65",
    N_("Travspillet V65"),
    GameRules(
        (NewMeeting, SetBox, GoOn, Doubt, *RACE_COMMANDS, *BANK_COMMANDS),
        steps.begin,
        steps.apply,
        steps.changes,
        keys.meaning,
        steps.rewind,
        targets.aim,
        targets.subject,
        describe,
    ),
    GameDice(
        (TROT_DIE, (1, 2, 3, 4, 5, 6)),
        Roll,
        marked=N_("Trot die"),
        remedy=N_("Press what the trot die shows, or throw again."),
        wanted=lambda meeting: bool(meeting.log and meeting.log.race.turn is not None),
        held_up=lambda meeting: bool(meeting.log and (meeting.log.race.arriving or meeting.log.race.cards_due)),
    ),
    GameViews(view.view, view.track, records.record, records.rerun, view.report),
    speech=Speech(calls.call, remarks.remarks, calls.repertoire, "trot", remarks.coming),
    screens=Screens(display.screen, display.opening),
    card=display.card_text,
    files=Files(
        {
            "box.json": lambda meeting: box_files.export_box(meeting.box),
            "horses.csv": lambda meeting: box_files.export_horses(meeting.box),
        },
        lambda meeting, text: SetBox(box_files.imported(meeting.box, text)),
    ),
    seats=Seats(seats.passes, seats.owner),
    remembered=Remembered(SetBox, remembered_box.recall, remembered_box.merge, remembered_box.learn),
    demo=Demo(demo.OPENING, demo.demo_move),
)
