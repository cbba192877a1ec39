"""No sum and no champion is final while a race waits for its odds."""

import pytest

from companion.caller.wording import wording_for
from companion.errors import Overrulable, Overtaken
from companion.validation import plain
from tests.support.table import Phone
from tests.support.v65 import player, reach, start


def owed(table):
    return {row["player"]: row["amount"] for row in (table.state["difference"] or {"money": []})["money"]}


def odds(table):
    """Of the first race, paid or not."""
    return table.snapshot.game.views.report(table.snapshot.state, "races", show_odds=False).races[0].tote.odds


def bets_read(table):
    """Horse 3 has won race 1 ahead of horse 1. Cy backed the one and Di the other, and the odds are 3.5."""
    start(table)
    reach(table, "payout")
    table.command("stake", player="Cy", number=3, amount=700)
    table.command("stake", player="Di", number=1, amount=1000)
    table.command("odds", times=3.5)


def shown(table):
    snapshot = table.snapshot
    screen = snapshot.game.screens.screen(snapshot.state, wording_for(snapshot.preferences))
    return screen.heading, [text for text, _ in screen.rows]


def test_after_a_changed_winner_the_banker_is_told_the_whole_sum_once(table):
    bets_read(table)
    table.next()
    cash = player(table, "Di")["cash"]
    table.command("home", horse="Horse 1", place=1, race=1)
    table.command("buyer", number=1, player="Di", race=1)
    assert (owed(table)["Di"], player(table, "Di")["awaits_odds"], player(table, "Cy")["awaits_odds"]) == (
        None,
        True,
        False,
    )
    table.command("squared")
    assert owed(table) == {"Di": None}
    table.command("odds", times=5, race=1)
    # The winnings, and horse 1's prize less its fee and its price.
    assert owed(table) == {"Di": 5000 + 3001 - 100 - 1100} == {"Di": player(table, "Di")["cash"] - cash}


def test_a_race_that_is_paid_without_its_odds_leaves_the_backers_whole_sum_to_pay(table):
    bets_read(table)
    table.command("odds", times=None)
    cash = player(table, "Cy")["cash"]
    table.command("next", overrule=True)
    assert owed(table) == {"Cy": None}
    table.command("odds", times=2, race=1)
    assert owed(table) == {"Cy": 1400 - 700} == {"Cy": player(table, "Cy")["cash"] - cash}


def test_nobody_is_champion_in_the_lights_on_the_display_or_in_history_until_the_odds_are_in(table):
    bets_read(table)
    reach(table, "game-over")
    table.command("home", horse="Horse 1", place=1, race=1)
    assert (table.snapshot.track.champions, table.latest) == ((), ["mended", "odds-wanted"])
    assert shown(table) == ("Not final yet", ["Ada", "Bo", "Cy", "Di"])
    assert plain(table.history.page(None))["games"][0]["provisional"]
    table.command("odds", times=50, race=1)
    assert (len(table.snapshot.track.champions), table.latest) == (1, ["mended", "game-over"])
    assert (shown(table)[0], shown(table)[1][0]) == ("Final standings", "1. Di")
    assert "provisional" not in plain(table.history.page(None))["games"][0]


@pytest.mark.parametrize("paid", [False, True])
@pytest.mark.parametrize(("kind", "name", "horse"), [("chip", "Di", 1), ("stake", "Cy", 3), ("stake", "Ada", 3)])
def test_the_odds_go_with_the_totals_that_they_were_looked_up_for(table, paid, kind, name, horse):
    bets_read(table)
    if paid:
        table.next()
    change = {"player": name, "number": horse, "amount": 200, "race": 1}
    with pytest.raises(Overrulable, match=r"odds of 3\.5 were looked up for other totals"):
        table.command(kind, **change)
    table.command(kind, **change, overrule=True)
    table.restart()
    bank = table.state["bank"]
    assert (bank["unread"], odds(table)) == ([1] if paid else [], None)
    assert (owed(table) if paid else bank["tote"]["winnings"])["Cy"] is None
    table.undo()
    assert (table.state["bank"]["unread"], odds(table)) == ([], 3.5)


def test_typed_winnings_go_with_another_players_stake(table):
    bets_read(table)
    table.command("odds", times=None)
    table.command("payout", player="Cy", amount=2100)
    with pytest.raises(Overrulable, match="winnings of Cy were looked up for other totals"):
        table.command("chip", player="Di", number=1, amount=500)
    table.command("chip", player="Di", number=1, amount=500, overrule=True)
    assert table.state["bank"]["tote"]["typed"] == {}


def test_a_stake_that_keeps_the_odds_is_stored_as_releases_did_and_no_other_gets_a_new_field(table):
    bets_read(table)
    table.command("chip", player="Di", number=1, amount=500, keep_odds=True)
    table.restart()
    assert odds(table) == 3.5
    table.command("chip", player="Di", number=1, amount=200, overrule=True)
    kept, dropped = (entry.command for entry in table.entries(table.state["number"])[-2:])
    assert kept == {"type": "chip", "player": "Di", "number": 1, "amount": 500}
    assert dropped == kept | {"amount": "200", "overrule": True}


@pytest.mark.parametrize(("kind", "fields"), [("odds", {"times": 3}), ("payout", {"player": "Cy", "amount": 2100})])
def test_what_was_looked_up_is_refused_if_another_chip_came_in_meanwhile(table, kind, fields):
    start(table)
    reach(table, "payout")
    table.command("stake", player="Cy", number=3, amount=700)
    looked_up = Phone(table, "Ada").tap(kind, **fields)
    table.command("chip", player="Di", number=1, amount=1000)
    with pytest.raises(Overtaken):
        looked_up()
    assert table.state["bank"]["tote"]["winnings"]["Cy"] is None
