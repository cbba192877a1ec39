"""Whole evenings of Ready Set Bet by taps alone, from an empty data folder to the podium, with the work counted.

The sums are worked out by hand from the printed board. Every VIP card but the two known ones is made up.
"""

import io
import json
from itertools import cycle
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect

from tests.support.board_photos import answer_by, drawn, photograph
from tests.support.browser import hear, painted, turn_sound_on
from tests.support.counting import counted, work_done
from tests.support.display import scanned
from tests.support.first_screen import skip_the_walk, start_game
from tests.support.fit import SMALL_PHONES, misfits
from tests.support.joining import expect_seat, join_on
from tests.support.loaded_dice import LoadedDice
from tests.support.rsb_page import (
    dealt_cards,
    enter_by_hand,
    expect_board_of,
    expect_result,
    sheet,
    square,
    tap_squares,
    watch_the_finish,
)
from tests.support.table import Script
from tests.support.vip_page import describe_vip_card, take_vip_card
from tools.board.render import Laid

# The shuffle is known, and the page sees a pause before each tap, so that it takes none for a double tap.
SAME_SHUFFLE = "Math.random = () => 5.5e-9;"
UNHURRIED = """{
  let paused = 0;
  const later = (tap) => Object.defineProperty(tap, "timeStamp", { value: tap.timeStamp + (paused += 400) });
  addEventListener("click", later, true);
}"""

RACES = [
    [6, 6, 9, *[4] * 6],  # 4 wins from 6 and 9, and the others share fourth place
    [12, 8, 8, 5, *[10] * 6],  # 10 wins from 8, then 5 and 11/12 tie, so 7 is fifth
    [7, 7, 2, *[11, 12] * 3],  # 11/12 wins from 7 and 2/3
    [9, 9, 4, *[5] * 8],  # 5 wins from 9 and 4
]
COLOURS = {"Bo": "blue", "Cy": "lime", "Di": "yellow", "Ed": "navy", "Flo": "grey", "Ada": "pink"}

# What each player wins or loses, and the squares of their tokens from the lowest: 2, 3, 3, 4, 5.
BETS = [
    {
        "Bo": (2 * 6 + 3 * 2 - 2 - 0 + 5 * 3, [("win:4", 1), "place:6", "place:9", "seven-fifth", "show:4"]),
        "Cy": (max(0, -3 - 6 - 3 + 4 * 1 - 1), [("win:7", 1), "place:7", "show:7", "show:6", "colour:red"]),
        "Di": (2 * 5 + 3 * 4 + 3 * 2 + 4 * 4 - 3, ["win:4", "place:4", "show:9", "exotic:blow-out", "prop:10>6"]),
        "Ed": (3 * 2 + 4 * 3, [("win:6", 2), ("win:8", 2), ("place:6", 1), ("show:4", 1), ("win:9", 2)]),
        "Flo": (2 * 4 + 3 * 4 - 2 - 2 - 1, [("place:4", 1), "exotic:blow-out", "win:5", "show:8", "colour:orange"]),
        "Ada": (
            2 * 7 + 3 * 1 + 3 * 2 - 4 + 5 * 5,
            [("win:4", 2), ("show:6", 1), ("show:9", 1), "win:7", "colour:blue"],
        ),
    },
    {
        "Bo": (
            2 * 2 + 3 * 4 + 3 * 2 - 1 - 2 + 7 * 4,
            ["show:5", "show:11/12", "prop:10>9", "prop:9>8", ("win:7", 2), "seven-fifth"],
        ),
        "Cy": (2 * 2 + 1, ["place:8"]),
        "Di": (2 * 3 + 2 - 4 - 1, ["prop:8>5,9", "win:7"]),
        "Ed": (-2 + 8, ["exotic:tight-race"]),
        "Flo": (2 * 7, [("win:10", 2)]),
        "Ada": (2 * 7 + 2, [("win:10", 2)]),
    },
    {
        "Bo": (-2 + 2, ["win:8"]),
        "Cy": (2 * 9 + 4 * 1 - 2, [("win:11/12", 2)]),
        "Di": (2 * 4 + 2, ["prop:2/3>8"]),
        "Ed": (-4 + 1 - 2, ["win:7"]),
        "Flo": (2 * 4, ["exotic:late-start"]),
        "Ada": (2 * 2 + 2 + 2 * 2, ["place:7"]),
    },
    {
        "Bo": (2 * 3 + 3 * 2 - 1 + 2, ["prop:4>8", "show:5", "prop:2/3>5"]),
        "Cy": (5 - 2, []),
        "Di": (2 * 3 + 2 + 2, ["colour:orange"]),
        "Ed": (-3 + 1 - 2, ["exotic:by-a-nose"]),
        "Flo": (2 * 3 + 2, ["prop:9>6"]),
        "Ada": (2 * 5 + 3 * 3 + 2, [("win:5", 2), ("place:9", 1)]),
    },
]
ALL_TOKENS = 5

