"""From what the reader saw to a booking. The readings here are written out, and no picture is involved."""

import pytest

from companion.errors import Refused
from companion.games.board_photo import Answers, Said, SeenBoard, SeenToken
from companion.games.ready_set_bet.bank.photo.proposal import propose

COLOURS = {"Ada": "pink", "Bo": "blue", "Cy": "lime"}
SEVEN = {"id": "t", "kind": "token", "value": 7}


def seen(colours, values, bet, square=0, *doubts, beside=None):
    """The id is the bet. Alternatives follow the likeliest."""
    spots = ((bet, square), *([beside] if beside else []))
    return SeenToken(bet, spots, tuple(colours.split()), tuple(map(int, str(values))), doubts)


class Photo:
    def __init__(self, table, *tokens, seat=None, unseen=(), race=1):
        self.table, self.seat, self.board, self.race = table, seat, SeenBoard(tokens, unseen), race
        self.said = {"tokens": {}, "cards": {}, "taken": ()}

    @property
    def proposal(self):
        return propose(self.table.snapshot.state, self.race, self.seat, self.board, Answers(**self.said))

    @property
    def asked(self):
        return {ring.id: ring.doubt for ring in self.proposal.view.rings if ring.fate == "asked"}

    def choices(self, id):
        [ring] = [ring for ring in self.proposal.view.rings if ring.id == id]
        return [f"{one.token.player} {one.token.value}" + "★" * one.marked for one in ring.choices]

    def answer(self, id, player=None, value=0, bet=None, square=0):
        self.said["tokens"][id] = player and Said(bet or id.rstrip("+"), square, player, value)

    def take_every_difference(self):
        self.said["taken"] = tuple(one.id for one in self.proposal.view.differences)

    def book(self):
        self.table.give(self.proposal.command, "photo")
        return sorted(f"{t['player']} {t['value']} {t['bet']}" for t in self.table.state["sheet"]["tokens"])


@pytest.fixture(autouse=True)
def finished(table):
    for name, colour in COLOURS.items():
        table.command("join", name=name, colour=colour)
    table.roll(*[4] * 6)


def waiting(table):
    return table.state["sheet"]["waiting"]


def test_with_no_doubts_it_settles_the_race_also_for_those_who_kept_tokens(table):
    photo = Photo(table, seen("pink", 5, "win:4", 2), seen("blue", 2, "place:4"), seat="Cy")
    assert photo.proposal.confirmed == {"win:4": ("pink", 5), "place:4": ("blue", 2)}
    assert photo.book() == ["Ada 5 win:4", "Bo 2 place:4"]
    assert (table.money, waiting(table), photo.proposal.command) == ({"Ada": 35, "Bo": 8, "Cy": 0}, [], None)


def test_a_board_that_has_been_cleared_settles_nothing(table):
    assert Photo(table).proposal.command is None


def test_nothing_is_booked_while_a_token_is_in_doubt_and_the_rules_order_the_answers(table):
    photo = Photo(table, seen("pink", 5, "win:4"), seen("pink", 52, "win:7", 0, "value"))
    assert (photo.asked, photo.proposal.command) == ({"win:7": "value"}, None)
    assert photo.choices("win:7") == ["Ada 2", "Ada 5★"]
    photo.answer("win:7", "Ada", 2)
    assert photo.book() == ["Ada 2 win:7", "Ada 5 win:4"]


def test_one_token_too_many_is_never_passed_over_and_one_answer_may_settle_the_other(table):
    photo = Photo(table, seen("pink", 5, "win:4"), seen("pink blue", 5, "win:7"))
    assert photo.asked == {"win:4": "too-many", "win:7": "too-many"}
    photo.answer("win:4", "Ada", 5)
    assert (photo.asked, photo.choices("win:7")) == ({"win:7": "too-many"}, ["Bo 5", "Ada 5★"])
    photo.answer("win:4", "Cy", 5)
    assert photo.book() == ["Ada 5 win:7", "Cy 5 win:4"]


def test_seven_bettors_have_one_three_each(table):
    for name in ("Di", "Ed", "Flo", "Gil"):
        table.command("join", name=name, overrule=True)
    assert list(Photo(table, seen("pink", 3, "win:4"), seen("pink", 3, "win:7")).asked.values()) == ["too-many"] * 2


def test_a_player_who_joined_in_the_wrong_colour_is_asked_once_and_teaches_nothing(table):
    grey = (seen("grey", value, f"win:{value + 2}", 0, "unseated") for value in (2, 3, 4))
    photo = Photo(table, seen("pink", 2, "show:4"), *grey)
    assert list(photo.asked.values()) == ["unseated"] * 3
    photo.answer("win:4", "Cy", 2)
    assert list(photo.proposal.confirmed) == ["show:4"]
    assert photo.book() == ["Ada 2 show:4", "Cy 2 win:4", "Cy 3 win:5", "Cy 4 win:6"]


