"""Works out owners, forms, ticks and money from the facts, race by race."""

from collections.abc import Iterable, Mapping

from companion.errors import N_, Refused
from companion.games.v65.bank import dues
from companion.games.v65.bank.facts import Books, Marks, Posting, PostingKey, Start
from companion.games.v65.bank.tote import on_the_winner
from companion.games.v65.box.box import RACES
from companion.games.v65.evening import Evening
from companion.games.v65.race.forms import Form
from companion.games.v65.race.race import Trotter


def work_out(evening: Evening) -> Books:
    """Raises Refused if the facts contradict each other."""
    purchases = [posting for posting in evening.ledger if posting.kind == "purchase"]
    owners: dict[int, str] = {}
    forms = {number: horse.form for number, horse in enumerate(evening.quick.horses if evening.quick else (), 1)}
    starts = []
    sums: dict[PostingKey, Posting] = {}

    def book(number: int, kind: str, postings: Iterable[Posting]) -> None:
        try:
            sums.update({posting.key: posting for posting in postings})
        except Refused:  # the box has lost a value, and what was paid by it stands
            sums.update({key: p for key, p in evening.books.sums.items() if (p.race, p.kind) == (number, kind)})

    for number, race in enumerate(evening.rounds, 1):
        for sale in purchases:
            if sale.race == number and (horse := sale.horse):
                if horse in owners:
                    name = evening.card(horse).name
                    raise Refused(N_("{horse} would have two owners in race {number}."), horse=name, number=number)
                owners[horse] = sale.player
                forms.setdefault(horse, evening.card(horse).lowest)
        forms = _marked(evening, forms, race.marks)
        running = race.entered if race.log else ()
        field = tuple(Trotter(evening.card(h).name, evening.form(h, 0, forms), race.pawns[h]) for h in running)
        starts.append(Start(dict(owners), dict(forms), evening.length(number), field))
        if not evening.quick:
            if unowned := [horse for horse in (*running, *race.sold) if horse not in owners]:
                name = evening.card(unowned[0]).name
                raise Refused(N_("{horse} would have no owner in race {number}."), horse=name, number=number)
            if running:
                book(number, "fee", dues.fees(evening, number, owners))
            if number <= evening.paid:
                book(number, "prize", dues.prizes(evening, number, owners))
                book(number, "stake", dues.bets(evening, number))
                book(number, "interest", dues.interest(evening, number))
        if number <= evening.paid and evening.mode != "race":
            forms |= {horse: evening.form(horse, steps, forms) for horse, steps in dues.form_changes(race).items()}
        forms = _marked(evening, forms, race.marks_after)
        if number < evening.number and race.sold:
            book(number, "sale", dues.sales(evening, number, owners, forms))
            owners = {horse: owner for horse, owner in owners.items() if horse not in race.sold}
        if number <= evening.paid and (leavers := [one.name for one in evening.roster if number in one.left]):
            owners = {horse: owner for horse, owner in owners.items() if owner not in leavers}
    ticks = {player: _ticks(evening, player) for player in evening.accounts}
    if evening.step == "game-over":
        book(RACES, "pool", dues.at_the_end(evening, ticks))
    # Undo keeps every state, so what has not changed is shared.
    old = evening.books
    shared = (old.starts[at] if old.starts[at : at + 1] == (start,) else start for at, start in enumerate(starts))
    return Books(owners, forms, ticks, tuple(shared), old.sums if sums == old.sums else sums)


def _marked(evening: Evening, forms: Mapping[int, Form], marks: Marks) -> dict[int, Form]:
    after = dict(forms)
    for horse, said in marks.items():
        for mark in said:
            after[horse] = evening.form(horse, mark, after) if isinstance(mark, int) else mark
    return after


def _ticks(evening: Evening, player: str) -> int:
    since, ticks = evening.ticks_set.get(player, (0, 0))
    return min(RACES, ticks + sum(bool(on_the_winner(race, player)) for race in evening.rounds[since : evening.paid]))
