"""What the button box's keys mean in V65. Those for cards act on the horse that moved last."""

from msgspec.structs import replace

from companion.errors import N_, Message, joined
from companion.games.commands import NEW_GAME_QUESTION, Command, Confirm
from companion.games.v65 import commands as asked
from companion.games.v65.bank.losses import chips_missing
from companion.games.v65.evening import COLOURS, Evening
from companion.games.v65.race.race import Race

FIELDS = {"6": -1, "7": -2, "8": -3, "10": 1, "11": 2, "12": 3}
# Each press of × goes one further, and the third lifts it all.
_WORSE: dict[asked.Effect | None, asked.Effect] = {None: "miss", "miss": "out"}


def same_again(evening: Evening) -> asked.NewEvening:
    seed = (evening.seed + 1) % 10**9
    quick = evening.quick and replace(evening.quick, length=evening.round.length or evening.quick.length)
    own = tuple(evening.colours.values())
    colours = () if own == COLOURS[: len(own)] else own
    return asked.NewEvening("v65", quick, evening.players, evening.rules, seed=seed, colours=colours)


def meaning(evening: Evening, key: str) -> Command | Confirm | None:
    race = evening.race
    if race and race.on_board and key != "next":
        return _on_the_board(race, key)
    if key in ("2", "3", "4", "5"):
        return asked.Roll(int(key))
    last = race.moves[-1] if race and race.moves else None
    if key == "next" and evening.step == "game-over":
        return Confirm(same_again(evening), NEW_GAME_QUESTION)
    if key == "next" and (missing := chips_missing(evening)):
        return Confirm(asked.GoOn(), joined(missing, Message(N_("Press Next again to go on."))))
    if key == "a" and race and (race.questions or not race.finished):
        return asked.NoMove(race.questions[0].roll) if race.questions else asked.Skip()
    if race is None or last is None or race.on_board:
        return asked.GoOn() if key == "next" else _in_the_line_up(evening, key)
    horse, roll = race.trotters[last.lane].name, len(race.moves)
    card_due = roll in race.cards_due
    if key == "next":
        # Keys do not tell of the plain die, so any throw may have drawn a card that does nothing.
        return asked.GoOn() if race.finished or race.arriving or last.dice.card else asked.TrotCard(roll=roll)
    if key == "9":
        by, effect = last.dice.card or (0, None)
        return asked.TrotCard(by, _WORSE.get(effect), roll)
    if key in FIELDS and FIELDS[key] < 0 and race.arriving:
        # This answers the question at the line, which may be about an earlier horse than the last.
        return asked.Adjust(race.trotters[race.arriving[0]].name, FIELDS[key])
    if key in FIELDS:
        return asked.TrotCard(FIELDS[key], roll=roll) if card_due else asked.Adjust(horse, FIELDS[key], roll)
    return None


def _on_the_board(race: Race, key: str) -> Command | None:
    """A horse's key is the number of its lane."""
    if key == "9" and race.home:
        return asked.Disqualify(race.trotters[race.home[-1]].name)
    if key.isdecimal() and not race.finished and (lane := int(key) - 1) in race.racing:
        return asked.Home(race.trotters[lane].name)
    return None


def _in_the_line_up(evening: Evening, key: str) -> Command | None:
    lanes, horse = evening.entered, evening.pointed
    if not evening.quick or evening.step != "line-up":
        return None
    if key == "a":
        return asked.Point(lanes[(lanes.index(horse) + 1) % len(lanes)] if horse else lanes[0])
    if horse and key == "9":
        return asked.Inside(horse)
    return asked.SetForm(horse, evening.form(horse, FIELDS[key])) if horse and key in FIELDS else None
