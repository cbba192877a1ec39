"""The final totals on the display, while they are being keyed in."""

from companion.games.final_totals import FEWEST_PLAYERS, Count
from companion.games.screens import ROWS, GameScreen
from companion.games.speech import Wording
from companion.table.keypads import NUMPAD


def totals_screen(count: Count, at: str, digits: str, keypad: str, wording: Wording) -> GameScreen:
    """The cursor is at the player of that name, or else at the number of players."""
    _ = wording.language.gettext
    names = [player.name for player in count.players]
    if at not in names:
        known = str(len(names)) if len(names) >= FEWEST_PLAYERS else ""
        asked = ((_("How many played?"), ""), ("", f"{digits or known}_"))
        return GameScreen(_("Count your money"), rows=asked, foot=_("Next: OK") if digits or known else _("Next: skip"))
    figures = {name: str(amount) for name, amount in count.entered.items()}
    figures[at] = f"{digits or figures.get(at, '')}_"
    first = max(0, min(names.index(at) - 2, len(names) - ROWS))
    rows = tuple((name, figures.get(name, "")) for name in names[first : first + ROWS])
    foot = _("Next: OK") if keypad == NUMPAD else f"A=0 B=1  {_('Next: OK')}"
    return GameScreen(_("Count your money"), rows=rows, foot=foot)