# In race 2, Bo's 7 is white and Ada's token lies partly on Flo's. In race 3, Ed's lies across two squares.
PHOTOGRAPHERS = ("Ada", "Cy", "Bo", "Ed")
ASKEW = {(2, "Flo"): (-23, -19), (2, "Ada"): (23, 19), (3, "Ed"): (47, 0)}
DOUBTS = (set(), {"extra", "stack"}, {"square"}, set())
KNOCKED_OFF = (2 * 4 + 2) + (2 + 1)  # what Di should have won in race 3, and what she loses instead

# After races 1 to 3: the tile, and then the keys. One key that names a card picks a known one.
VIP_CARDS = [
    {
        "Bo": ("token", "7", "$0"),
        "Cy": ("total", "Snake Eyes & Boxcars"),
        "Di": ("each-bet", "Risky Gambler"),
        "Ed": ("side-bet", "10", "1\N{EN DASH}3", "+$8", "\N{MINUS SIGN}$2"),
        "Flo": ("share", "Share a square"),
        "Ada": ("each-race", "+$2"),
    },
    {
        "Bo": ("each-race", "+$2 each race"),
        "Cy": ("side-bet", "+$8 if 10 comes no. 1\N{EN DASH}3, else \N{MINUS SIGN}$2"),
        "Di": ("other", "OK"),
        "Ed": ("each-bet", "$0", "+$1"),
        "Flo": ("token", "Extra token 7"),
        "Ada": ("total", "7", "+$2"),
    },
    {
        "Bo": ("total", "Snake Eyes & Boxcars"),
        "Cy": ("each-race", "+$5"),
        "Di": ("each-race", "+$2 each race"),
        "Ed": ("total", "+$2 on each roll of 7"),
        "Flo": ("each-bet", "Risky Gambler"),
        "Ada": ("share", "Share a square"),
    },
]


def small_phone(phone, client, size, **options):
    """Its clock stands still, so a busy machine brings up no bar about a slow connection."""
    script = SAME_SHUFFLE + UNHURRIED
    return counted(
        phone(client, size=size, script=script, greeted=True, paused=True, reduced_motion="reduce", **options)
    )


def first_visit(phone, client, size, **ways):
    host = small_phone(phone, client, size, host=True)
    skip_the_walk(host)
    start_game(host, **ways)
    return host


def tap(page, name):
    """Not by its role, for which every square of the board would be asked its name."""
    page.locator(f'button:text-is("{name}"), button[aria-label="{name}"]').filter(visible=True).last.click()


def scan(host):
    """The link in the QR code that the host's phone shows."""
    with painted(host):
        picture = host.locator(".lobby .join-code img").screenshot()
    return scanned(Image.open(io.BytesIO(picture)))


def start_the_race(host):
    tap(host, "Start the race")
    expect(host.locator("main")).to_have_attribute("data-status", "running")


def key_in(host, rolls):
    for total in rolls:
        tap(host.locator(".stage .keypad"), str(total))


def enter_tokens(page, squares):
    """A tap for each, and one more from a player who has kept some."""
    tap_squares(page, *squares)
    if len(squares) < ALL_TOKENS:
        tap(page, "All entered")
    assert len(work_done(page)) == len(squares) + (len(squares) < ALL_TOKENS)


