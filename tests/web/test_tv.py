"""The TV is a broadcast: all of it fits, and it turns its own pages."""

from playwright.sync_api import expect

from companion.caller.announcer import Utterance
from companion.games.ready_set_bet.race.bets import EXOTICS, PROPS
from companion.games.ready_set_bet.race.horses import NAMES
from companion.languages import languages, translations
from tests.support.browser import TV, hear
from tests.support.races import CLOSING_ROLL, TIED_RACE
from tests.support.tv import go_round, let_pass, misfits, open_tv, turn_to, where
from tests.support.waiting import until

SMALL_TV = (1280, 720)
BEATS = "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}"  # once on each prop card
QUICK_RACE = [4] * 6
# As long as names can be: one of the widest letter, and the rest as people write them.
PLAYERS = ["W" * 40, *(f"{number} Małgorzata Åkerström-Brzęczyszczykiewicz"[:40] for number in range(8))]
HORSE_NAMES = {horse: {"name": f"{horse} Møllegårdens Wspaniała Błyskawica av Norr"[:40]} for horse in NAMES}
HORSE_NAMES["7"] = {"name": "W" * 40}


def seat_nine(table):
    table.seat(*PLAYERS[:8])
    table.command("join", name=PLAYERS[8], house=True)
    table.command("set", names=HORSE_NAMES, show_odds=True)


def test_nothing_is_outside_the_screen_or_cut_at_any_step_in_any_language(served, phone):
    seat_nine(served)
    tv, sizes = open_tv(phone, served), [TV, SMALL_TV]

    def at_both_sizes():
        yield go_round(tv)
        sizes.reverse()
        tv.set_viewport_size(dict(zip(("width", "height"), sizes[0], strict=True)))
        yield go_round(tv)

    def look(sign, *screens):
        """Returns the text of each kind of screen, over all its pages, in the last language."""
        tv.locator(sign).first.wait_for()
        for language in sorted(languages(), key=lambda code: code == "en"):
            served.command("set", language=language)
            title = translations(language).gettext("Race {number} of {races}")
            expect(tv.locator("h1")).to_have_text(title.format(number=served.race["number"], races=4))
            for pages in at_both_sizes():
                assert {name: page["misfits"] for name, page in pages.items() if page["misfits"]} == {}, language
                assert {name.split()[0] for name in pages} - {"course"} == set(screens)
        return {one: "".join(page["text"] for name, page in pages.items() if name.startswith(one)) for one in screens}

    assert f"race.local:{served.port}" in look(".greeting", "welcome", "race-card")["welcome"]

    served.roll(*TIED_RACE[:CLOSING_ROLL])
    served.command("doubt", reason="extra-die")
    look(".question")
    served.command("strike", roll=CLOSING_ROLL + 1)
    served.correct(1, 6)
    expect(tv.locator(".mended")).to_contain_text("2/3 → 1")
    assert [pages["course"]["misfits"] for pages in at_both_sizes()] == [[], []]
    served.correct(1, 3)

    for player, horse in zip(PLAYERS, NAMES, strict=True):
        for value, bet in zip((2, 3, 4), ("win", "place", "show"), strict=True):
            served.place(player, value, f"{bet}:{horse}")
    for player in PLAYERS[:3]:
        served.place(player, 5, "exotic:photo-finish")
    notes = [f"{number} {'for the spilt drink, ' * 10}"[:200].strip() for number in range(2)]
    notes.append("W" * 200)
    for note in notes:
        served.command("adjust", player=PLAYERS[0], amount=9999, note=note)
    served.roll(*TIED_RACE[CLOSING_ROLL:])
    shown = look('[data-status="finished"]', "finish", "board", "cards", "accounts", "standings", "chart")
    assert shown["cards"].count(BEATS) == len(PROPS)
    assert all(text in shown["accounts"] for text in [*PLAYERS, *notes])
    assert all(player in shown["standings"] for player in PLAYERS)

    for _race in range(2):
        served.next()
        served.roll(*QUICK_RACE)
    served.next()
    for card in [*list(PROPS)[11:16], *list(EXOTICS)[:4]]:
        served.command("deal", bet=card)
    served.as_host("/page/lock", {"locked": True})
    texts = look("h1:text('4 of 4')", "race-card", "cards", "standings", "welcome")
    assert texts["cards"].count(BEATS) == 5
    assert "The table is locked" in texts["welcome"] and "Type your name" not in texts["welcome"]
    served.as_host("/page/lock", {"locked": False})

    served.roll(*QUICK_RACE)
    served.next()
    assert PLAYERS[0] in look(".steps", "podium", "standings", "winners")["podium"]

    served.command("new-game", game="ready-set-bet", players=[{"name": name} for name in PLAYERS[:8]])
    for _race in range(4):
        served.roll(*QUICK_RACE)
        served.next()
    expect(tv.locator('.steps [data-rank="1"] bdi')).to_have_count(8)
    assert go_round(tv)["podium"]["misfits"] == [], "all share the victory"
    tv.locator(".placed").evaluate("(names) => (names.style.fontSize = '200px')")
    assert {"outside", "cut"} <= {misfit.split()[0] for misfit in misfits(tv)}, "the check can fail"


