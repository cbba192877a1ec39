"""Ready Set Bet on the display and on the printed card."""

from companion.games.interface import CardText
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.horses import HORSES, NAMES, RACES
from companion.games.ready_set_bet.race import ranks
from companion.games.ready_set_bet.settlement import accounts, ranking
from companion.games.screens import GameScreen, Row
from companion.games.speech import Wording


def screen(evening: Evening, wording: Wording) -> GameScreen:
    _ = wording.language.gettext
    race, bank = evening.race, evening.bank
    if evening.over:
        table = ranking(bank, accounts(bank, evening.races)[-1])
        rows = tuple((f"{standing.rank}. {standing.name}", str(standing.money)) for standing in table)
        return GameScreen(_("Game over"), rows=rows, foot=_("Next: new game"))
    heading = _("Race {number} of {races}").format(number=evening.number, races=RACES)
    if evening.status == "waiting":
        return GameScreen(heading, rows=((_("The horses are at the gate"), ""),), foot=_("Next: start"))
    places = ranks(race.positions)
    order = [lane for lane in sorted(range(len(NAMES)), key=places.__getitem__) if race.positions[lane]]
    rows = tuple((f"{places[lane]}. {_label(lane, wording)}", str(race.positions[lane])) for lane in order)
    if race.finished:
        return GameScreen(
            heading, rows=rows, foot=_("{horse} wins!").format(horse=_label(order[0], wording)), urgent=True
        )
    total = str(race.moves[-1].total) if race.moves else "-"
    closed = wording.language.pgettext("one line of the display", "No more bets!")
    return GameScreen(heading, total, rows, _("Bets open") if race.bets_open else closed, not race.bets_open)


def _label(lane: int, wording: Wording) -> str:
    own = wording.names.get(NAMES[lane])
    return f"#{NAMES[lane]} {own.shown}" if own else f"#{NAMES[lane]}"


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
    )
    return CardText(hints, keys | {"a": ("A", _("No throw"))})
