"""The cards before a race and the bets that pay after it, on the display, for a table with no phone."""

import textwrap
from collections.abc import Iterator, Sequence

from companion.games.ready_set_bet.bank.settlement import outcomes
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bet_names import EXOTIC_NAMES, KIND_NAMES, SPECIAL_NAMES
from companion.games.ready_set_bet.race.bets import BETS, PROPS
from companion.games.ready_set_bet.race.horses import NAMES
from companion.games.screens import ACROSS, GameScreen, Row
from companion.games.speech import Wording


def card_screens(evening: Evening, wording: Wording) -> Iterator[GameScreen]:
    """Those that are known to lie on the table."""
    _ = wording.language.gettext
    dealt, foot = evening.bank.dealt(evening.number), _("Next: start")
    if props := [f"{NAMES[PROPS[bet][0]]} > {_rivals(bet, wording)}" for bet in dealt if bet in PROPS]:
        yield GameScreen(_("Prop cards"), rows=_side_by_side(props), foot=foot)
    if exotics := _exotics(dealt, wording):
        yield GameScreen(wording.language.pgettext("17 letters", "Exotic finishes"), rows=exotics, foot=foot)


def paying_screens(evening: Evening, wording: Wording) -> Iterator[GameScreen]:
    """The board, and then each kind of card that is in play. Of cards that have been picked, only those are listed."""
    _ = wording.language.gettext
    results, foot = outcomes(evening.bank, evening.number, evening.race), _("Next: go on")
    playing = [bet for bet in BETS if evening.bank.in_play(evening.number, bet)]
    won, void = ([bet for bet in playing if results[bet] == outcome] for outcome in ("won", "void"))
    yield GameScreen(_("These pay"), rows=_board(won, wording), foot=foot)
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


def _side_by_side(cards: Sequence[str]) -> tuple[Row, ...]:
    """Two to a line where there is room, so that a race's five props are on one page."""
    rows: list[Row] = []
    for card in cards:
        if rows and not rows[-1][1] and len(rows[-1][0]) + len(card) + 2 <= ACROSS:
            rows[-1] = (rows[-1][0], card)
        else:
            rows.append((card, ""))
    return tuple(rows)


def _rows(lines: Sequence[str]) -> tuple[Row, ...]:
    return tuple((piece, "") for line in lines for piece in textwrap.wrap(line, ACROSS, subsequent_indent="  "))
