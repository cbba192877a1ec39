"""Finds the stories in a race: facts worth a remark, each true of the race as it stands."""

import math
from collections.abc import Iterator
from functools import partial

from companion.games.ready_set_bet.race.bets import PROPS
from companion.games.ready_set_bet.race.horses import FINISH, HORSES, LANE, RED_LINE
from companion.games.ready_set_bet.race.odds import win_chances
from companion.games.ready_set_bet.race.race import Race, history, lanes_ranked, one_roll_from, ranks
from companion.games.stories import Story

# The leader's spaces in each stage.
STAGES = {"early": range(3, 7), "halfway": range(7, 11), "stretch": range(11, 15)}
# A lead that changed hands is news for this many rolls.
_FRESH_ROLLS = 2
_OUTSIDER = 0.06
_SEVEN = LANE["7"]

Spaces = tuple[int, ...]


def race_stories(race: Race, cards: tuple[str, ...], *, show_odds: bool) -> Iterator[Story]:
    if not race.moves:
        return
    if race.finished:
        yield from _afterwards(race)
        return
    past = _past(race)
    order = sorted(range(len(HORSES)), key=lambda lane: -race.positions[lane])
    yield from _running_order(race, order)
    yield from _lead(race, past, order)
    yield from _pack(race, past, order)
    yield from _latest_move(race, past[-2])
    yield from _small_talk(race, order)
    yield from _run_in(race)
    yield from _props(race, cards)
    yield from _exotics(sorted(race.positions, reverse=True), cards)
    if show_odds or not race.bets_open:
        yield from _by_the_odds(race)


def _past(race: Race) -> list[Spaces]:
    """At the gate, and after each move."""
    past = [Race().positions]
    for move in race.moves:
        past.append((*past[-1][: move.lane], move.to, *past[-1][move.lane + 1 :]))
    return past


def _sole_leader(spaces: Spaces) -> int | None:
    lead = max(spaces)
    return spaces.index(lead) if spaces.count(lead) == 1 else None


