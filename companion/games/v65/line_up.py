"""Who runs, in which lane, under which pawn."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.colours import PlayerColour
from companion.games.people import new_name
from companion.games.v65.amounts import Price
from companion.games.v65.box import PAWNS, HorseCard
from companion.games.v65.commands import Quick
from companion.games.v65.facts import Round
from companion.games.v65.forms import FORMS
from companion.games.v65.meeting import COLOURS, Meeting
from companion.games.v65.race import Trotter


def with_guests(meeting: Meeting, quick: Quick) -> Meeting:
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
    return replace(meeting, guests=tuple(cards), round=Round(entered=tuple(pawns), pawns=pawns, length=quick.length))


def usual_entries(meeting: Meeting) -> Meeting:
    """A first guess, which in a block's second race is mostly the only choice: each stable's horses that are fresh."""
    if meeting.quick:
        return with_entries(meeting, (card.number for card in meeting.guests))
    fresh = ([horse for horse in meeting.stable(player) if horse not in meeting.ran] for player in meeting.players)
    # A small stable keeps half of its horses for the second race.
    shares = (horses if meeting.ran else horses[: (len(horses) + 1) // 2] for horses in fresh)
    return with_entries(meeting, [horse for horses in shares for horse in horses[: meeting.limits.entries]])


def in_order(meeting: Meeting) -> Meeting:
    """After forms or owners have changed. Once a race has begun, its lanes are a fact."""
    if meeting.step != "line-up":
        return meeting
    return with_entries(meeting, (horse for horse in meeting.entered if meeting.quick or horse in meeting.owners))


def with_entries(meeting: Meeting, horses: Iterable[int]) -> Meeting:
    """The lowest form is innermost. Equal forms keep their order."""
    entered = tuple(sorted(horses, key=lambda horse: FORMS.index(meeting.form(horse))))
    if len(entered) > PAWNS:
        raise Refused(N_("There are only six pawns. Take another horse out first."))
    pawns = {horse: colour for horse, colour in meeting.round.pawns.items() if horse in entered}
    for wants_own in (True, False):
        for horse in (horse for horse in entered if horse not in pawns):
            own = COLOURS[meeting.players.index(meeting.owners[horse])]
            free = [colour for colour in COLOURS if colour not in pawns.values()]
            if not wants_own or own in free:
                pawns[horse] = own if wants_own else free[-1]
    return meeting.with_round(meeting.number, entered=entered, pawns=pawns)


def can_move_inside(meeting: Meeting, horse: int) -> bool:
    lane = meeting.entered.index(horse)
    return lane > 0 and meeting.form(meeting.entered[lane - 1]) == meeting.form(horse)


def moved_inside(meeting: Meeting, horse: int) -> Meeting:
    if not can_move_inside(meeting, horse):
        raise Refused(N_("Only horses of equal form change lanes."))
    lanes = list(meeting.entered)
    lane = lanes.index(horse)
    lanes[lane - 1 : lane + 1] = horse, lanes[lane - 1]
    return meeting.with_round(meeting.number, entered=tuple(lanes))


def with_pawn(meeting: Meeting, horse: int, colour: PlayerColour) -> Meeting:
    """Taking a pawn that another horse has swaps the two."""
    old = meeting.round.pawns[horse]
    swapped = {other: old if own == colour else own for other, own in meeting.round.pawns.items()}
    return meeting.with_round(meeting.number, pawns=swapped | {horse: colour})


def substituted(meeting: Meeting, number: int, horse: int, other: int) -> Meeting:
    """With `other` in the lane of `horse` in that race, and with its pawn, its bets and its place."""
    race = meeting.rounds[number - 1]
    if other in race.entered:
        raise Refused(N_("{horse} is in this race already."), horse=meeting.card(other).name)

    def swap(one: int) -> int:
        return other if one == horse else one

    return meeting.with_round(
        number,
        entered=tuple(map(swap, race.entered)),
        pawns={swap(one): colour for one, colour in race.pawns.items()},
        stakes={wager.on(swap(wager.horse)): stake for wager, stake in race.stakes.items()},
        odds=race.odds and race.odds.renumbered(swap),
        payouts={player: read.renumbered(swap) for player, read in race.payouts.items()},
    )


def without_entry(meeting: Meeting) -> list[str]:
    """The players who have no horse in the race."""
    running = {meeting.owners.get(horse) for horse in meeting.entered}
    return [player for player in meeting.players if player not in running]


def trotters(meeting: Meeting) -> tuple[Trotter, ...]:
    return tuple(Trotter(meeting.card(h).name, meeting.form(h), meeting.round.pawns[h]) for h in meeting.entered)