def listen_to(page):
    turn_sound_on(page)
    assert work_done(page) == ["Sound on"]
    page.clock.resume()


def signed(gain):
    return "+" * (gain > 0) + "\N{MINUS SIGN}" * (gain < 0) + f"${abs(gain)}"


def pull_the_plug(daemon, dice, pages):
    daemon.kill()
    for page in pages:
        expect(page.locator(".offline")).to_be_attached()
    daemon.start(before=dice.launcher)
    for page in pages:
        page.clock.run_for(1000)
        expect(page.locator(".alarm", has_text="was not shut down")).to_be_attached()


def tokens_of(number):
    """Each one's player, value, bet and square. Bo's sixth is that of his VIP card."""
    for name, (_gain, squares) in BETS[number - 1].items():
        for value, spot in zip((2, 3, 3, 4, 5, 7), squares, strict=False):
            yield name, value, *((spot, 0) if isinstance(spot, str) else spot)


def on_the_board(number, cards):
    """As they lie when the photo is taken."""
    laid = []
    for name, value, bet, index in tokens_of(number):
        if (number, name) == (3, "Di"):
            bet = "win:5"  # a sleeve has pushed it off its card
        if bet in cards:
            kind = bet.partition(":")[0]
            bet = f"{kind}-slot:{[card for card in cards if card.startswith(kind)].index(bet) + 1}"
            index = sum(token.bet == bet for token in laid)
        laid.append(Laid(bet, index, "white" if value == 7 else COLOURS[name], value, ASKEW.get((number, name))))
    return laid


def mend_race_3(page):
    """Two races' sums are settled again. The earlier races are further down the page."""
    page.locator(".tabs").get_by_role("button", name="Race 3").click()
    expect(page.locator(".own-result")).to_contain_text("Race 3")
    tap(page, "Mend a token")
    square(page, "win:5").click()
    tap(page, "Lift it")
    expect(page.locator(".token")).to_have_count(5)
    tap_squares(page, "prop:2/3>8")
    tap(page, "All entered")
    page.locator(".tabs").get_by_role("button", name="Race 4").click()
    page.evaluate("sessionStorage.removeItem('work')")


def by_hand(table, final):
    """The same evening, with a command for each token."""
    players, script = [{"name": name, "colour": colour} for name, colour in COLOURS.items()], Script(table)
    script.command("new-game", game="ready-set-bet", players=players, seed=5, vip_cards=final["vip_cards"])
    for held in final["vip"]:
        script.command("hold", player=held["player"], card=held["card"], race=held["race"])
    for number, rolls in enumerate(RACES, 1):
        script.roll(*rolls)
        for name, value, bet, index in tokens_of(number):
            card = next(held["card"] for held in final["vip"] if held["player"] == name) if value == 7 else None
            script.place(name, value, bet, index, card=card)
        script.next()
    return json.loads(json.dumps(table.history.export(table.state["number"])))


def books_of(game):
    """For each race and player, the money before and after, and each line."""
    return [
        {one["player"]: (one["before"], one["after"], sorted(map(str, one["lines"]))) for one in race["accounts"]}
        for race in game["races"]
    ]


