"""A horse's form, and what it does to the trot die."""

from typing import Literal, get_args

Form = Literal["5-", "0", "2+", "3+", "4+", "5+"]
FORMS: tuple[Form, ...] = get_args(Form)
TROT_DIE = (2, 3, 3, 4, 4, 5)


def fields_moved(form: Form, trot: int) -> int:
    """A plus adds a field to throws up to its number, and 5- takes one off a 5."""
    if form == "5-":
        return min(trot, 4)
    return trot + (trot <= int(form[0]))


def shifted(form: Form, steps: int, lowest: Form, highest: Form) -> Form:
    return FORMS[max(FORMS.index(lowest), min(FORMS.index(highest), FORMS.index(form) + steps))]