def _running_order(race: Race, order: list[int]) -> Iterator[Story]:
    """Called in each stage, with as many horses as are clear of the rest and fit the time, and in quiet spells."""
    first, second, third, fourth = (race.positions[lane] for lane in order[:4])
    for stage, spaces in STAGES.items():
        if first not in spaces:
            continue
        about = partial(Story, topic=stage, insists=True)
        # A call with fewer names waits a space, in case a fuller one comes true.
        waited = first > spaces.start
        if first > second > third > fourth:
            yield about(f"{stage}-three", 8.4, tuple(order[:3]))
        if first == second > third:
            yield about(f"{stage}-level", 8.3, tuple(order[:2]))
        if first > second > third and waited:
            yield about(f"{stage}-two", 8.2, tuple(order[:2]))
            yield about(f"{stage}-short", 8, tuple(order[:2]))
        if first > second and first > spaces.start + 1:
            yield about(f"{stage}-one", 8.1, tuple(order[:1]))
    if first > second > third > fourth:
        yield Story("order", 3.6, tuple(order[:3]))
    if first > second > third and first >= 5:
        yield Story("chase", 3, tuple(order[:2]), first - second, occasion=first // 4)


def _lead(race: Race, past: list[Spaces], order: list[int]) -> Iterator[Story]:
    first, second, third = (race.positions[lane] for lane in order[:3])
    leaders, mover = lanes_ranked(race.positions, 1), race.moves[-1].lane
    if len(race.moves) == 1:
        yield Story("first-away", 6, (mover,))
    if first < 3:
        return
    if len(leaders) == 1:
        sole = [_sole_leader(earlier) for earlier in past]
        since = max(index for index, lane in enumerate(sole) if lane != leaders[0])
        former = next((lane for lane in reversed(sole[: since + 1]) if lane is not None), None)
        if len(race.moves) - since <= _FRESH_ROLLS:
            kind, just_now = "lead-again" if former == leaders[0] else "new-leader", since == len(race.moves) - 1
            yield Story(kind, 8.45 if just_now else 6.5, leaders, occasion=since, topic="lead", insists=True)
        if first - second >= 3:
            yield Story("breakaway", 6, leaders, first - second, occasion=(first - second - 1) // 2)
    elif mover in leaders and len(leaders) == 2:
        yield Story("level", 6, (mover, *(lane for lane in leaders if lane != mover)), occasion=first)
    elif len(leaders) > 2:
        yield Story("shared-lead", 6, count=len(leaders), occasion=first)
    if first >= 7 and first - second <= 1 and second - third >= 2:
        yield Story("duel", 5.5, tuple(sorted(order[:2])), occasion=first // 4)


def _pack(race: Race, past: list[Spaces], order: list[int]) -> Iterator[Story]:
    mover, lead = race.moves[-1].lane, race.positions[order[0]]
    if ranks(race.positions)[mover] <= 3 and lead - race.positions[mover] <= 2 and _worst_deficit(past, mover) >= 5:
        yield Story("comeback", 7.5, (mover,), _worst_deficit(past, mover))
    in_a_row = next((back for back, move in enumerate(reversed(race.moves)) if move.lane != mover), len(race.moves))
    if in_a_row >= 3:
        yield Story("streak", 6, (mover,), in_a_row, occasion=len(race.moves) - in_a_row)
    if race.moves[-1].origin == 0 and lead >= 6:
        yield Story("awake", 4.5, (mover,))
    at_gate = tuple(lane for lane, space in enumerate(race.positions) if space == 0)
    if len(at_gate) == 1 and lead >= 5:
        yield Story("at-gate", 3.5, at_gate)
    if lead >= 7 and 0 < race.positions[order[-1]] < race.positions[order[-2]]:
        yield Story("last", 2.5, (order[-1],))
    close = sum(lead - space <= 2 for space in race.positions)
    if close >= 5 and lead >= 5:
        yield Story("bunched", 3, count=close, occasion=lead // 5)


def _latest_move(race: Race, before: Spaces) -> Iterator[Story]:
    move, spaces = race.moves[-1], race.positions
    mover, lead, leader = move.lane, max(spaces), _sole_leader(spaces)
    places = ranks(spaces)
    place, alone = places[mover], spaces.count(move.to) == 1
    if race.open_pair == mover and HORSES[mover].bonus >= 2 and move.to + 1 + HORSES[mover].bonus < FINISH:
        yield Story("pair-open", 3.2, (mover,), HORSES[mover].bonus, occasion=move.to // 4)
    if lead < 3:
        return
    if leader == mover and move.to - sorted(spaces)[-2] == 2 and move.origin > sorted(spaces)[-2]:
        yield Story("pulls-away", 5, (mover,), occasion=lead // 3)
    if leader is not None and lead - move.to == 1:
        yield Story("closing", 5, (mover, leader), occasion=lead // 3)
    # A horse that shared a place and now has it alone has taken it too.
    if place in (2, 3) and alone and any(move.origin <= space < move.to for space in spaces):
        yield Story("second" if place == 2 else "third", 4.8, (mover,), occasion=lead // 4)
    if place > 3 and move.origin and place < ranks(before)[mover]:
        yield Story("gaining", 3.4, (mover,), occasion=lead // 5)
    if move.origin == 0 and 3 <= lead < 6:
        yield Story("under-way", 3, (mover,))
    if lead - move.to >= 5 and move.origin:
        yield Story("plodding", 2.8, (mover,), lead - move.to)
    if move.to == RED_LINE - 1 and race.bets_open:
        yield Story("near-red-line", 5.2, (mover,))
    if leader == mover and 2 <= FINISH - move.to <= 4:
        yield Story("to-go", 4.6, (mover,), FINISH - move.to)


def _small_talk(race: Race, order: list[int]) -> Iterator[Story]:
    """What stays true for a while, for the gaps in which nothing has happened."""
    rolls, spaces, leader = len(race.moves), race.positions, _sole_leader(race.positions)
    lead = spaces[order[0]]
    moved_at = {move.lane: count for count, move in enumerate(race.moves, 1)}
    for lane in order[:4]:
        if rolls - moved_at.get(lane, rolls) >= 12:
            yield Story("stalled", 3.1, (lane,), rolls - moved_at[lane])
    if leader is not None and lead >= 5:
        if HORSES[leader].colour != "black":
            yield Story(f"{HORSES[leader].colour}-ahead", 2.2)
        if HORSES[leader].colour == "blue":
            yield Story("long-shot", 4, (leader,))
    if lead >= 6 and ranks(spaces)[_SEVEN] >= 5:
        yield Story("seven-behind", 3.3, (_SEVEN,))
    if rolls in (30, 50, 70):
        yield Story("rolls", 2.4, count=rolls, occasion=rolls)
    if lead <= 3:
        yield Story("early-days", 2, occasion=rolls // 4)
    elif race.bets_open:
        yield Story("bets-are-open", 1.6, occasion=rolls // 12)
    else:
        yield Story("bets-are-closed", 2, occasion=rolls // 8)
    yield Story("racecourse", 1, occasion=rolls // 8)


def _worst_deficit(past: list[Spaces], lane: int) -> int:
    return max(max(earlier) - earlier[lane] for earlier in past)


def _run_in(race: Race) -> Iterator[Story]:
    if race.bets_open and sum(space >= RED_LINE for space in race.positions) == 2:
        if one_roll_from(race, RED_LINE):
            yield Story("last-bets", 8)
        else:
            yield Story("two-over", 6.5)


def _props(race: Race, cards: tuple[str, ...]) -> Iterator[Story]:
    move = race.moves[-1]
    for lane, rivals in (PROPS[card] for card in cards if card in PROPS):
        best = max(race.positions[rival] for rival in rivals)
        if lane == move.lane and move.origin <= best < move.to and best >= 3:
            yield Story("prop-ahead", 7.5, (lane, *rivals))


def _exotics(spaces: list[int], cards: tuple[str, ...]) -> Iterator[Story]:
    """Read off the track and not the odds, so that these give nothing away while bets are open."""
    if spaces[1] >= 13:
        yield Story("exotic:by-a-nose", 5)
    if spaces[0] >= 12 and spaces[1] <= 8:
        yield Story("exotic:blow-out", 5)
    # The card pays however far they are strung out, which only a table that has it would call tight.
    if spaces[0] >= 10 and spaces[-1] >= 5 and (spaces[0] - spaces[-1] <= 5 or "exotic:tight-race" in cards):
        yield Story("exotic:tight-race", 4)
    if spaces[0] >= 12 and spaces[-2] <= 3:
        yield Story("exotic:late-start", 3)
    if spaces[2] >= 11:
        yield Story("exotic:photo-finish", 5)


def _by_the_odds(race: Race) -> Iterator[Story]:
    chances = win_chances(race.positions, race.open_pair)
    best = max(chances)
    favourite = chances.index(best)
    if best - sorted(chances)[-2] < 0.05 or best > 0.99:
        return
    outsider = win_chances(Race().positions)[favourite] < _OUTSIDER
    yield Story("upset-brewing" if outsider else "favourite", 6.5 if outsider else 3.5, (favourite,), round(best * 100))


def _afterwards(race: Race) -> Iterator[Story]:
    winner, margin = race.winner, FINISH - sorted(race.positions)[-2]
    lowest = min(win_chances(earlier.positions, earlier.open_pair)[winner] for earlier in history(race))
    if win_chances(Race().positions)[winner] < _OUTSIDER:
        yield Story("upset", 7.5, (winner,))
    elif lowest < _OUTSIDER:
        yield Story("recovered", 7.5, (winner,), math.ceil(lowest * 100))
    if margin == 1:
        yield Story("won-by-a-nose", 8, (winner,))
    else:
        yield Story("won-easily" if margin >= 4 else "won-well", 8, (winner,), margin)
    if len(last := lanes_ranked(race.positions, len(HORSES))) == 1:
        yield Story("came-last", 5, last)
