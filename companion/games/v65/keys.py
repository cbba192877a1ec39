"""What the button box's keys mean in V65. Those for cards act on the horse that moved last."""

from companion.games.commands import NEW_GAME_QUESTION, Command, Confirm, Strike
from companion.games.v65 import commands as asked
from companion.games.v65.meeting import Meeting

FIELDS = {"6": -1, "7": -2, "8": -3, "10": 1, "11": 2, "12": 3}


def meaning(meeting: Meeting, key: str) -> Command | Confirm | None:
    if key in ("2", "3", "4", "5"):
        return asked.Roll(int(key))
    race = meeting.log.race if meeting.log else None
    last = race.moves[-1] if race and race.moves else None
    if key == "next" and meeting.step == "game-over":
        return Confirm(asked.NewMeeting("v65", players=meeting.players, rules=meeting.rules), NEW_GAME_QUESTION)
    if key == "a" and race:
        return Strike(race.questions[0].roll) if race.questions else asked.Skip()
    if race is None or last is None:
        return asked.GoOn() if key == "next" else None
    horse, roll = race.trotters[last.lane].name, len(race.moves)
    card_due = roll in race.cards_due
    if key == "next":
        # Keys do not tell of the plain die, so any throw may have drawn a card that does nothing.
        return asked.GoOn() if race.finished or race.arriving or last.dice.card else asked.TrotCard(roll=roll)
    if key == "9":
        by, effect = last.dice.card or (0, None)
        return asked.TrotCard(by, "out" if effect == "miss" else "miss", roll)
    if key in FIELDS:
        return asked.TrotCard(FIELDS[key], roll=roll) if card_due else asked.Adjust(horse, FIELDS[key])
    return None
