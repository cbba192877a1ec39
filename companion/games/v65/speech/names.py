"""How the caller names V65's things: pawns, forms and fields."""

from companion.games.speech import Phrase, Wording
from companion.games.v65.race.forms import Form


def pawn(colour: str, wording: Wording) -> Phrase:
    say = wording.say
    return {
        "red": say("Red"),
        "blue": say("Blue"),
        "green": say("Green"),
        "yellow": say("Yellow"),
        "purple": say("Purple"),
        "orange": say("Orange"),
        "pink": say("Pink"),
        "white": say("White"),
        "black": say("Black"),
    }[colour]


def form(step: Form, wording: Wording) -> Phrase:
    """Voices pass over the sign in "5-"."""
    signs = {"+": wording.say("{number} plus", number=step[0]), "-": wording.say("{number} minus", number=step[0])}
    return Phrase(step, signs[step[-1]].spoken if step[-1] in signs else step)


def fields(count: int, wording: Wording) -> str:
    pgettext = wording.language.pgettext
    return {
        2: pgettext("fields", "two"),
        3: pgettext("fields", "three"),
        4: pgettext("fields", "four"),
        5: pgettext("fields", "five"),
        6: pgettext("fields", "six"),
    }[count]


def in_turn(number: int, *phrasings: str) -> str:
    """Takes the phrasings round and round, so that neighbours differ."""
    return phrasings[(number - 1) % len(phrasings)]
