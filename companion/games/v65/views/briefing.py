"""What key A tells after a race: who won, what is to be paid, and which form markers to move."""

from collections.abc import Iterator

from companion.errors import N_, Refused
from companion.games.screens import Briefing, GameScreen
from companion.games.speech import Phrase, Wording
from companion.games.v65.bank.dues import dues, form_changes
from companion.games.v65.evening import Evening
from companion.games.v65.race.forms import Form
from companion.games.v65.speech.calls import PLACES
from companion.games.v65.speech.names import form
from companion.games.v65.views.lanes_screen import result_screen


def briefing(evening: Evening, wording: Wording) -> Briefing | None:
    if not (race := evening.race) or not race.finished or race.questions:
        return None
    say, horses = wording.say, [race.trotters[lane].name for lane in race.order]
    said = [say(text, horse=horse) for text, horse in zip(PLACES, horses, strict=False)]
    said += [say("Bets on {horse} pay.", horse=horse) for horse in horses[:1]] or [say("The race is finished.")]
    said += _money_calls(evening, wording)
    for name, new, better in _new_forms(evening):
        text = N_("{horse} goes up to form {form}!") if better else N_("{horse} drops to form {form}.")
        said.append(say(text, horse=name, form=form(new, wording)))
    result = result_screen(say("Race {number}", number=evening.number).shown, race, wording)
    return Briefing((result, *paying_screens(evening, wording)), tuple(said), N_("Press {key} to hear what pays."))


def paying_screens(evening: Evening, wording: Wording) -> Iterator[GameScreen]:
    _ = wording.language.gettext
    if nets := _nets(evening):
        rows = tuple((player, "?" if net is None else f"{net:+}" if net else "0") for player, net in nets.items())
        yield GameScreen(_("To be paid"), rows=rows, foot=_("Next: go on"))
    if forms := _new_forms(evening):
        yield GameScreen(_("New forms"), rows=tuple((name, new) for name, new, _up in forms), foot=_("Next: go on"))


def _money_calls(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    say, nets = wording.say, _nets(evening)
    if any(nets.values()):
        yield say("With the bets entered so far:")
    for player, net in nets.items():
        if net:
            text = N_("{player} gets {money}.") if net > 0 else N_("{player} pays {money}.")
            yield say(text, player=player, money=abs(net))
    if unknown := [player for player, net in nets.items() if net is None]:
        yield say("Not known yet: {players}. See the host's page.", players=wording.listing(unknown))


def _nets(evening: Evening) -> dict[str, int | None]:
    """Prizes and winnings, less stakes and interest. None while a sum lacks the odds or a value of the box."""
    try:
        due = dues(evening)
    except Refused:
        return dict.fromkeys(evening.players)
    waiting = evening.awaiting(evening.number)
    return {
        player: None if player in waiting else sum(one.amount for one in due if one.player == player)
        for player in evening.players
    }


def _new_forms(evening: Evening) -> list[tuple[str, Form, bool]]:
    """Each horse whose marker moves, where to, and whether that is up."""
    steps = form_changes(evening.round) if evening.mode != "race" else {}
    return [
        (evening.card(horse).name, evening.form(horse, step), step > 0)
        for horse, step in reversed(steps.items())
        if evening.form(horse, step) != evening.form(horse)
    ]
