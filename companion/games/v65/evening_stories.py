"""What is worth telling between V65's races: the parade, the tote, the pools and the standings."""

from collections.abc import Iterator

from companion.games.speech import Phrase, Wording
from companion.games.v65.box import RACES
from companion.games.v65.dues import form_changes
from companion.games.v65.meeting import Meeting
from companion.games.v65.spoken import form, names, pawn
from companion.games.v65.stories import Story
from companion.games.v65.tote import good_bets, winnings


def evening_stories(meeting: Meeting, wording: Wording) -> Iterator[Story]:
    if meeting.step == "line-up":
        yield from _parade(meeting, wording)
        yield from _standings(meeting)
        yield from _alive(meeting, wording)
    if meeting.log and meeting.log.race.finished:
        yield from _after_the_finish(meeting, wording)
    if meeting.step in ("line-up", "sell-back", "pools"):
        yield from _best_bet(meeting)


def _parade(meeting: Meeting, wording: Wording) -> Iterator[Story]:
    """From the inside out."""
    for lane, horse in enumerate(meeting.entered, 1):
        place = "outside" if lane == len(meeting.entered) else f"lane-{lane}"
        values = {"runner": runner(meeting, horse, wording)}
        yield Story(place, 9 - lane / 10, values, (horse, meeting.round.pawns[horse]), "parade")


def runner(meeting: Meeting, horse: int, wording: Wording) -> Phrase:
    """Links a horse in the line-up to its pawn, owner and form."""
    say, name = wording.say, meeting.card(horse).name
    colour, now = pawn(meeting.round.pawns[horse], wording), form(meeting.form(horse), wording)
    if owner := meeting.owners.get(horse):
        return say("{pawn}: {horse}, for {player}, on form {form}", pawn=colour, horse=name, player=owner, form=now)
    if name == colour.shown:
        return say("{pawn}, on form {form}", pawn=colour, form=now)
    return say("{pawn}: {horse}, on form {form}", pawn=colour, horse=name, form=now)


def _standings(meeting: Meeting) -> Iterator[Story]:
    if not meeting.paid or meeting.mode == "race":
        return
    first, second, *_ = meeting.standings
    if first.money > second.money:
        yield Story(
            "points" if meeting.quick else "richest", 7, {"name": first.name, "lead": first.money - second.money}
        )


def _alive(meeting: Meeting, wording: Wording) -> Iterator[Story]:
    if not meeting.paid or not meeting.players:
        return
    six, five = ([name for name in meeting.players if meeting.most_ticks(name) == most] for most in (RACES, RACES - 1))
    if six:
        yield Story("one-to-go" if meeting.number == RACES else "six", 7.8, {"players": names(six, wording)})
    if five and (meeting.paid > 1 or not six):
        yield Story("five", 7.7, {"players": names(five, wording)})
    if not six and not five:
        yield Story("no-pools", 7.7, race=1)


def _after_the_finish(meeting: Meeting, wording: Wording) -> Iterator[Story]:
    """A form at the end of its range does not move, and is not mentioned."""
    if meeting.mode == "race":
        return
    if owner := meeting.owners.get(meeting.round.winner or 0):
        yield Story("owner", 8, {"player": owner})
    for horse, steps in form_changes(meeting.round).items():
        if (becomes := meeting.form(horse, steps)) != meeting.form(horse):
            values: dict[str, Phrase | str] = {"horse": meeting.card(horse).name, "form": form(becomes, wording)}
            yield Story("form-up" if steps > 0 else "form-down", 7 + steps / 2, values, horse)


def _best_bet(meeting: Meeting) -> Iterator[Story]:
    """Of the race just paid, when no more chips are being entered. It is named, as the next has been announced."""
    if not meeting.players or not meeting.paid:
        return
    race = meeting.rounds[meeting.paid - 1]
    won = {player: money for player in meeting.players if (money := winnings(race, player)) is not None}
    if len(won) < len(meeting.players):
        return  # the odds are still to be read
    if best := max(won.values()):
        values: dict[str, str | int] = {"player": max(won, key=won.__getitem__), "money": best, "number": meeting.paid}
        yield Story("tote", 9.5, values, race=meeting.paid)
    elif race.stakes and race.winner and not good_bets(race):
        yield Story("bank", 9.5, {"number": meeting.paid}, race=meeting.paid)
