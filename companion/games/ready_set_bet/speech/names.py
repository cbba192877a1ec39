"""What the caller calls the horses and the totals."""

from collections.abc import Sequence

from companion.games.ready_set_bet.race.horses import NAMES
from companion.games.speech import Phrase, Wording


def horse_name(lane: int, wording: Wording) -> Phrase:
    """The table's own name for the horse, or else its number as a noun, which is not the numeral in every language."""
    pgettext = wording.language.pgettext
    number = (
        pgettext("horse", "Two-Three"),
        pgettext("horse", "Four"),
        pgettext("horse", "Five"),
        pgettext("horse", "Six"),
        pgettext("horse", "Seven"),
        pgettext("horse", "Eight"),
        pgettext("horse", "Nine"),
        pgettext("horse", "Ten"),
        pgettext("horse", "Eleven-Twelve"),
    )[lane]
    return wording.names.get(NAMES[lane], Phrase(number, number))


def horse_names(lanes: Sequence[int], wording: Wording) -> Phrase:
    return wording.listing([horse_name(lane, wording) for lane in lanes])


def total_call(total: int, wording: Wording) -> Phrase:
    """1-1 and 6-6 are stressed, because VIP cards pay on them."""
    say = wording.say
    return (
        say("Two! Snake eyes!"),
        say("Three."),
        say("Four."),
        say("Five."),
        say("Six."),
        say("Seven."),
        say("Eight."),
        say("Nine."),
        say("Ten."),
        say("Eleven."),
        say("Twelve! Boxcars!"),
    )[total - 2]
