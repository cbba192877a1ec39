"""The bets by name, to be put in the table's language."""

from companion.errors import N_, Message, joined
from companion.games.ready_set_bet.race.bets import PROPS
from companion.games.ready_set_bet.race.horses import NAMES

KIND_NAMES = {"win": N_("Win"), "place": N_("Place"), "show": N_("Show")}
SPECIAL_NAMES = {
    "colour:blue": N_("Blue wins"),
    "colour:orange": N_("Orange wins"),
    "colour:red": N_("Red wins"),
    "seven-fifth": N_("7 fifth or worse"),
}
EXOTIC_NAMES = {
    "exotic:by-a-nose": N_("By a Nose"),
    "exotic:blow-out": N_("Blow Out"),
    "exotic:tight-race": N_("Tight Race"),
    "exotic:late-start": N_("Late Start"),
    "exotic:photo-finish": N_("Photo Finish"),
}
EXOTIC_RULES = {
    "exotic:by-a-nose": N_("2nd horse on 14"),
    "exotic:blow-out": N_("2nd horse on 9 or less"),
    "exotic:tight-race": N_("All on 6 or more"),
    "exotic:late-start": N_("At least two on 3 or less"),
    "exotic:photo-finish": N_("3rd horse on 12 or more"),
}


def bet_name(bet: str) -> Message:
    if bet in PROPS:
        lane, rivals = PROPS[bet]
        values = {"horse": NAMES[lane], "rivals": ", ".join(NAMES[rival] for rival in rivals)}
        return Message(N_("{horse} beats {rivals}"), values)
    if name := SPECIAL_NAMES.get(bet) or EXOTIC_NAMES.get(bet):
        return Message(name)
    kind, horse = bet.split(":")
    return joined(Message(KIND_NAMES[kind]), horse)