def test_it_turns_its_own_pages_and_a_rerun_leaves_it_where_it_was(served, phone, axe):
    seat_nine(served)
    served.roll(*QUICK_RACE)
    tv = open_tv(phone, served, SMALL_TV)
    seen = [where(tv)]
    while seen.count("finish") < 2:
        let_pass(tv, 20)
        seen.append(where(tv))
    assert [name for name in seen if not name.startswith("accounts")] == (
        ["course", "finish", "board", "cards", "standings", "chart", "finish"]
    )
    assert seen[4:6] == ["accounts 1/2", "accounts 2/2"]

    turn_to(tv, "accounts 2/2")
    served.place(PLAYERS[8], 3, "win:4")
    expect(tv.locator(".account").last).to_contain_text("+15")
    assert served.as_host("/page/rerun", {"game": 1, "race": 1})[0] == 200
    expect(tv.locator("h1")).to_have_text("Rerun of race 1")
    assert where(tv) == "course"
    served.as_host("/page/rerun", {})
    expect(tv.locator("h1")).to_have_text("Race 1 of 4")
    assert where(tv) == "accounts 2/2"

    tv.clock.resume()
    for screen in ("accounts", "standings", "board"):
        turn_to(tv, screen)
        axe(tv)

    tv.context.set_offline(True)
    expect(tv.get_by_text("Connection lost")).to_be_visible()
    assert all(page["misfits"] == [] for page in go_round(tv).values())


def test_a_race_has_galloping_horses_a_voice_and_no_buttons_in_the_way(served, phone):
    tv = open_tv(phone, served, SMALL_TV)
    sound = tv.locator(".sound")
    let_pass(tv, 6)
    expect(sound).to_have_css("opacity", "0")
    tv.mouse.move(300, 300)
    expect(sound).to_have_css("opacity", "1")
    let_pass(tv, 6)
    expect(sound).to_have_css("opacity", "0")
    with tv.expect_response("**/page/voice"):  # as with a remote control
        tv.keyboard.press("ArrowUp")
        tv.keyboard.press("Enter")
    expect(sound).to_have_text("Mute")
    tv.clock.resume()

    served.roll(*TIED_RACE[: CLOSING_ROLL - 1])
    expect(tv.locator(".band")).to_have_text("Bets open · 2 of 3 over the red line")
    assert "%" not in tv.locator(".turf").inner_text()

    def galloping():
        return tv.evaluate(
            "document.getAnimations().map(({ effect }) => effect.target.closest('.lane')?.dataset.horse)"
        )

    assert galloping() == []
    tv.evaluate("document.addEventListener('animationstart', (event) => (window[event.animationName] = true))")
    tv.emulate_media(reduced_motion="no-preference")
    assert set(filter(None, galloping())) == {horse for horse, space in served.race["positions"].items() if space}
    served.roll(7)
    hear(tv, "No more bets!")
    tv.wait_for_function("() => window.shout")
    expect(tv.locator('[data-horse="7"] .odds')).to_contain_text("%")


_HORSES = """() => [...document.querySelectorAll(".lane")].map((lane) => {
  const box = (element) => element.getBoundingClientRect();
  const [own, horse, number] = [lane, ...lane.querySelectorAll(".galloper, .cloth")].map(box);
  const spaces = [...document.querySelectorAll(".ruler span")].map(box);
  return {
    nose: spaces.findIndex(({ left, right }) => horse.right > left + 10 && horse.right < right) + 1,
    inLane: horse.top > own.top - 3 && horse.bottom < own.bottom + 1,
    carriesNumber: number.left > horse.left && number.right < horse.right,
  };
})"""


