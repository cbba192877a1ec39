"""Ready Set Bet on the display, in its menu and on the printed card."""

from companion.games.interface import CardText
from companion.games.ready_set_bet.commands import NewEvening, Rules
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.keys import NAME
from companion.games.ready_set_bet.race.horses import HORSES, NAMES, RACES
from companion.games.ready_set_bet.race.race import Race, ranks
from companion.games.ready_set_bet.views.paying_screens import card_screens, paying_screens
from companion.games.ready_set_bet.views.track import LEGEND
from companion.games.screens import ACROSS, ROWS, GameScreen, Prompt, Row, standing_rows
from companion.games.speech import Wording


def screen(evening: Evening, wording: Wording) -> GameScreen:
    _ = wording.language.gettext
    race, heading = evening.race, _("Race {number} of {races}").format(number=evening.number, races=RACES)
    if evening.status == "running":
        total = str(race.moves[-1].total) if race.moves else "-"
        closed = wording.language.pgettext("one line of the display", "No more bets!")
        foot = _("Bets open") if race.bets_open else closed
        return GameScreen(heading, total, _order(race, wording)[:ROWS], foot, not race.bets_open)
    money = standing_rows(evening.standings)
    so_far = _("Tokens missing") if evening.not_entered else ""
    if evening.over:
        winners = tuple(
            (_("Race {number}").format(number=number), f"#{NAMES[one.winner]}")
            for number, one in enumerate(evening.races, 1)
        )
        return GameScreen(so_far or _("Game over"), rows=money or winners, foot=_("Next: new game"))
    foot = _("Next: go on") if race.finished else _("Next: start")
    begun = money and evening.races[0].moves
    standings = (GameScreen(so_far or _("Standings"), rows=money, foot=foot),) if begun else ()
    if not race.finished:
        gate = ((_("The horses are at the gate"), ""),)
        return GameScreen(heading, rows=gate, foot=foot, then=(*card_screens(evening, wording), *standings))
    if len(wins := _("{horse} wins!").format(horse=_label(race.winner, wording))) > ACROSS:
        wins = _("{horse} wins!").format(horse=f"#{NAMES[race.winner]}")
    then = (*paying_screens(evening, wording), *standings)
    return GameScreen(heading, "", _order(race, wording)[:ROWS], wins, True, then=then)


def _order(race: Race, wording: Wording) -> tuple[Row, ...]:
    places = ranks(race.positions)
    order = [lane for lane in sorted(range(len(NAMES)), key=places.__getitem__) if race.positions[lane]]
    return tuple((f"{places[lane]}. {_label(lane, wording)}", str(race.positions[lane])) for lane in order)


def _label(lane: int, wording: Wording) -> str:
    own = wording.names.get(NAMES[lane])
    return f"#{NAMES[lane]} {own.shown}" if own else f"#{NAMES[lane]}"


def opening(answers: tuple[int, ...], seed: int, wording: Wording) -> Prompt | NewEvening:
    """With paper money, because the bank's tokens need the page."""
    _ = wording.language.gettext
    if not answers:
        return Prompt(_("Who deals the cards?"), (_("We deal"), _("The companion deals")))
    return NewEvening(NAME, rules=Rules(paper_money=True), seed=seed if answers[0] else None)


def card_text(wording: Wording) -> CardText:
    _ = wording.language.gettext
    keys: dict[str, Row] = {
        str(total): (str(total), _("Bonus +{bonus}").format(bonus=horse.bonus) if horse.bonus else "")
        for horse in HORSES
        for total in horse.totals
    }
    hints = (
        _("Press Next to start a race, and again to go on after it."),
        _("Throw two dice and press the total. With a camera, just throw."),
        _("Betting stops when the third horse is over the red line."),
        _("After a race, A tells which bets pay. Before it, A tells the cards, if the companion deals them."),
        _("At the end, key in each total of paper money to hear the champion. On a button box, A is 0 and B is 1."),
    )
    red_line = _("The faint red one is the red line.")
    return CardText(hints, keys | {"a": ("A", " · ".join((_("What pays"), _("No throw"))))}, LEGEND, red_line)
