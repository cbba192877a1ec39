"""Who runs, in which lane, under which pawn."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.colours import PlayerColour
from companion.games.people import new_name
from companion.games.v65.bank.facts import Round
from companion.games.v65.box.amounts import Price
from companion.games.v65.box.box import PAWNS, HorseCard
from companion.games.v65.commands import Quick
from companion.games.v65.evening import COLOURS, Evening
from companion.games.v65.race.forms import FORMS
from companion.games.v65.race.race import Race, Trotter, on_the_board


def with_guests(evening: Evening, quick: Quick) -> Evening:
    """The horses of a game without the bank, numbered as they were given. Each may have any form."""
    chosen = [horse.colour for horse in quick.horses if horse.colour]
    if len(set(chosen)) < len(chosen):
        raise Refused(N_("That colour is taken."))
    free = (colour for colour in COLOURS if colour not in chosen)
    cards: list[HorseCard] = []
    for number, horse in enumerate(quick.horses, 1):
        name = new_name(horse.name, (card.name for card in cards))
        cards.append(HorseCard(number, name, Price(0), FORMS[0], FORMS[-1]))
    pawns = {number: horse.colour or next(free) for number, horse in enumerate(quick.horses, 1)}
    return replace(evening, guests=tuple(cards), round=Round(entered=tuple(pawns), pawns=pawns, length=quick.length))


def usual_entries(evening: Evening) -> Evening:
    """A first guess, which in a block's second race is mostly the only choice: each stable's horses that are fresh."""
    if evening.quick:
        return with_entries(evening, (card.number for card in evening.guests))
    fresh = ([horse for horse in evening.stable(player) if horse not in evening.ran] for player in evening.players)
    # A small stable keeps half of its horses for the second race.
    shares = (horses if evening.ran else horses[: (len(horses) + 1) // 2] for horses in fresh)
    return with_entries(evening, [horse for horses in shares for horse in horses[: evening.limits.entries]])


def in_order(evening: Evening) -> Evening:
    """After forms or owners have changed. Once a race has begun, its lanes are a fact."""
    if evening.step != "line-up":
        return evening
    return with_entries(evening, (horse for horse in evening.entered if evening.quick or horse in evening.owners))


def with_entries(evening: Evening, horses: Iterable[int]) -> Evening:
    """The lowest form is innermost. Equal forms keep their order."""
    entered = tuple(sorted(horses, key=lambda horse: FORMS.index(evening.form(horse))))
    if len(entered) > PAWNS:
        raise Refused(N_("There are only six pawns. Take another horse out first."))
    pawns = {horse: colour for horse, colour in evening.round.pawns.items() if horse in entered}
    for wants_own in (True, False):
        for horse in (horse for horse in entered if horse not in pawns):
            own = evening.colours[evening.owners[horse]]
            free = [colour for colour in COLOURS if colour not in pawns.values()]
            if not wants_own or own not in pawns.values():
                pawns[horse] = own if wants_own else free[-1]
    return evening.with_round(evening.number, entered=entered, pawns=pawns)


def can_move_inside(evening: Evening, horse: int) -> bool:
    lane = evening.entered.index(horse)
    return lane > 0 and evening.form(evening.entered[lane - 1]) == evening.form(horse)


def moved_inside(evening: Evening, horse: int) -> Evening:
    if not can_move_inside(evening, horse):
        raise Refused(N_("Only horses of equal form change lanes."))
    lanes = list(evening.entered)
    lane = lanes.index(horse)
    lanes[lane - 1 : lane + 1] = horse, lanes[lane - 1]
    return evening.with_round(evening.number, entered=tuple(lanes))


def with_pawn(evening: Evening, horse: int, colour: PlayerColour) -> Evening:
    """Taking a pawn that another horse has swaps the two."""
    old = evening.round.pawns[horse]
    swapped = {other: old if own == colour else own for other, own in evening.round.pawns.items()}
    return evening.with_round(evening.number, pawns=swapped | {horse: colour})


def substituted(evening: Evening, number: int, horse: int, other: int) -> Evening:
    """With `other` in the lane of `horse` in that race, and with its pawn, its bets and its place."""
    race = evening.rounds[number - 1]
    if other in race.entered:
        raise Refused(N_("{horse} is in this race already."), horse=evening.card(other).name)

    def swap(one: int) -> int:
        return other if one == horse else one

    return evening.with_round(
        number,
        entered=tuple(map(swap, race.entered)),
        pawns={swap(one): colour for one, colour in race.pawns.items()},
        stakes={wager.on(swap(wager.horse)): stake for wager, stake in race.stakes.items()},
        odds=race.odds and race.odds.renumbered(swap),
        payouts={player: read.renumbered(swap) for player, read in race.payouts.items()},
    )


def without_entry(evening: Evening) -> list[str]:
    """The players who have no horse in the race, but for newcomers who have yet to buy one."""
    running = {evening.owners.get(horse) for horse in evening.entered}
    return [
        one.name
        for one in evening.roster
        if one.present and one.first_auction <= evening.number and one.name not in running
    ]


def at_the_start(evening: Evening) -> Race:
    race = Race(evening.length(evening.number) or 0, trotters(evening), evening.rules.equal_throws)
    return on_the_board(race) if evening.rules.on_board else race


def trotters(evening: Evening) -> tuple[Trotter, ...]:
    return tuple(Trotter(evening.card(h).name, evening.form(h), evening.round.pawns[h]) for h in evening.entered)