def test_a_black_token_is_offered_first_to_the_holder_of_its_card(table):
    table.command("vip-cards", cards=[SEVEN])
    table.command("hold", player="Bo", card="t")
    photo = Photo(table, seen("black", 7, "win:4", 0, "extra"), seat="Ada")
    assert photo.choices("win:4") == ["Bo 7", "Ada 7★", "Cy 7★"]
    photo.answer("win:4", "Bo", 7)
    photo.book()
    assert [(token["card"], token["overruled"]) for token in table.state["sheet"]["tokens"]] == [("t", False)]


def test_what_breaks_a_rule_waits_for_the_host_and_so_does_its_player(table):
    photo = Photo(table, seen("pink", 2, "show:4"), seen("white", 3, "win:4", 0, "extra"), seat="Cy")
    photo.answer("win:4", "Cy", 3)
    assert (photo.book(), waiting(table), photo.proposal.for_the_host) == (["Ada 2 show:4"], ["Cy"], True)
    photo.seat = None
    assert (photo.book(), waiting(table)) == (["Ada 2 show:4", "Cy 3 win:4"], [])
    assert table.state["sheet"]["tokens"][-1]["extra"]


def test_a_stack_is_asked_about_from_the_top_and_needs_leave_to_share(table):
    table.command("vip-cards", cards=[{"id": "s", "kind": "share"}])
    table.command("hold", player="Cy", card="s")
    photo = Photo(table, seen("pink", 5, "win:4", 0, "stack"))
    photo.answer("win:4", "Ada", 5)
    assert (photo.asked, photo.choices("win:4+")) == ({"win:4+": "under"}, ["Cy 2", "Cy 3", "Cy 4", "Cy 5"])
    photo.answer("win:4+", "Cy", 4)
    assert photo.book() == ["Ada 5 win:4", "Cy 4 win:4"]


def test_a_token_across_two_squares_is_asked_about_unless_it_is_entered(table):
    photo = Photo(table, seen("pink", 5, "win:4", 0, "square", beside=("place:4", 1)))
    assert [one.token.bet for one in photo.proposal.view.rings[0].choices] == ["win:4", "place:4"]
    table.place("Ada", 5, "place:4", 1)
    assert (photo.asked, photo.proposal.view.differences, photo.book()) == ({}, [], ["Ada 5 place:4"])


def test_an_entered_token_does_not_explain_away_what_the_photo_shows_plainly(table):
    table.place("Ada", 2, "win:7")
    photo = Photo(table, *(seen("pink", 5234, bet, 0, "too-many") for bet in ("win:4", "win:7")))
    assert list(photo.asked) == ["win:4", "win:7"]


def test_what_may_be_no_token_is_asked_about_wherever_one_could_lie(table):
    photo = Photo(table, *(seen("pink", 5, f"exotic-slot:{slot}", 0, "presence") for slot in (1, 2)))
    assert photo.asked == {"exotic-slot:1": "presence"}


def test_a_closed_square_is_asked_about(table):
    table.command("remove-player", player="Cy")
    assert Photo(table, seen("pink", 5, "win:4")).asked == {"win:4": "rules"}


def test_a_missed_token_is_added_and_a_false_one_dropped(table):
    photo = Photo(table, seen("pink", 5, "win:4"))
    photo.answer("win:4")
    photo.answer("added", "Bo", 3, "show:9", 1)
    photo.answer("nowhere", "Bo", 2, "show:1")
    photo.answer("nobody's", "Zed", 2, "show:4")
    assert photo.book() == ["Bo 3 show:9"]


def test_entered_tokens_are_kept_and_only_their_owner_or_the_host_lets_the_photo_count(table):
    table.place("Ada", 2, "win:4")
    table.place("Ada", 3, "win:5")
    table.place("Bo", 4, "win:6")
    table.place("Cy", 5, "win:7")
    swapped = (seen("pink", 3, "win:4"), seen("pink", 2, "win:5"))
    photo = Photo(
        table, *swapped, seen("blue", 4, "win:8"), seen("lime", 5, "win:7"), seen("lime", 2, "win:9"), seat="Bo"
    )
    assert sorted((len(one.entered), one.allowed) for one in photo.proposal.view.differences) == [(1, True), (2, False)]
    assert photo.book() == ["Ada 2 win:4", "Ada 3 win:5", "Bo 4 win:6", "Cy 2 win:9", "Cy 5 win:7"]
    photo.take_every_difference()
    assert photo.book() == ["Ada 2 win:4", "Ada 3 win:5", "Bo 4 win:8", "Cy 2 win:9", "Cy 5 win:7"]
    assert photo.proposal.for_the_host
    photo.seat = None
    assert photo.book()[:2] == ["Ada 2 win:5", "Ada 3 win:4"]


