"""The training: whose throw it is, and the money and form that the training track gives and takes."""

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.moments import Moments
from companion.games.v65 import commands as asked
from companion.games.v65.bank.facts import Posting
from companion.games.v65.bank.limits import owned
from companion.games.v65.bank.mending import reconciled
from companion.games.v65.bank.moments import about
from companion.games.v65.box.amounts import MAX_AMOUNT
from companion.games.v65.evening import Evening
from companion.games.v65.race.forms import FORMS

COMMANDS = (asked.Starter, asked.Train, asked.Trained, asked.Training)
MAX_STEPS = 100  # of one horse's form in one training


def order(evening: Evening) -> list[int]:
    """Round the table from whoever begins, and within each stable by number."""
    players, first = evening.players, evening.training.first
    at = players.index(first) if first else 0
    return [horse for player in (*players[at:], *players[:at]) for horse in evening.stable(player)]


def turn(evening: Evening) -> int | None:
    """None until somebody begins, and once all have finished."""
    return evening.training.turn if evening.step == "training" and evening.training.turn in evening.owners else None


def money(evening: Evening, player: str, number: int) -> int:
    return sum(p.amount for p in evening.ledger if (p.player, p.kind, p.race) == (player, "training", number))


def apply(evening: Evening, command: asked.BankCommand, number: int, *, late: bool) -> tuple[Evening, Moments]:
    state = evening.training
    match command:
        case asked.Starter(player):
            return _passed_on(replace(evening, training=replace(state, first=player)), None), ()
        case asked.Trained(horse, finished):
            done = state.finished | {owned(evening, horse)} if finished else state.finished - {horse}
            after = replace(evening, training=replace(state, finished=done))
            if not finished or horse == state.turn:
                after = _passed_on(after, horse)
            return after, (about(evening, "trained", horse, evening.owners.get(horse)),) if finished else ()
        case asked.Train(horse, gain, steps):
            return _trained(evening, owned(evening, horse), gain, steps)
        case asked.Training(player, amount):
            return _with_money(evening, player, number, amount), ()
    raise TypeError(command)


def without(evening: Evening, player: str) -> Evening:
    """That player is leaving. Their turn, and their place at the head of the round, pass to the next."""
    state, own = evening.training, evening.stable(player)
    after = replace(evening, training=replace(state, finished=state.finished | {*own}))
    if state.turn in own:
        after = _passed_on(after, state.turn)
    if state.first == player:
        following = evening.players[(evening.players.index(player) + 1) % len(evening.players)]
        after = replace(after, training=replace(after.training, first=following if following != player else None))
    return after


def _trained(evening: Evening, horse: int, gain: int, steps: int) -> tuple[Evening, Moments]:
    player, number, after, moments = evening.owners[horse], evening.number, evening, []
    if gain:
        if abs(total := money(evening, player, number) + gain) > MAX_AMOUNT:
            raise Refused(N_("An amount is at most {limit}."), limit=MAX_AMOUNT)
        after = _with_money(after, player, number, total)
        moments.append(about(evening, "training-money", horse, player, gain))
    if steps:
        if len(said := evening.round.marks.get(horse, ())) >= MAX_STEPS:
            raise Refused(N_("A form moves at most {limit} times in one training. Set it instead."), limit=MAX_STEPS)
        after = reconciled(after.with_round(number, marks={**evening.round.marks, horse: (*said, steps)}))
        was, now = (FORMS.index(one.form(horse)) for one in (evening, after))
        moments += [replace(about(evening, "form", horse, player), origin=was, to=now)] if was != now else []
    return after, tuple(moments)


def _with_money(evening: Evening, player: str, number: int, amount: int) -> Evening:
    others = (p for p in evening.ledger if (p.player, p.kind, p.race) != (player, "training", number))
    return evening.with_ledger(others).post(*([Posting(player, "training", amount, number)] if amount else []))


def _passed_on(evening: Evening, horse: int | None) -> Evening:
    horses = order(evening)
    at = horses.index(horse) + 1 if horse is not None and horse in horses else 0
    waiting = (other for other in (*horses[at:], *horses[:at]) if other not in evening.training.finished)
    return replace(evening, training=replace(evening.training, turn=next(waiting, None)))