def test_the_course_shows_spaces_bonuses_and_backers_and_then_the_payout_follows_the_caller(served, phone):
    served.seat("Ada", "Bo", "Cy")
    served.roll(5, 7, 12, 7, 7, 4)
    tv = open_tv(phone, served)
    expect(tv.locator(".bonus-due")).to_have_attribute("data-horse", "4")
    expect(tv.locator(".bonus-size")).to_have_text(["+3", "+3", "+2", "+1", "", "+1", "+2", "+3", "+3"])
    expect(tv.locator('[data-horse="7"] .called')).to_have_text("Lucky Seven")
    expect(tv.locator(".ruler .backers")).to_be_hidden()
    for player, value, bet in (("Ada", 5, "win:4"), ("Bo", 2, "show:4"), ("Cy", 3, "win:8")):
        served.place(player, value, bet)
        served.command("done", player=player)
    served.roll(4)
    expect(tv.locator(".bonus-due")).to_have_count(0)
    expect(tv.locator('[data-horse="4"] .tokens')).to_have_text(["B2", "", "A5"])
    assert go_round(tv)["course"]["misfits"] == []
    assert tv.evaluate(_HORSES) == [
        {"nose": space, "inLane": True, "carriesNumber": True} for space in served.race["positions"].values()
    ]

    served.command("set", commentary="numbers")  # or the real lines would take half a minute
    served.roll(4, 4, 4, 4)
    expect(tv.locator(".band")).to_contain_text("wins!")
    for number, (unveils, *rungs) in enumerate(
        [("payout", "?", "?", "?"), ("payout:Bo", "?", "Bo+$6", "Cy$0"), ("payout:Ada", "Ada+$25", "Bo+$6", "Cy$0")]
    ):
        served.running.runtime.caller.utterances.publish(Utterance(1000 + number, "And now…", unveils))
        expect(tv.locator(".rungs li")).to_have_text(rungs)
        assert misfits(tv) == []


def test_with_no_remarks_the_payout_and_the_awards_go_on_by_themselves(served, phone):
    seat_nine(served)
    served.command("set", commentary="numbers")
    for player, horse in zip(PLAYERS, NAMES, strict=True):
        served.place(player, 3, f"win:{horse}")
    served.roll(*QUICK_RACE)
    tv = open_tv(phone, served, SMALL_TV)

    def all_are_done():
        for player in PLAYERS:
            served.command("done", player=player)

    def wait_for(sign):
        until(lambda: tv.locator(sign).count() or let_pass(tv, 10), lambda: where(tv))
        assert misfits(tv) == []

    all_are_done()
    until(lambda: "accounts" not in go_round(tv))  # they would give it away
    wait_for(".rungs .new")
    assert tv.locator(".veiled").count() > 0
    wait_for(".on-stage.celebration")
    expect(tv.locator(".on-stage")).to_contain_text(f"{PLAYERS[1]}+$15")
    wait_for(".board")

    for _race in range(3):
        served.next()
        served.roll(*QUICK_RACE)
        all_are_done()
    served.next()
    tv.locator(".steps").wait_for()
    wait_for(".awards :last-child.given")
    expect(tv.locator(".awards .winner")).to_have_text([award["winner"] for award in served.state["awards"]])


def test_the_word_of_a_roll_that_was_taken_back_makes_way_for_the_payout(served, phone):
    served.seat("Ada", "Bo")
    served.command("set", commentary="numbers")
    served.place("Ada", 5, "win:4", square=1)
    tv = open_tv(phone, served, SMALL_TV)
    served.roll(*QUICK_RACE[:-1], 9)
    served.undo()
    expect(tv.locator(".mended")).to_contain_text("Taken back")
    served.roll(4)
    for player in ("Ada", "Bo"):
        served.command("done", player=player)
    until(lambda: "accounts" not in go_round(tv) and where(tv) != "course")
    expect(tv.locator(".mended")).to_be_visible()
    served.running.runtime.caller.utterances.publish(Utterance(1000, "And now…", "payout"))
    expect(tv.locator(".rungs li")).to_have_count(2)
    expect(tv.locator(".mended")).to_be_hidden()


def test_each_number_has_its_light_and_the_demo_its_strip(daemon, phone):
    tv = open_tv(phone, daemon.start("demo"), SMALL_TV)
    expect(tv.locator(".strip canvas")).to_be_visible()
    tv.locator(".course").wait_for()
    assert go_round(tv)["course"]["misfits"] == []
    daemon.command("set", palette="colour-blind")
    lights, state = tv.locator(".runner .light"), daemon.state
    expect(lights.first).to_have_attribute("data-rhythm", "quick")
    shown = lights.evaluate_all(
        "(all) => all.map((one) => [one.style.getPropertyValue('--light'), one.dataset.rhythm])"
    )
    assert shown == [[state["lights"][horse], state["rhythms"][horse]] for horse in NAMES]


def test_a_phone_loads_none_of_this(served, phone):
    page, fetched = phone(served), []
    page.on("request", lambda request: fetched.append(request.url))
    page.reload()
    page.locator(".track").wait_for()
    assert any("/track.js" in url for url in fetched)
    assert [url for url in fetched if "/tv/" in url] == []
