"""V65 on the display, in its menu and on the printed card."""

from dataclasses import replace

from companion.errors import N_
from companion.games.colours import LIGHTS, PLAYER_COLOURS
from companion.games.interface import CardText
from companion.games.screens import GameScreen, Prompt, Row, standing_rows
from companion.games.speech import Wording
from companion.games.track import Runner
from companion.games.v65.box.box import PAWNS
from companion.games.v65.commands import NewEvening, Quick, QuickHorse, Rules
from companion.games.v65.evening import COLOURS, Evening
from companion.games.v65.keys import FIELDS
from companion.games.v65.race.forms import FORMS, TROT_DIE
from companion.games.v65.race.race import Race
from companion.games.v65.speech.names import pawn
from companion.games.v65.views.briefing import paying_screens
from companion.games.v65.views.lanes_screen import line_up_screen, race_screen, result_screen
from companion.games.v65.views.page import present_race

_STEPS = {
    "set-up": N_("Travspillet V65"),
    "auction": N_("Auction"),
    "training": N_("Training"),
    "sell-back": N_("Sell-back"),
    "pools": N_("The V65 pools"),
    "game-over": N_("Final standings"),
}
_FIELD_SIZES = range(2, PAWNS + 1)
_TENS = range(10, 300, 10)


def screen(evening: Evening, wording: Wording) -> GameScreen:
    _ = wording.language.gettext
    if evening.step in _STEPS:
        rows = standing_rows(evening.standings, provisional=bool(evening.unread))
        if evening.unread:
            foot = _("Race {number}: no odds").format(number=evening.unread[0])
            return GameScreen(_("Not final yet"), rows=rows, foot=foot, urgent=True)
        foot = _("Next: new game") if evening.step == "game-over" else _("Go on from the page")
        return GameScreen(_(_STEPS[evening.step]), rows=rows, foot=foot)
    heading, race = _("Race {number}").format(number=evening.number), present_race(evening)
    if evening.step == "line-up":
        if not evening.quick:
            return line_up_screen(heading, race, wording, _("Next: start"))
        if evening.pointed not in evening.entered:
            return line_up_screen(heading, race, wording, _("Next: start  A: edit"))
        return line_up_screen(heading, race, wording, _("±1: form  ×: inside"), evening.entered.index(evening.pointed))
    if race.finished:
        return replace(result_screen(heading, race, wording), then=tuple(paying_screens(evening, wording)))
    return race_screen(heading, race, wording, *_due(race, wording))


def _due(race: Race, wording: Wording) -> tuple[str, bool]:
    """What the table must do now, and whether that is more than the next throw."""

    def of(lane: int, template: str) -> str:
        return wording.say(template, pawn=pawn(race.trotters[lane].colour, wording)).shown

    if race.on_board:
        return wording.say("Who is no. {place}?", place=len(race.home) + 1).shown, False
    if race.arriving:
        return of(race.arriving[0], N_("{pawn} home? Next")), True
    if len(race.moves) in race.cards_due:
        return of(race.moves[-1].lane, N_("{pawn}: trot card")), True
    return "" if race.turn is None else of(race.turn, N_("{pawn} to throw.")), False


def opening(answers: tuple[int, ...], seed: int, wording: Wording) -> Prompt | NewEvening:
    """Racing without the bank, with the horses named for their pawns. The bank's names and bids need the page."""
    _ = wording.language.gettext
    if not answers:
        return Prompt(_("Travspillet V65"), (_("One race"), _("Six races")))
    if len(answers) == 1:
        return Prompt(_("Travspillet V65"), (_("We key each throw"), _("We race on the board")))
    series, on_board, answers = bool(answers[0]), bool(answers[1]), answers[2:]
    if not answers:
        return Prompt(_("How many horses?"), tuple(map(str, _FIELD_SIZES)))
    size = _FIELD_SIZES[answers[0]]
    forms, length = answers[1 : size + 1], answers[size + 1 :]
    names = [pawn(colour, wording).shown for colour in COLOURS]
    if len(forms) < size:
        return Prompt(_("{pawn}: form").format(pawn=names[len(forms)]), FORMS, FORMS.index("0"))
    horses = tuple(QuickHorse(names[lane], FORMS[form], COLOURS[lane]) for lane, form in enumerate(forms))
    if on_board:
        return NewEvening("v65", Quick(horses, series=series), rules=Rules(on_board=True))
    if not length:
        return Prompt(_("Length in fields"), tuple(f"{tens}-{tens + 9}" for tens in _TENS))
    if len(length) == 1:
        return Prompt(_("Length in fields"), tuple(str(_TENS[length[0]] + units) for units in range(10)))
    return NewEvening("v65", Quick(horses, _TENS[length[0]] + length[1], series))


def card_text(wording: Wording) -> CardText:
    _ = wording.language.gettext
    keys: dict[str, Row] = {str(face): (str(face), _("Trot die")) for face in TROT_DIE}
    # With their digits, which lanes and final totals need.
    keys |= {key: (f"{fields:+}".replace("-", "−"), _("Fields") + f" ({key})") for key, fields in FIELDS.items()}
    keys |= {"9": ("×", _("Miss a turn") + " (9)"), "a": ("A", " · ".join((_("What pays"), _("Skip this horse"))))}
    hints = (
        _("Press Next to start a race, and again to go on after it."),
        _("Before the start, A picks a horse, +1 and −1 change its form, and × moves it inside an equal."),
        _("Throw both dice and press what the trot die shows. With a camera, just throw."),
        _("After a trot card or blocking, press the fields won or lost. × twice disqualifies."),
        _("When asked whether a horse is over the line, Next says yes."),
        _("Racing on the board, press each horse's lane as it comes home. On a button box, B is 1."),
        _("After a race, A tells who won and what is to be paid."),
    )
    legend = tuple(Runner(pawn(colour, wording).shown, LIGHTS[colour]) for colour in PLAYER_COLOURS)
    looks = _("The marks take the colour of the horse to throw. A split light is a lap behind. On gold, it is home.")
    return CardText(hints, keys, legend, looks)
