"""Between the races and the box's odds table: what is read off the printed one is learnt, and offered again.

A race holds its own copy of what it was offered. Once it is paid, only a correction to that race changes the copy.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.games.v65.bank import tote
from companion.games.v65.bank.facts import Round
from companion.games.v65.box.amounts import MAX_AMOUNT, Price
from companion.games.v65.box.box import Box
from companion.games.v65.box.odds import MAX_ODDS, OddsEntry, Totals
from companion.games.v65.evening import Evening


def offered(evening: Evening) -> Evening:
    """A race that is about to be paid follows the box, until something is typed for it."""
    if evening.stage != "payout" or (evening.round.is_read and _typed(evening.round)):
        return evening
    return looked_up(evening, evening.number)


def looked_up(evening: Evening, number: int) -> Evening:
    """With what the box has for that race's totals."""
    race = evening.rounds[number - 1]
    found = _entries_for(evening.box, tote.totals(race))
    return evening if found == race.remembered else evening.with_round(number, remembered=found)


def after_a_change(before: Evening, after: Evening, number: int) -> Evening:
    """Of that race's stakes or order. Other totals are looked up anew."""
    was, now = (tote.totals(one.rounds[number - 1]) for one in (before, after))
    return after if was == now else looked_up(after, number)


def taught(before: Evening, after: Evening) -> Box:
    """The box, with what has been typed, mended or taken back between the two.

    A figure that goes because the totals have changed was still right for its own, and stays learnt.
    """
    box = after.box
    for was, now in zip(before.rounds, after.rounds, strict=False):
        if (was.odds, was.payouts) == (now.odds, now.payouts) or (totals := tote.totals(now)) != tote.totals(was):
            continue
        old, new = _typed(was), _typed(now)
        # What My box has said since is not taken back with the entry.
        if old != new and (new or _entries_for(box, totals) == _overlaid(was.remembered, old, totals)):
            entries = _overlaid((now if new else was).remembered, new, totals)
            odds = _in_order((*(entry for entry in box.odds if entry.totals != totals), *entries))
            box = replace(box, odds=odds) if len(odds) <= MAX_ODDS else box
    return box


def _typed(race: Round) -> tuple[OddsEntry, ...]:
    """An amount that includes a place bet says nothing of the odds table, and nor does a true tote."""
    staked, on_winner = map(Price, tote.totals(race))
    if race.true_tote or not on_winner or staked > MAX_AMOUNT:
        return ()
    entries = [OddsEntry(staked, on_winner, times)] if (times := tote.typed_odds(race)) is not None else []
    for player in race.payouts:
        won, stake = tote.typed_winnings(race, player), tote.on_the_winner(race, player)
        if won is not None and stake and len(tote.good_bets(race, player)) == 1:
            entries.append(OddsEntry(staked, on_winner, stake=Price(stake), pays=Price(won)))
    return _in_order(entries)


def _overlaid(known: tuple[OddsEntry, ...], typed: tuple[OddsEntry, ...], totals: Totals) -> tuple[OddsEntry, ...]:
    """Typed odds stand for every stake, and so replace the amounts too."""
    kept = () if any(entry.times is not None for entry in typed) else known
    return _in_order((*(entry for entry in kept if entry.totals == totals), *typed))


def _entries_for(box: Box, totals: Totals) -> tuple[OddsEntry, ...]:
    return _in_order(entry for entry in box.odds if entry.totals == totals)


def _in_order(entries: Iterable[OddsEntry]) -> tuple[OddsEntry, ...]:
    """Of two with one key, the later stands."""
    by_key = {entry.key: entry for entry in entries}
    return tuple(by_key[key] for key in sorted(by_key))
