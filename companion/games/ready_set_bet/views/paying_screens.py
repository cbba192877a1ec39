"""The cards before a race and the bets that pay after it, on the display, for a table with no phone."""

import textwrap
from collections.abc import Iterator, Sequence

from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.bank.dealer import slots
from companion.games.ready_set_bet.bank.settlement import outcomes
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bet_names import EXOTIC_NAMES, EXOTIC_RULES, KIND_NAMES, SPECIAL_NAMES
from companion.games.ready_set_bet.race.bets import BETS, PROPS
from companion.games.ready_set_bet.race.horses import NAMES
from companion.games.screens import ACROSS, GameScreen, Lane, Row
from companion.games.speech import Wording


def card_screens(evening: Evening, wording: Wording) -> Iterator[GameScreen]:
    """The cards that the companion has dealt, by their slots, with what each pays and costs."""
    _ = wording.language.gettext
    prices = {bet: f"{SQUARES[bet][0].times}x -{SQUARES[bet][0].penalty}" for bet in evening.bank.dealt(evening.number)}
    if props := slots(evening.bank, evening.number, PROPS):
        lanes = tuple(Lane(f"{slot}) {_card(bet, wording)}", prices[bet]) for bet, slot in props.items())
        yield GameScreen(_("Prop cards"), foot=_("Prop cards"), lanes=lanes)
    for bet, slot in slots(evening.bank, evening.number, EXOTIC_NAMES).items():
        rows = (*_rows([_card(bet, wording), _(EXOTIC_RULES[bet])]), ("", prices[bet]))
        yield GameScreen(
            wording.language.pgettext("15 letters", "Exotic finish {number}").format(number=slot),
            rows=rows,
            foot=_("Next: start"),
        )


def paying_screens(evening: Evening, wording: Wording) -> Iterator[GameScreen]:
    """The board, and then each kind of card that is in play. Of cards that have been picked, only those are listed."""
    _ = wording.language.gettext
    results, foot = outcomes(evening.bank, evening.number, evening.race), _("Next: go on")
    playing = [bet for bet in BETS if evening.bank.in_play(evening.number, bet)]
    won, void = ([bet for bet in playing if results[bet] == outcome] for outcome in ("won", "void"))
    yield GameScreen(_("These pay"), rows=_board(won, wording), foot=foot)
    if evening.bank.companion_deals(evening.number):
        yield from _settled_slots(evening, wording)
        return
    none = ((_("None."), ""),)
    if any(bet in EXOTIC_NAMES for bet in playing):
        yield GameScreen(_("Exotics that pay"), rows=_exotics(won, wording) or none, foot=foot)
    if any(bet in PROPS for bet in playing):
        yield GameScreen(_("Props that pay"), rows=_props(won, wording) or none, foot=foot)
    if void:
        rows = (*_board(void, wording), *_exotics(void, wording), *_props(void, wording))
        yield GameScreen(_("These are void"), rows=rows, foot=foot)


def _board(bets: Sequence[str], wording: Wording) -> tuple[Row, ...]:
    _ = wording.language.gettext
    horses = {_(name): [horse for horse in NAMES if f"{kind}:{horse}" in bets] for kind, name in KIND_NAMES.items()}
    lines = [f"{name}: {' '.join(paid)}" for name, paid in horses.items() if paid]
    return _rows([*lines, *(_(name) for bet, name in SPECIAL_NAMES.items() if bet in bets)])


def _exotics(bets: Sequence[str], wording: Wording) -> tuple[Row, ...]:
    return _rows([wording.language.gettext(name) for bet, name in EXOTIC_NAMES.items() if bet in bets])


def _props(bets: Sequence[str], wording: Wording) -> tuple[Row, ...]:
    """A line for each horse, with every card on which it beats its rivals: `6 > 5+9, Blue`."""
    beaten: dict[str, list[str]] = {}
    for bet in (bet for bet in bets if bet in PROPS):
        beaten.setdefault(NAMES[PROPS[bet][0]], []).append(_rivals(bet, wording))
    return _rows([f"{horse} > {', '.join(cards)}" for horse, cards in beaten.items()])


def _rivals(prop: str, wording: Wording) -> str:
    rivals = PROPS[prop][1]
    return wording.language.gettext("Blue") if len(rivals) > 2 else "+".join(NAMES[rival] for rival in rivals)


def _card(bet: str, wording: Wording) -> str:
    if bet in EXOTIC_NAMES:
        return wording.language.gettext(EXOTIC_NAMES[bet])
    return f"{NAMES[PROPS[bet][0]]}>{_rivals(bet, wording)}"


def _settled_slots(evening: Evening, wording: Wording) -> Iterator[GameScreen]:
    """Those that pay are shown white."""
    _ = wording.language.gettext
    results = outcomes(evening.bank, evening.number, evening.race)
    for kind, title in ((PROPS, _("Prop cards")), (EXOTIC_NAMES, _("Exotic finishes"))):
        lanes = []
        for bet, slot in slots(evening.bank, evening.number, kind).items():
            figure = {"won": f"{SQUARES[bet][0].times}x", "lost": f"-{SQUARES[bet][0].penalty}", "void": "0"}
            lanes.append(Lane(f"{slot}) {_card(bet, wording)}", figure[results[bet]], to_throw=results[bet] == "won"))
        if lanes:
            yield GameScreen(title, foot=title, lanes=tuple(lanes))


def _rows(lines: Sequence[str]) -> tuple[Row, ...]:
    return tuple((piece, "") for line in lines for piece in textwrap.wrap(line, ACROSS, subsequent_indent="  "))
