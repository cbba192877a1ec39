"""The training: whose throw it is, and the money and form that the training track gives and takes."""

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.moments import Moments
from companion.games.v65 import commands as asked
from companion.games.v65.amounts import MAX_AMOUNT
from companion.games.v65.facts import Posting
from companion.games.v65.forms import FORMS
from companion.games.v65.limits import owned
from companion.games.v65.meeting import Meeting
from companion.games.v65.mending import afresh
from companion.games.v65.moments import about

COMMANDS = (asked.Starter, asked.Train, asked.Trained, asked.Training)
MAX_STEPS = 100  # of one horse's form in one training


def order(meeting: Meeting) -> list[int]:
    """Round the table from whoever begins, and within each stable by number."""
    players, first = meeting.players, meeting.training.first
    at = players.index(first) if first else 0
    return [horse for player in (*players[at:], *players[:at]) for horse in meeting.stable(player)]


def turn(meeting: Meeting) -> int | None:
    """None until somebody begins, and once all have finished."""
    return meeting.training.turn if meeting.step == "training" and meeting.training.turn in meeting.owners else None


def money(meeting: Meeting, player: str, number: int) -> int:
    return sum(p.amount for p in meeting.ledger if (p.player, p.kind, p.race) == (player, "training", number))


def apply(meeting: Meeting, command: asked.BankCommand, number: int, *, late: bool) -> tuple[Meeting, Moments]:
    state = meeting.training
    match command:
        case asked.Starter(player):
            return _passed_on(replace(meeting, training=replace(state, first=player)), None), ()
        case asked.Trained(horse, finished):
            done = state.finished | {owned(meeting, horse)} if finished else state.finished - {horse}
            after = replace(meeting, training=replace(state, finished=done))
            if not finished or horse == state.turn:
                after = _passed_on(after, horse)
            return after, (about(meeting, "trained", horse, meeting.owners.get(horse)),) if finished else ()
        case asked.Train(horse, gain, steps):
            return _trained(meeting, owned(meeting, horse), gain, steps)
        case asked.Training(player, amount):
            return _with_money(meeting, player, number, amount), ()
    raise TypeError(command)


def _trained(meeting: Meeting, horse: int, gain: int, steps: int) -> tuple[Meeting, Moments]:
    player, number, after, moments = meeting.owners[horse], meeting.number, meeting, []
    if gain:
        if abs(total := money(meeting, player, number) + gain) > MAX_AMOUNT:
            raise Refused(N_("An amount is at most {limit}."), limit=MAX_AMOUNT)
        after = _with_money(after, player, number, total)
        moments.append(about(meeting, "training-money", horse, player, gain))
    if steps:
        if len(said := meeting.round.marks.get(horse, ())) >= MAX_STEPS:
            raise Refused(N_("A form moves at most {limit} times in one training. Set it instead."), limit=MAX_STEPS)
        after = afresh(after.with_round(number, marks={**meeting.round.marks, horse: (*said, steps)}))
        was, now = (FORMS.index(one.form(horse)) for one in (meeting, after))
        moments += [replace(about(meeting, "form", horse, player), origin=was, to=now)] if was != now else []
    return after, tuple(moments)


def _with_money(meeting: Meeting, player: str, number: int, amount: int) -> Meeting:
    others = (p for p in meeting.ledger if (p.player, p.kind, p.race) != (player, "training", number))
    return meeting.with_ledger(others).post(*([Posting(player, "training", amount, number)] if amount else []))


def _passed_on(meeting: Meeting, horse: int | None) -> Meeting:
    horses = order(meeting)
    at = horses.index(horse) + 1 if horse is not None and horse in horses else 0
    waiting = (other for other in (*horses[at:], *horses[:at]) if other not in meeting.training.finished)
    return replace(meeting, training=replace(meeting.training, turn=next(waiting, None)))
