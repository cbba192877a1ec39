"""Ready Set Bet, as the companion knows it."""

from companion.errors import N_
from companion.games.board_photo import BoardPhoto
from companion.games.commands import Next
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
from companion.games.ready_set_bet import keys, stale_commands, steps
from companion.games.ready_set_bet.bank import losses, remembered, roster, seats, vip_file
from companion.games.ready_set_bet.bank.photo import proposal
from companion.games.ready_set_bet.commands import COMMANDS, NewEvening, Roll, SetVipCards
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.old_meanings import OLD_MEANINGS
from companion.games.ready_set_bet.race.horses import FINISH
from companion.games.ready_set_bet.race.race import one_roll_from
from companion.games.ready_set_bet.speech import awards, calls, commentary, names
from companion.games.ready_set_bet.views import display, page, records, track
from companion.games.ready_set_bet.views.briefing import briefing
from companion.games.ready_set_bet.views.undo_text import describe

GAME = Game[Evening](
    keys.NAME,
    N_("Ready Set Bet"),
    GameRules(
        COMMANDS,
        steps.begin,
        steps.apply,
        steps.changes,
        keys.meaning,
        rewind=steps.rewind,
        aim=stale_commands.aim,
        subject=stale_commands.subject,
        describe=describe,
        old_meanings=OLD_MEANINGS,
        loses=losses.loses,
        same_again=keys.same_again,
    ),
    GameDice(((1, 2, 3, 4, 5, 6),) * 2, Roll, could_win=lambda evening: bool(one_roll_from(evening.race, FINISH))),
    GameViews(page.view, track.track, records.record, records.rerun, page.REPORTS, page.RACE_REPORTS),
    speech=Speech(
        calls.call,
        calls.repertoire,
        calls.likely_calls,
        commentary.COMMENTARY,
        figure=calls.figure,
        awards=awards.awards,
        horse_names=names.all_names,
    ),
    screens=Screens(display.screen, display.opening, briefing),
    card=display.card_text,
    files=Files({"vip-deck.json": vip_file.export_deck}, vip_file.imported, vip_file.replaces),
    seats=Seats(roster.roster, seats.owner, roster.join, stopped=seats.stopped),
    photo=BoardPhoto(proposal.colours, proposal.propose),
    remembered=Remembered(SetVipCards, remembered.recall, remembered.merge, kept=remembered.kept),
    count=lambda evening: evening.count,
    demo=Demo(
        NewEvening(keys.NAME),
        lambda state, pick: None if state.status == "running" else keys.same_again(state) if state.over else Next(),
    ),
)