def test_six_players_settle_each_race_from_a_photo_with_automatic_dice_and_18_vip_cards(daemon, phone, tmp_path, table):
    """Ada is the host, and plays too. Her photo and her own VIP cards are a player's work, and counted as that."""
    dice, sizes, phones = LoadedDice(tmp_path / "dice"), cycle(SMALL_PHONES), {}
    host = first_visit(phone, daemon.start(before=dice.launcher), SMALL_PHONES[-1], rolls="companion")
    link = urlsplit(scan(host))
    assert (link.netloc, link.query) == (urlsplit(host.url).netloc, ""), "it holds no code"
    for name, colour in COLOURS.items():
        if name == "Ada":
            tap(host, "I play too")
        page = host if name == "Ada" else small_phone(phone, daemon, next(sizes), path=link.path, guest=True)
        join_on(page, name, colour)
        expect_seat(page, name)
        assert len(work_done(page)) == (6 if page is host else 2)
        phones[name] = page
    expect(host.locator(".joined li")).to_have_text(list(COLOURS))

    money = dict.fromkeys(COLOURS, 0)
    for number, (rolls, bets) in enumerate(zip(RACES, BETS, strict=True), 1):
        for page in phones.values():
            expect(page.locator(".dealt-card")).to_have_count(5 + number)
            assert dealt_cards(page) == daemon.state["sheet"]["cards"]
        start_the_race(host)
        assert work_done(host) == ["Start the race"]
        dice.load(*rolls)
        for page in phones.values():
            watch_the_finish(page, 0.1)

        laid, taker = on_the_board(number, daemon.state["sheet"]["cards"]), phones[PHOTOGRAPHERS[number - 1]]
        photograph(taker, drawn(laid))
        if number == 2:
            before = taker.locator(".flat image").get_attribute("href")
            pull_the_plug(daemon, dice, phones.values())
            expect(taker.locator(".flat image")).not_to_have_attribute("href", before)  # the phone has sent it again
            taker.locator(".flat").wait_for()
        asked = answer_by(taker, laid, {colour: name for name, colour in COLOURS.items()} | {"white": "Bo"})
        taker.locator(".book").click()
        expect(taker.get_by_role("dialog")).to_have_count(0)
        work = work_done(taker)
        assert DOUBTS[number - 1] <= set(asked)
        for page in phones.values() if number == 2 else ():
            page.locator(".alarm", has_text="was not shut down").get_by_role("button").click()
            assert work_done(page) == ["Close"]
        # The camera app takes two more. That makes four, and one for each doubt.
        assert work[:1] + work[1 + len(asked) :] == ["Photograph the board", f"Book {len(laid)} tokens"]
        if number == 1:
            assert work == ["Photograph the board", "Book 30 tokens"]
        if number == 4:
            mend_race_3(phones["Di"])

        for name, (gain, _squares) in bets.items():
            money[name] += gain
        lagging = {"Di": money["Di"] - KNOCKED_OFF} if number == 3 else {}
        assert daemon.money == money | lagging
        for name, page in phones.items():
            if not lagging:
                expect_result(page, signed(bets[name][0]), 1 + sum(other > money[name] for other in money.values()))
            if number < 4:
                take_vip_card(page, *VIP_CARDS[number - 1][name])
                assert len(work_done(page)) == len(VIP_CARDS[number - 1][name]) <= 5

        if number == 4:
            listen_to(phones["Bo"])
        tap(host, "Next race" if number < 4 else "End the game")
        assert len(work_done(host)) == 1

    assert len(daemon.state["vip"]) == 18
    for page in phones.values():
        expect(page.locator(".ceremony h2")).to_have_text("Final standings")
        podium = ["1.Bo$91", "1.Ada$91", "3.Di$64", "4.Flo$45", "5.Cy$28", "6.Ed$15"]
        expect(page.locator(".ceremony li")).to_have_text(podium)
    assert books_of(daemon.request(f"/api/games/{daemon.state['number']}.json")[1]) == books_of(
        by_hand(table, daemon.state)
    )
    hear(phones["Bo"], "sharing the victory, with 91 dollars each: Bo and Ada!")


