"""Ready Set Bet, as the companion knows it."""

from dataclasses import replace
from functools import reduce

from msgspec import structs

from companion.errors import N_, Message
from companion.games.commands import NEW_GAME_QUESTION, Command, Confirm, Doubt, Next
from companion.games.interface import Demo, Game, GameDice, GameRules, GameViews, Remembered, Screens, Seats, Speech
from companion.games.ready_set_bet import (
    calls,
    cards,
    coming,
    display,
    evening,
    players,
    records,
    remarks,
    seats,
    targets,
    track,
    view,
)
from companion.games.ready_set_bet.bank import Bank
from companion.games.ready_set_bet.commands import (
    BANK_COMMANDS,
    AddRoll,
    Correct,
    Insert,
    NewEvening,
    Roll,
    SetVipCards,
    StrikeRoll,
)
from companion.games.ready_set_bet.describe import describe
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.horses import RACES

_NAME = "ready-set-bet"
_NO_THROW_KEY = "a"


def _begin(command: NewEvening) -> Evening:
    bank = cards.describe(Bank(rules=command.rules), command.vip_cards)
    return Evening(bank=reduce(players.add, command.players, bank))


def _again(state: Evening) -> NewEvening:
    return NewEvening(_NAME, players.staying(state.bank), state.bank.rules_in(RACES))


def _next(state: Evening) -> Command | Confirm:
    if state.over:
        return Confirm(_again(state), NEW_GAME_QUESTION)
    if state.status == "finished" and not state.questions and (waiting := state.bank.waiting(state.number)):
        question = N_("Press Next again to go on. Tokens not entered: {names}.")
        return Confirm(Next(), Message(question, {"names": ", ".join(waiting)}))
    return Next()


def _press(state: Evening, key: str) -> Command | Confirm | None:
    if key.isdecimal():
        return Roll(int(key))
    if key == "next":
        return _next(state)
    if key == _NO_THROW_KEY and state.questions:
        return StrikeRoll(state.questions[0].roll)
    return None


GAME = Game[Evening](
    _NAME,
    N_("Ready Set Bet"),
    GameRules(
        (NewEvening, Roll, Correct, StrikeRoll, Insert, AddRoll, Doubt, Next, *BANK_COMMANDS),
        _begin,
        evening.apply,
        evening.changes,
        _press,
        rewind=lambda state, earlier: replace(earlier, bank=state.bank),
        aim=targets.aim,
        subject=targets.subject,
        describe=describe,
    ),
    GameDice(((1, 2, 3, 4, 5, 6),) * 2, Roll),
    GameViews(view.view, track.track, records.record, records.rerun, view.report),
    speech=Speech(calls.call, remarks.remarks, calls.repertoire, coming=coming.coming),
    screens=Screens(display.screen),
    card=display.card_text,
    seats=Seats(seats.passes, seats.owner),
    remembered=Remembered(
        SetVipCards,
        lambda new, latest: structs.replace(new, vip_cards=new.vip_cards or latest.cards),
        lambda state, edit, latest: SetVipCards(cards.merged(state.bank.described, edit.cards, latest.cards)),
    ),
    demo=Demo(
        NewEvening(_NAME),
        lambda state, pick: None if state.status == "running" else _again(state) if state.over else Next(),
    ),
)
