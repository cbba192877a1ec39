"""Brings the ledger and the races into line with the facts, and keeps count of what that changes for the table."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.v65 import line_up, race_log
from companion.games.v65.books import work_out
from companion.games.v65.box import Box
from companion.games.v65.facts import Books, Difference, Start
from companion.games.v65.forms import FORMS, Form
from companion.games.v65.meeting import Meeting
from companion.games.v65.race import Race

K = TypeVar("K")


def afresh(meeting: Meeting) -> Meeting:
    """After a change to the facts. Only sums that come out differently are rewritten, so one set by hand stands."""
    old, meeting = meeting.books, rebooked(meeting)
    for number, (was, now) in enumerate(zip(old.starts, meeting.books.starts, strict=False), 1):
        if was.trotters and (was.length, was.trotters) != (now.length, now.trotters):
            meeting = _run_again(meeting, number, now)
    return line_up.in_order(_reposted(meeting, old))


def rebooked(meeting: Meeting) -> Meeting:
    """With new books, but the ledger and the races as they were. Commands stored without `afresh` did no more."""
    return replace(meeting, books=work_out(meeting))


def told(before: Meeting, after: Meeting, *, markers: bool = True) -> Meeting:
    """`after`, with what the mend has changed added to what the table must put right."""
    so_far = before.difference
    money = _plus(so_far.money, {player: after.cash(player) - before.cash(player) for player in after.players})
    if not markers:
        return replace(after, difference=replace(so_far, money=money))
    horses = set(before.forms if after.quick else before.owners) & set(after.forms)
    forms = {horse: FORMS.index(after.form(horse)) - FORMS.index(before.form(horse)) for horse in sorted(horses)}
    ticks = {player: after.ticks[player] - before.ticks[player] for player in after.players}
    return replace(after, difference=Difference(money, _plus(so_far.forms, forms), _plus(so_far.ticks, ticks)))


def with_box(meeting: Meeting, box: Box, *, anew: bool) -> Meeting:
    if gone := missing_cards(meeting, box):
        raise Refused(N_("Horse {number} has been bought in this game, so its card must stay."), number=gone[0])
    after = replace(meeting, box=box, learnt=meeting.learnt if anew else box)
    if anew:
        return told(meeting, afresh(_with_loans_resized(after, meeting.box)))
    for horse, form in rebooked(after).forms.items():
        if form != meeting.forms[horse]:
            after = marked(after, horse, meeting.forms[horse])
    return rebooked(after)


def missing_cards(meeting: Meeting, box: Box) -> list[int]:
    return [] if meeting.quick else sorted(set(meeting.forms) - {card.number for card in box.horses})


def marked(meeting: Meeting, horse: int, form: Form) -> Meeting:
    """With the fact that the horse's marker now stands on that form."""
    when = "marks" if meeting.paid < meeting.number else "marks_after"
    return meeting.with_round(meeting.number, **{when: {**getattr(meeting.round, when), horse: (form,)}})


def _reposted(meeting: Meeting, old: Books) -> Meeting:
    sums = meeting.books.sums
    if sums is old.sums:
        return meeting
    changed = {key: posting for key, posting in sums.items() if posting != old.sums.get(key)}
    kept = [posting for posting in meeting.ledger if posting.key in sums or posting.key not in old.sums]
    ledger = [replace(changed.pop(p.key), entry=p.entry) if p.key in changed else p for p in kept]
    return meeting.with_ledger(ledger).post(*changed.values())


def _run_again(meeting: Meeting, number: int, start: Start) -> Meeting:
    """A confirmed order is a fact. Where the dice would now tell another story, only the horses' cards change."""
    log = meeting.rounds[number - 1].log
    assert log
    again = race_log.run_again(log, Race(start.length or log.race.length, start.trotters, log.race.equal_throws))
    if log.race.finished and (not again.race.finished or again.race.order != log.race.order):
        named = zip(log.races[0].trotters, start.trotters, strict=True)
        field = tuple(replace(was, name=now.name) for was, now in named)
        again = race_log.run_again(log, replace(log.races[0], trotters=field))
    return meeting.with_round(number, log=again)


def _with_loans_resized(meeting: Meeting, old: Box) -> Meeting:
    """Loans that were for the amount on the certificate follow its correction."""
    if not old.loan or not meeting.box.loan or (size := meeting.box.loan.amount) == old.loan.amount:
        return meeting
    for loan in meeting.certificates:
        if loan.amount == old.loan.amount:
            meeting = resized(meeting, loan.entry, size)
    return meeting


def resized(meeting: Meeting, entry: int, size: int) -> Meeting:
    """With another amount for the loan of that entry, and for its repayment."""
    loan = next(loan for loan in meeting.certificates if loan.entry == entry)
    loans = tuple(replace(other, amount=size) if other is loan else other for other in meeting.certificates)
    return replace(meeting, certificates=loans).with_entry(entry, amount=size).with_entry(loan.repayment, amount=-size)


def _plus(one: Mapping[K, int], other: Mapping[K, int]) -> dict[K, int]:
    total = Counter(one)
    total.update(other)
    return {key: count for key, count in total.items() if count}
