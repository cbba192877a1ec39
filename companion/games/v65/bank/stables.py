"""What each command about the horses does: their forms, the line-up and the sell-back."""

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.moments import Moments
from companion.games.v65 import commands as asked
from companion.games.v65.bank import line_up
from companion.games.v65.bank.limits import owned, running
from companion.games.v65.bank.mending import marked, reconciled
from companion.games.v65.bank.moments import about
from companion.games.v65.evening import Evening
from companion.games.v65.race.forms import FORMS, shifted

COMMANDS = (
    *(asked.SetForm, asked.Enter, asked.Inside, asked.Pawn, asked.Point),
    *(asked.Length, asked.Substitute, asked.Sell),
)


def apply(evening: Evening, command: asked.BankCommand, number: int, *, late: bool) -> tuple[Evening, Moments]:
    if not isinstance(command, asked.SetForm):
        return _arranged(evening, command, number, late=late), ()
    horse, form, card = command.number, command.form, evening.card(command.number)
    if shifted(form, 0, card.lowest, card.highest) != form:
        message = N_("The form of {horse} stays between {lowest} and {highest}.")
        raise Refused(message, horse=card.name, lowest=card.lowest, highest=card.highest)
    if late:
        race = evening.rounds[number - 1]
        later = {other: said for other, said in race.marks_after.items() if other != horse}
        return reconciled(evening.with_round(number, marks={**race.marks, horse: (form,)}, marks_after=later)), ()
    after = marked(evening, horse, form)
    was, now = FORMS.index(evening.form(horse)), FORMS.index(form)
    moment = replace(about(evening, "form", horse, evening.owners.get(horse)), origin=was, to=now)
    return reconciled(after), (moment,) if was != now else ()


def _arranged(evening: Evening, command: asked.BankCommand, number: int, *, late: bool) -> Evening:
    race = evening.rounds[number - 1]
    match command:
        case asked.Enter(horse, entered, instead):
            leaving = (owned(evening, horse) if entered else horse, instead)
            others = [other for other in race.entered if other not in leaving]
            return line_up.with_entries(evening, [*others, horse] if entered else others)
        case asked.Inside(horse):
            return line_up.moved_inside(evening, running(race, horse))
        case asked.Pawn(horse, colour):
            return line_up.with_pawn(evening, running(race, horse), colour)
        case asked.Point(horse):
            return replace(evening, pointed=running(race, horse))
        case asked.Length(fields):
            if not evening.quick:
                raise Refused(N_("With the bank, a race has its length from My box."))
            return reconciled(evening.with_round(number, length=fields))
        case asked.Substitute(horse, other):
            return reconciled(line_up.substituted(evening, number, running(race, horse), other))
        case asked.Sell(horse, sold):
            one = {horse if late else owned(evening, horse)}
            after = evening.with_round(number, sold=race.sold | one if sold else race.sold - one)
            return reconciled(after) if late else after
    raise TypeError(command)
