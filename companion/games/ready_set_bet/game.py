"""Ready Set Bet, as the companion knows it."""

from dataclasses import replace
from functools import reduce

from companion.errors import N_
from companion.games.commands import NEW_GAME_QUESTION, Command, Confirm, Doubt, Next, Strike
from companion.games.interface import Demo, Game, GameDice, GameRules, GameViews, Screens, Seats, Speech
from companion.games.ready_set_bet import calls, display, evening, records, remarks, targets, view
from companion.games.ready_set_bet.bank import Bank, add_player
from companion.games.ready_set_bet.commands import BANK_COMMANDS, Correct, Insert, Lift, NewEvening, Place, Roll
from companion.games.ready_set_bet.evening import Evening

_NAME = "ready-set-bet"
_NO_THROW_KEY = "a"


def _begin(command: NewEvening) -> Evening:
    return Evening(bank=reduce(add_player, command.players, Bank(rules=command.rules)))


def _again(state: Evening) -> NewEvening:
    return NewEvening(_NAME, state.bank.players, state.bank.rules)


def _press(state: Evening, key: str) -> Command | Confirm | None:
    if key.isdecimal():
        return Roll(int(key))
    if key == "next":
        return Confirm(_again(state), NEW_GAME_QUESTION) if state.over else Next()
    if key == _NO_THROW_KEY and state.questions:
        return Strike(state.questions[0].roll)
    return None


GAME = Game[Evening](
    _NAME,
    N_("Ready Set Bet"),
    GameRules(
        (NewEvening, Roll, Correct, Strike, Insert, Doubt, Next, *BANK_COMMANDS),
        _begin,
        evening.apply,
        evening.changes,
        _press,
        rewind=lambda state, earlier: replace(earlier, bank=state.bank),
        aim=targets.aim,
        subject=targets.subject,
    ),
    GameDice(((1, 2, 3, 4, 5, 6),) * 2, Roll),
    GameViews(view.view, view.track, records.record, records.rerun, view.report),
    # With a throw in doubt the positions are too, and nothing said of them would be sure.
    speech=Speech(
        calls.call, lambda state, words: () if state.questions else remarks.remarks(state, words), calls.repertoire
    ),
    screens=Screens(display.screen),
    card=display.card_text,
    seats=Seats(
        lambda state: tuple(player.name for player in state.bank.players),
        lambda state, command: command.player if isinstance(command, Place | Lift) else None,
    ),
    demo=Demo(
        NewEvening(_NAME),
        lambda state, pick: None if state.status == "running" else _again(state) if state.over else Next(),
    ),
)
