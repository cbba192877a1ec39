"""What is worth telling of V65's players and their evening: the parade, the tote, the pools and the standings."""

from collections.abc import Iterable, Iterator
from functools import partial

from companion.games.awards import award_stories
from companion.games.past_stories import crowning, greetings, title_race
from companion.games.speech import Phrase, Wording
from companion.games.stories import Story
from companion.games.v65.bank.dues import form_changes
from companion.games.v65.bank.tote import good_bets, winnings
from companion.games.v65.box.box import RACES
from companion.games.v65.evening import Evening
from companion.games.v65.speech.awards import awards
from companion.games.v65.speech.names import form, pawn


def evening_stories(evening: Evening, wording: Wording) -> Iterator[Story]:
    if evening.step == "auction" and evening.number == 1:
        yield from greetings(wording.past, evening.players)
    if evening.step == "game-over" and evening.champions:
        yield from crowning(wording.past, evening.standings) if evening.players else ()
        yield from award_stories(awards(evening, wording))
    if evening.step == "line-up":
        yield from _parade(evening, wording)
        yield from _standings(evening, wording)
        yield from _alive(evening)
    if evening.log and evening.log.race.finished:
        yield from _after_the_finish(evening, wording)
    if evening.step in ("line-up", "sell-back", "pools"):
        yield from _best_bet(evening)


def _parade(evening: Evening, wording: Wording) -> Iterator[Story]:
    """From the inside out."""
    for lane, horse in enumerate(evening.entered, 1):
        place = "outside" if lane == len(evening.entered) else f"lane-{lane}"
        values = {"runner": runner(evening, horse, wording)}
        yield Story(place, 9 - lane / 10, values=values, topic=f"parade {horse} {evening.round.pawns[horse]}")


def runner(evening: Evening, horse: int, wording: Wording) -> Phrase:
    """Links a horse in the line-up to its pawn, owner and form."""
    say, name = wording.say, evening.card(horse).name
    colour, now = pawn(evening.round.pawns[horse], wording), form(evening.form(horse), wording)
    if owner := evening.owners.get(horse):
        return say("{pawn}: {horse}, for {player}, on form {form}", pawn=colour, horse=name, player=owner, form=now)
    if name == colour.shown:
        return say("{pawn}, on form {form}", pawn=colour, form=now)
    return say("{pawn}: {horse}, on form {form}", pawn=colour, horse=name, form=now)


def _standings(evening: Evening, wording: Wording) -> Iterator[Story]:
    if not evening.paid or evening.mode == "race" or evening.unread:
        return
    first, second, *_ = evening.standings
    if first.money > second.money:
        values: dict[str, str | int] = {"name": first.name, "lead": first.money - second.money}
        yield Story("points" if evening.quick else "richest", 7, values=values)
        if evening.players and evening.number == RACES:
            yield Story("stake", 6.9, players=(second.name, first.name), values={"money": values["lead"]})
    if evening.players and evening.number in (4, RACES):
        yield from title_race(wording.past, evening.standings, 6.8)


def owner_stories(evening: Evening, of_the_race: Iterable[Story]) -> Iterator[Story]:
    """What the running order means to the owners. The bets are face down, so nothing is said of them."""
    for story in of_the_race:
        owners = tuple(evening.owners.get(evening.entered[lane], "") for lane in story.lanes)
        if not all(owners):
            continue
        about = partial(Story, lanes=story.lanes, players=owners, insists=True)
        if story.kind == "leader" and story.occasion >= 4 and (prize := _first_prize(evening)):
            yield about("prize-in-sight", 8.6, values={"money": prize}, topic="prize")
        elif story.kind == "leader" and story.occasion >= 2:
            yield about("owner-leads", 7, topic="owner-leads")
        elif story.kind == "duel" and story.occasion >= 2 and owners[0] != owners[1]:
            yield about("owners-duel", 7, topic="owners-duel")
        elif story.kind == "trailing":
            yield about("owner-trails", 6.5, topic="owner-trails")


def _first_prize(evening: Evening) -> int:
    return next((int(one.prizes[0]) for one in evening.box.races if one.number == evening.number and one.prizes), 0)


def _alive(evening: Evening) -> Iterator[Story]:
    if not evening.paid or not evening.players:
        return
    six, five = ([name for name in evening.players if evening.most_ticks(name) == most] for most in (RACES, RACES - 1))
    if six:
        yield Story("one-to-go" if evening.number == RACES else "six", 7.8, players=tuple(six))
    if five and (evening.paid > 1 or not six):
        yield Story("five", 7.7, players=tuple(five))
    if not six and not five:
        yield Story("no-pools", 7.7, race=1)


def _after_the_finish(evening: Evening, wording: Wording) -> Iterator[Story]:
    """A form at the end of its range does not move, and is not mentioned."""
    if evening.mode == "race":
        return
    if owner := evening.owners.get(evening.round.winner or 0):
        yield Story("owner", 8, players=(owner,))
    for horse, steps in form_changes(evening.round).items():
        if (becomes := evening.form(horse, steps)) != evening.form(horse):
            values: dict[str, Phrase | str] = {"horse": evening.card(horse).name, "form": form(becomes, wording)}
            yield Story("form-up" if steps > 0 else "form-down", 7 + steps / 2, occasion=horse, values=values)


def _best_bet(evening: Evening) -> Iterator[Story]:
    """Of the race just paid, when no more chips are being entered. It is named, as the next has been announced."""
    if not evening.players or not evening.paid:
        return
    race = evening.rounds[evening.paid - 1]
    won = {player: money for player in evening.players if (money := winnings(race, player)) is not None}
    if len(won) < len(evening.players):
        return  # the odds are still to be read
    if best := max(won.values()):
        player, values = max(won, key=won.__getitem__), {"money": best, "number": evening.paid}
        yield Story("tote", 9.5, players=(player,), values=values, race=evening.paid)
    elif race.stakes and race.winner and not good_bets(race):
        yield Story("bank", 9.5, values={"number": evening.paid}, race=evening.paid)
