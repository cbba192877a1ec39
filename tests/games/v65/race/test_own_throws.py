"""Players enter their own horses' throws, while the host can enter for anyone."""

import pytest

from companion.errors import NotAllowed, Overtaken, Refused
from tests.support.table import Phone
from tests.support.v65 import reach, start


class OwnPhone(Phone):
    def send(self, command):
        self.table.clock.wait(0.1)
        return self.table.submit(self.envelope | command, seat=self.sender)

    @property
    def horse(self):
        return next(horse["name"] for horse in self.state["field"] if horse["owner"] == self.sender)

    def throwing(self, trot):
        return self.tap("roll", trot=trot, horse=self.horse, as_roll=len(self.race["log"]) + 1)

    def throw(self, trot):
        return self.look().throwing(trot)()


@pytest.fixture
def phones(table):
    """In the order in which they throw."""
    start(table)
    reach(table, "race")
    return [OwnPhone(table, horse["owner"]) for horse in table.state["field"]]


def thrown(table):
    return [entry["trot"] for entry in table.race["log"]]


def test_the_same_number_from_one_phone_after_another_counts_for_each(table, phones):
    for phone in phones:
        phone.throw(3)
    assert (thrown(table), table.state["merged"]) == ([3, 3, 3, 3], None)
    assert table.entries(table.state["number"])[-1].command == {"type": "roll", "trot": 3}
    table.restart()
    assert thrown(table) == [3, 3, 3, 3]


def test_a_doubled_or_late_tap_is_never_another_turns_throw(table, phones):
    first, again, other, a_round_late = (phones[0].throwing(trot) for trot in (2, 2, 4, 3))
    first()
    assert again().echoed
    with pytest.raises(Overtaken, match="entered already"):
        other()
    skipped = phones[1].look().throwing(2)
    table.command("skip")
    with pytest.raises(Refused, match="not the turn of"):
        skipped()
    phones[2].throw(2)
    phones[3].throw(2)
    with pytest.raises(Overtaken):
        a_round_late()
    assert (thrown(table), table.race["turn"]) == ([2, 2, 2], phones[0].horse)


@pytest.mark.parametrize("delay", [0, 20])
def test_a_throw_that_the_host_and_its_owner_both_enter_counts_once(table, phones, delay):
    host = Phone(table, "host")
    own = phones[0].throwing(3)
    host.command("roll", trot=3)
    table.clock.wait(delay)
    assert own().echoed
    table.clock.wait(10)
    host.look()
    phones[1].throw(4)
    table.clock.wait(delay)
    with pytest.raises(Overtaken, match="another number"):
        host.command("roll", trot=5)
    assert host.command("roll", trot=4).echoed
    phones[2].throw(2)
    table.clock.wait(2)
    assert host.look().command("roll", trot=2).echoed, "the screen had moved on under the finger"
    assert thrown(table) == [3, 4, 2]


def test_a_player_answers_the_camera_about_their_own_throw(table, phones):
    own = phones[0].throwing(4)
    table.throw(4, 2, doubt="cocked")
    own()
    assert (thrown(table), table.state["questions"]) == ([4], [])


def test_a_card_and_a_slip_can_wait_for_a_round_and_hold_nobody_up(table, phones):
    ada, bo, *others = phones
    ada.throw(5)
    bo.throw(2)
    ada.look().command("correct", roll=1, trot=2)
    ada.look().command("card", roll=1, by=1, effect="miss")
    ada.look().command("adjust", horse=ada.horse, by=-1, roll=1)
    assert table.race["positions"][ada.horse] == table.race["log"][0]["fields"]
    for phone in (*others, bo):
        phone.throw(2)
    with pytest.raises(NotAllowed):
        ada.look().command("card", roll=1)  # Bo's last throw would become hers


def test_a_phone_enters_nothing_for_another_horse(table, phones):
    ada, bo, *_ = phones
    ada.throw(3)
    for kind, fields in [
        ("roll", {"trot": 3}),
        ("roll", {"trot": 3, "horse": bo.horse}),
        ("card", {"by": 3}),
        ("adjust", {"horse": bo.horse, "by": -1}),
        ("home", {"horse": bo.horse}),
        ("home", {"horse": ada.horse, "place": 1}),
        ("skip", {}),
        ("strike", {"roll": 1}),
        ("on-board", {"on": True}),
    ]:
        with pytest.raises(NotAllowed):
            ada.look().command(kind, **fields)
    for kind, fields in [("card", {"by": -3}), ("correct", {"trot": 2})]:
        with pytest.raises(NotAllowed):
            bo.look().command(kind, roll=1, **fields)


def test_horses_come_home_in_the_order_in_which_they_reached_the_line(table, phones):
    ada, bo, *_ = phones
    for phone in (ada, bo):
        phone.look().command("adjust", horse=phone.horse, by=20)
    with pytest.raises(NotAllowed):
        bo.look().command("home", horse=bo.horse)
    for phone in (ada, bo):
        phone.look().command("home", horse=phone.horse)
    with pytest.raises(NotAllowed):
        ada.look().command("not-home", horse=ada.horse)
    bo.look().command("not-home", horse=bo.horse)
    assert (table.race["order"], table.race["positions"][bo.horse]) == ([ada.horse], table.race["length"] - 1)
