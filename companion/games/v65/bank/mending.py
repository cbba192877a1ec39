"""Brings the ledger and the races into line with the facts, and keeps count of what that changes for the table."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.v65.bank import line_up
from companion.games.v65.bank.books import work_out
from companion.games.v65.bank.facts import Books, Difference, Start
from companion.games.v65.box.box import Box
from companion.games.v65.evening import Evening
from companion.games.v65.race import race_log
from companion.games.v65.race.forms import FORMS, Form

K = TypeVar("K")


def reconciled(evening: Evening) -> Evening:
    """After a change to the facts. Only sums that come out differently are rewritten, so one set by hand stands."""
    old, evening = evening.books, rebooked(evening)
    for number, (was, now) in enumerate(zip(old.starts, evening.books.starts, strict=False), 1):
        if was.trotters and (was.length, was.trotters) != (now.length, now.trotters):
            evening = _run_again(evening, number, now)
    return line_up.in_order(_reposted(evening, old))


def rebooked(evening: Evening) -> Evening:
    """With new books, but the ledger and the races as they were."""
    return replace(evening, books=work_out(evening))


def told(before: Evening, after: Evening, *, markers: bool = True) -> Evening:
    """`after`, with what the mend has changed added to what the table must put right."""
    so_far = before.difference
    money = _plus(so_far.money, {player: after.cash(player) - before.cash(player) for player in after.players})
    if not markers:
        return replace(after, difference=replace(so_far, money=money))
    horses = set(before.forms if after.quick else before.owners) & set(after.forms)
    forms = {horse: FORMS.index(after.form(horse)) - FORMS.index(before.form(horse)) for horse in sorted(horses)}
    ticks = {player: after.ticks[player] - before.ticks[player] for player in after.players}
    return replace(after, difference=Difference(money, _plus(so_far.forms, forms), _plus(so_far.ticks, ticks)))


def put_off(before: Evening, after: Evening) -> Evening:
    """A race has been paid without its odds. Its backers were shown no sum, so all of theirs is still to pay."""
    money = {player: after.cash(player) - before.cash(player) for player in before.awaiting(before.number)}
    return replace(after, difference=replace(after.difference, money=_plus(after.difference.money, money)))


def with_corrected_box(evening: Evening, box: Box) -> Evening:
    """All that was worked out from the old values is mended."""
    return told(evening, reconciled(_with_loans_resized(_with_box(evening, box), evening.box)))


def with_learnt_box(evening: Evening, box: Box) -> Evening:
    """The box holds from now on. What has been paid stands, and so do the form markers."""
    after = replace(_with_box(evening, box), learnt=box)
    for horse, form in rebooked(after).forms.items():
        if form != evening.forms[horse]:
            after = marked(after, horse, evening.forms[horse])
    return rebooked(after)


def _with_box(evening: Evening, box: Box) -> Evening:
    if gone := missing_cards(evening, box):
        raise Refused(N_("Horse {number} has been bought in this game, so its card must stay."), number=gone[0])
    return replace(evening, box=box)


def missing_cards(evening: Evening, box: Box) -> list[int]:
    return [] if evening.quick else sorted(set(evening.forms) - {card.number for card in box.horses})


def marked(evening: Evening, horse: int, form: Form) -> Evening:
    """With the fact that the horse's marker now stands on that form."""
    when = "marks" if evening.paid < evening.number else "marks_after"
    return evening.with_round(evening.number, **{when: {**getattr(evening.round, when), horse: (form,)}})


def _reposted(evening: Evening, old: Books) -> Evening:
    sums = evening.books.sums
    if sums is old.sums:
        return evening
    changed = {key: posting for key, posting in sums.items() if posting != old.sums.get(key)}
    kept = [posting for posting in evening.ledger if posting.key in sums or posting.key not in old.sums]
    ledger = [replace(changed.pop(p.key), entry=p.entry) if p.key in changed else p for p in kept]
    return evening.with_ledger(ledger).post(*changed.values())


def _run_again(evening: Evening, number: int, start: Start) -> Evening:
    """A confirmed order is a fact. Where the dice would now tell another story, only the horses' cards change."""
    log = evening.rounds[number - 1].log
    assert log
    again = race_log.run_again(log, replace(log.start, length=start.length or log.race.length, trotters=start.trotters))
    if log.race.finished and (not again.race.finished or again.race.order != log.race.order):
        named = zip(log.start.trotters, start.trotters, strict=True)
        field = tuple(replace(was, name=now.name) for was, now in named)
        again = race_log.run_again(log, replace(log.start, trotters=field))
    return evening.with_round(number, log=again)


def _with_loans_resized(evening: Evening, old: Box) -> Evening:
    """Loans that were for the amount on the certificate follow its correction."""
    if not old.loan or not evening.box.loan or (size := evening.box.loan.amount) == old.loan.amount:
        return evening
    for loan in evening.certificates:
        if loan.amount == old.loan.amount:
            evening = resized(evening, loan.entry, size)
    return evening


def resized(evening: Evening, entry: int, size: int) -> Evening:
    """With another amount for the loan of that entry, and for its repayment."""
    loan = next(loan for loan in evening.certificates if loan.entry == entry)
    loans = tuple(replace(other, amount=size) if other is loan else other for other in evening.certificates)
    return replace(evening, certificates=loans).with_entry(entry, amount=size).with_entry(loan.repayment, amount=-size)


def _plus(one: Mapping[K, int], other: Mapping[K, int]) -> dict[K, int]:
    total = Counter(one)
    total.update(other)
    return {key: count for key, count in total.items() if count}
