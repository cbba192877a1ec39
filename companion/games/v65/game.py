"""Travspillet V65, as the companion knows it."""

from companion.errors import N_
from companion.games import final_totals, interface
from companion.games.commands import Doubt
from companion.games.v65 import demo, keys, stale_commands, steps
from companion.games.v65.bank import banker, losses, players, seats
from companion.games.v65.box import files, remembered
from companion.games.v65.commands import RACE_COMMANDS, Copy, Copying, GoOn, NewEvening, OnBoard, Roll, SetBox
from companion.games.v65.evening import Evening
from companion.games.v65.old_meanings import OLD_MEANINGS
from companion.games.v65.race.forms import TROT_DIE
from companion.games.v65.race.race_log import entered_as
from companion.games.v65.speech import awards, calls, commentary
from companion.games.v65.views import display, page, records, track
from companion.games.v65.views.briefing import briefing
from companion.games.v65.views.undo_text import describe

GAME = interface.Game[Evening](
    "v65",
    N_("Travspillet V65"),
    interface.GameRules(
        (
            NewEvening,
            SetBox,
            Copy,
            Copying,
            GoOn,
            OnBoard,
            Doubt,
            *RACE_COMMANDS,
            *banker.COMMANDS,
            *final_totals.COMMANDS,
            *players.COMMANDS,
        ),
        steps.begin,
        steps.apply,
        steps.changes,
        keys.meaning,
        steps.rewind,
        stale_commands.aim,
        stale_commands.subject,
        describe,
        OLD_MEANINGS,
        losses.loses,
        keys.same_again,
    ),
    interface.GameDice(
        (TROT_DIE, (1, 2, 3, 4, 5, 6)),
        Roll,
        marked=N_("Trot die"),
        remedy=N_("Press what the trot die shows, or throw again."),
        wanted=lambda evening: bool(evening.race and evening.race.turn is not None),
        held_up=lambda evening: bool(evening.race and (evening.race.arriving or evening.race.cards_due)),
        could_win=lambda evening: bool(evening.race and evening.race.could_be_won),
        entered_as=lambda evening, throw: entered_as(evening.race, throw) if evening.race else None,
    ),
    interface.GameViews(page.view, track.track, records.record, records.rerun, page.REPORTS),
    speech=interface.Speech(
        calls.call,
        calls.repertoire,
        calls.likely_calls,
        commentary.COMMENTARY,
        "trot",
        calls.figure,
        awards=awards.awards,
    ),
    screens=interface.Screens(display.screen, display.opening, briefing),
    card=display.card_text,
    files=interface.Files(
        {
            "box.json": lambda evening: files.export_box(evening.box),
            "horses.csv": lambda evening: files.export_horses(evening.box),
        },
        lambda evening, text: SetBox(files.imported(evening.box, text)),
    ),
    seats=interface.Seats(seats.roster, seats.owner, seats.join),
    remembered=interface.Remembered(
        SetBox, remembered.recall, remembered.merge, remembered.learn, remembered.kept, remembered.follows
    ),
    count=lambda evening: evening.count,
    demo=interface.Demo(demo.OPENING, demo.demo_move),
)
