"""What key A tells: the companion's cards before a race, and the bets that pay after it."""

from dataclasses import replace

from companion.errors import N_
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.speech.paying_calls import all_that_pays, dealt_cards
from companion.games.ready_set_bet.views.paying_screens import card_screens, paying_screens
from companion.games.screens import Briefing
from companion.games.speech import Wording


def briefing(evening: Evening, wording: Wording) -> Briefing | None:
    wording = replace(wording, names={})  # the board and the cards know the horses by their numbers
    if evening.status == "waiting" and (cards := tuple(dealt_cards(evening, wording))):
        return Briefing(tuple(card_screens(evening, wording)), cards, N_("Press {key} to hear the cards."))
    if evening.status == "finished" and not evening.over and not evening.questions:
        bets = tuple(all_that_pays(evening, wording))
        return Briefing(tuple(paying_screens(evening, wording)), bets, N_("Press {key} to hear what pays."))
    return None