def test_with_no_phone_but_the_hosts_the_bank_and_keyed_dice(served, phone):
    host, cy = first_visit(phone, served, SMALL_PHONES[-1]), "<b>Cy</b> 🐎"
    tap(host, "Players")
    tap(host, "Add a name")
    for name, colour in (("Ada", "pink"), ("Bo", "blue"), (cy, "lime")):
        join_on(host, name, colour)
        expect(host.locator(".name-form input")).to_have_value("")
    for _sheet in range(2):
        tap(sheet(host), "Close")
    assert len(work_done(host)) == 2 + 2 + 3 * 2 + 2

    def race(rolls, *turns):
        start_the_race(host)
        key_in(host, rolls)
        watch_the_finish(host)
        enter_by_hand(host, "Ada")
        assert len(work_done(host)) == 1 + len(rolls) + 1
        for name, squares in zip(("Ada", "Bo", cy), turns, strict=False):
            expect_board_of(host, name)
            if name == "Ada" and rolls is RACES[0]:
                assert misfits(host, ".rack button") == [], "five tokens, and Other"
            enter_tokens(host, squares)

    def go_on(*gains):
        expect(host.locator(".who small")).to_have_text([f"✓ {signed(gain)}" for gain in gains])
        host.locator(".desk .next").click()
        assert len(work_done(host)) == 1

    race(RACES[0], *(BETS[0][name][1] for name in ("Ada", "Bo", "Cy")))
    tap(host, f"Enter VIP cards: Ada, Bo, {cy}")
    host.get_by_role("group", name="Bo").get_by_role("button", name="Card for race 2").click()
    describe_vip_card(host, "each-bet", "Risky Gambler")
    tap(sheet(host), "Close")
    expect(host.locator(".vip-offer")).to_have_text(f"Enter VIP cards: Ada, {cy}")
    assert len(work_done(host)) == 1 + 3 + 1
    go_on(44, 31, 0)
    race(RACES[1], [("win:10", 2)], ["prop:8>5,9", "win:7"], [])
    go_on(2 * 7, 2 * 3 + 2 - 4 - 1, 0)

    # The first 7 is keyed as a 6, and taken back.
    race([6, "Undo", *RACES[2]], ["place:7"], ["place:6"], [("win:11/12", 2)])
    go_on(2 * 2, -5 - 1, 2 * 9)

    # The host stops after Bo, since nobody else has bet.
    race(RACES[3], [], [("win:5", 2)])
    expect(host.locator(".notice")).to_have_text(f"Bo: +${2 * 5 + 2}")
    tap(host, "Back")
    host.locator(".desk .next").click()
    expect(sheet(host)).to_contain_text(f"Tokens not entered: {cy}.")
    tap(host, "They have no more bets")
    assert len(work_done(host)) == 3
    expect(host.locator(".ceremony h2")).to_have_text("Final standings")
    expect(host.locator(".ceremony li")).to_have_text(["1.Ada$62", "2.Bo$40", f"3.{cy}$18"])

    served.command("lift", player="Ada", bet="win:7", race=1)
    expect(host.locator(".ceremony")).to_contain_text("Standings so far")
    expect(host.locator(".ceremony")).to_contain_text("Tokens not entered: Ada (races: 1).")
    tap(host.locator(".callout"), "New game")
    host.locator(".same-again").click()
    expect(host.locator(".joined li")).to_have_text(["Ada", "Bo", cy])
    assert len(work_done(host)) == 2


def test_with_paper_money_the_board_says_what_pays_and_the_totals_give_the_champion(served, phone):
    host = first_visit(phone, served, SMALL_PHONES[0], money="paper")
    assert len(work_done(host)) == 3
    for rolls, winner in zip(RACES, ("4", "10", "11/12", "5"), strict=True):
        expect(host.locator("main")).to_have_attribute("data-status", "waiting")
        key_in(host, rolls)
        watch_the_finish(host)
        expect(host.locator('[data-bet^="win:"][data-outcome="won"]')).to_have_count(3)
        expect(square(host, f"win:{winner}")).to_have_attribute("data-outcome", "won")
        expect(host.locator(".grid")).to_be_in_viewport(ratio=1)
        host.locator(".desk .next").click()
        assert len(work_done(host)) == len(rolls) + 1

    listen_to(host)
    tap(host, "Enter the totals")
    tap(sheet(host), "3")
    for player, total in enumerate((35, 60, 0), 1):
        host.get_by_label(f"Total of Player {player}").fill(str(total))
    tap(host, "Done")
    assert len(work_done(host)) == 2 + 3 + 1
    expect(host.locator(".ceremony li")).to_have_text(["1.Player 2$60", "2.Player 1$35", "3.Player 3$0"])
    hear(host, "60 dollars")