def test_a_player_cannot_add_to_another_who_has_said_that_all_is_entered(table):
    table.command("done", player="Ada")
    photo = Photo(table, seen("pink", 5, "win:7"), seen("blue", 5, "win:4"), seat="Bo")
    assert (photo.book(), photo.proposal.for_the_host) == (["Bo 5 win:4"], True)


def test_a_hidden_corner_keeps_players_waiting_until_a_second_photo_fills_it(table):
    first = Photo(table, seen("pink", 5, "win:4"), unseen=(("show:9", 0), ("exotic-slot:3", 0)), seat="Bo")
    assert (first.proposal.view.unseen, first.proposal.command) == ([("show:9", 0)], None)
    first.said["unseen"] = "later"
    assert (first.book(), waiting(table)) == (["Ada 5 win:4"], list(COLOURS))
    second = Photo(table, seen("lime", 2, "show:9"), unseen=(("win:4", 0),), seat="Bo")
    second.said["unseen"] = "empty"
    assert second.proposal.view.differences == []
    assert (second.book(), waiting(table)) == (["Ada 5 win:4", "Cy 2 show:9"], [])


def test_a_player_who_has_a_horse_to_name_is_still_waited_for(table):
    table.command("vip-cards", cards=[{"id": "b", "kind": "side-bet", "best": 1, "worst": 1, "gain": 6}])
    table.command("hold", player="Bo", card="b")
    Photo(table, seen("blue", 2, "win:4")).book()
    assert waiting(table) == ["Bo"]


def test_a_token_on_a_slot_goes_to_the_card_that_the_companion_dealt(table):
    table.command("dealer", seed=5)
    *props, exotic = table.state["sheet"]["cards"]
    photo = Photo(table, seen("pink", 2, "prop-slot:4"), seen("blue", 3, "exotic-slot:1", 2))
    assert photo.book() == [f"Ada 2 {props[3]}", f"Bo 3 {exotic}"]
    stray = Photo(table, seen("lime", 2, "exotic-slot:3")).proposal
    assert ([slot.asked for slot in stray.view.slots], stray.command) == ([True], None)


def test_our_own_cards_are_named_once_and_only_where_a_token_lies(table):
    table.place("Cy", 4, "prop:4>5")
    tokens = (seen("pink", 2, "prop-slot:4"), seen("blue", 3, "exotic-slot:1"), seen("lime", 4, "prop-slot:1"))
    photo = Photo(table, *tokens)
    asked = {slot.slot: len(slot.choices) for slot in photo.proposal.view.slots if slot.asked}
    assert (asked, photo.proposal.command) == ({"exotic-slot:1": 5, "prop-slot:4": 27}, None)
    photo.said["cards"] = {"prop-slot:4": "prop:4>6", "exotic-slot:1": "exotic:blow-out"}
    assert photo.book() == ["Ada 2 prop:4>6", "Bo 3 exotic:blow-out", "Cy 4 prop:4>5"]
    table.next()
    table.roll(*[4] * 6)
    slots = Photo(table, *tokens[:2], race=2).proposal.view.slots
    assert [(slot.card, slot.asked) for slot in slots] == [("exotic:blow-out", False), (None, True)]


def test_a_photo_of_an_earlier_race_is_pointed_out_even_with_a_token_misread(table):
    old = [seen("pink", value, f"win:{value + 2}") for value in (2, 3, 4, 5)]
    new = [seen("blue", value, f"show:{value + 2}") for value in (2, 3, 4, 5)]
    Photo(table, *old).book()
    table.next()
    table.roll(*[4] * 6)
    boards = (old, [*old[:3], new[0]], [*old[:3], *new], old[:2])
    assert [Photo(table, *tokens, race=2).proposal.view.same_as for tokens in boards] == [1, 1, None, None]
    Photo(table, *old, race=2).book()
    assert Photo(table, *old, race=2).proposal.view.same_as is None, "the table has said that it is right"


def test_it_needs_a_finished_race_and_the_bank(table):
    table.next()
    with pytest.raises(Refused, match="Race 2 is not finished"):
        _ = Photo(table, race=2).proposal
    table.command("paper-money", on=True, overrule=True)
    with pytest.raises(Refused, match="paper money"):
        _ = Photo(table).proposal
