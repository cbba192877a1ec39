"""What the caller calls the horses and the totals. A number that stands alone is always a roll, and never a horse."""

from collections.abc import Sequence

from companion.games.ready_set_bet.race.horses import NAMES
from companion.games.speech import Phrase, Wording


def horse_name(lane: int, wording: Wording) -> Phrase:
    """The table's own name for the horse, or else one that ends in its number, so that nobody has to learn it."""
    pgettext = wording.language.pgettext
    name = (
        pgettext("horse", "Tiny Trio"),
        pgettext("horse", "Fab Four"),
        pgettext("horse", "High Five"),
        pgettext("horse", "Super Six"),
        pgettext("horse", "Lucky Seven"),
        pgettext("horse", "Crazy Eight"),
        pgettext("horse", "Cloud Nine"),
        pgettext("horse", "Perfect Ten"),
        pgettext("horse", "Big Dozen"),
    )[lane]
    return wording.names.get(NAMES[lane], Phrase(name, name))


def horse_names(lanes: Sequence[int], wording: Wording) -> Phrase:
    return wording.listing([horse_name(lane, wording) for lane in lanes])


def horse_number(lane: int) -> Phrase:
    return Phrase(NAMES[lane], NAMES[lane].replace("/", " "))


def numbered_name(lane: int, wording: Wording) -> Phrase:
    """To begin a sentence that money or a figure depends on. The table's own name does not say which horse it is."""
    name = horse_name(lane, wording)
    if NAMES[lane] not in wording.names:
        return name
    return wording.say("Number {number}, {horse}", number=horse_number(lane), horse=name)


def lengths(count: int, wording: Wording) -> Phrase:
    return wording.ngettext("a length", "{count} lengths", count)


def place_name(place: int, wording: Wording) -> Phrase:
    say = wording.say
    return (say("second place"), say("third place"), say("fourth place"), say("fifth place"), say("sixth place"))[
        place - 2
    ]


def total_call(total: int, wording: Wording, *, bonus: bool = False) -> Phrase:
    """1-1 and 6-6 are stressed, because VIP cards pay on them. A bonus leaves no time for that."""
    say = wording.say
    if bonus:
        return {
            2: say("Two, plus three!"),
            3: say("Three, plus three!"),
            4: say("Four, plus three!"),
            5: say("Five, plus two!"),
            6: say("Six, plus one!"),
            8: say("Eight, plus one!"),
            9: say("Nine, plus two!"),
            10: say("Ten, plus three!"),
            11: say("Eleven, plus three!"),
            12: say("Twelve, plus three!"),
        }[total]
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


def all_names(wording: Wording) -> dict[str, str]:
    return {horse: horse_name(lane, wording).shown for lane, horse in enumerate(NAMES)}
