"""Works out owners, forms, ticks and money from the facts, race by race."""

from collections.abc import Iterable, Mapping

from companion.errors import N_, Refused
from companion.games.v65 import dues
from companion.games.v65.box import RACES
from companion.games.v65.facts import Books, Marks, Posting, PostingKey, Start
from companion.games.v65.forms import Form
from companion.games.v65.meeting import Meeting
from companion.games.v65.race import Trotter
from companion.games.v65.tote import on_the_winner


def work_out(meeting: Meeting) -> Books:
    """Raises Refused if the facts contradict each other."""
    purchases = [posting for posting in meeting.ledger if posting.kind == "purchase"]
    owners: dict[int, str] = {}
    forms = {number: horse.form for number, horse in enumerate(meeting.quick.horses if meeting.quick else (), 1)}
    starts = []
    sums: dict[PostingKey, Posting] = {}

    def book(number: int, kind: str, postings: Iterable[Posting]) -> None:
        try:
            sums.update({posting.key: posting for posting in postings})
        except Refused:  # the box has lost a value, and what was paid by it stands
            sums.update({key: p for key, p in meeting.books.sums.items() if (p.race, p.kind) == (number, kind)})

    for number, race in enumerate(meeting.rounds, 1):
        for sale in purchases:
            if sale.race == number and (horse := sale.horse):
                if horse in owners:
                    raise _contradiction(meeting, horse, number, N_("{horse} would have two owners in race {number}."))
                owners[horse] = sale.player
                forms.setdefault(horse, meeting.card(horse).lowest)
        forms = _marked(meeting, forms, race.marks)
        running = race.entered if race.log else ()
        field = tuple(Trotter(meeting.card(h).name, meeting.form(h, 0, forms), race.pawns[h]) for h in running)
        starts.append(Start(dict(owners), dict(forms), meeting.length(number), field))
        if not meeting.quick:
            if unowned := [horse for horse in (*running, *race.sold) if horse not in owners]:
                raise _contradiction(meeting, unowned[0], number, N_("{horse} would have no owner in race {number}."))
            if running:
                book(number, "fee", dues.fees(meeting, number, owners))
            if number <= meeting.paid:
                book(number, "prize", dues.prizes(meeting, number, owners))
                book(number, "stake", dues.bets(meeting, number))
                book(number, "interest", dues.interest(meeting, number))
        if number <= meeting.paid and meeting.mode != "race":
            forms |= {horse: meeting.form(horse, steps, forms) for horse, steps in dues.form_changes(race).items()}
        forms = _marked(meeting, forms, race.marks_after)
        if number < meeting.number and race.sold:
            book(number, "sale", dues.sales(meeting, number, owners, forms))
            owners = {horse: owner for horse, owner in owners.items() if horse not in race.sold}
    ticks = {player: _ticks(meeting, player) for player in meeting.players}
    if meeting.step == "game-over":
        book(RACES, "pool", dues.at_the_end(meeting, ticks))
    # Undo keeps every state, so what has not changed is shared.
    old = meeting.books
    shared = (old.starts[at] if old.starts[at : at + 1] == (start,) else start for at, start in enumerate(starts))
    return Books(owners, forms, ticks, tuple(shared), old.sums if sums == old.sums else sums)


def _marked(meeting: Meeting, forms: Mapping[int, Form], marks: Marks) -> dict[int, Form]:
    after = dict(forms)
    for horse, said in marks.items():
        for mark in said:
            after[horse] = meeting.form(horse, mark, after) if isinstance(mark, int) else mark
    return after


def _ticks(meeting: Meeting, player: str) -> int:
    since, ticks = meeting.ticks_set.get(player, (0, 0))
    return min(RACES, ticks + sum(bool(on_the_winner(race, player)) for race in meeting.rounds[since : meeting.paid]))


def _contradiction(meeting: Meeting, horse: int, number: int, sentence: str) -> Refused:
    return Refused(sentence, horse=meeting.card(horse).name, number=number)
