"""Every step of V65 on the host's phone and a player's: all that is needed is in reach, in any language."""

from playwright.sync_api import expect

from companion.languages import languages
from tests.support.browser import SIDEWAYS
from tests.support.fit import SMALL_PHONES, misfits
from tests.support.v65 import BOX

PLAYERS = ["Anders", "Annabelle", "Christoffer", "Małgorzata", "Ed", "Flo"]
CARDS = [card | {"name": f"{chr(64 + card['number'])}. Claus af Skovbogård"} for card in BOX["horses"]]
LONG_NAMES = BOX | {"made_up": False, "horses": CARDS}
STEP = ".step :is(button, input, img, p, li):not(:disabled)"
RACING = (".callout .turn", ".callout .total")
SMALL_AND_SIDEWAYS = (*SMALL_PHONES, (568, 320))

# Two names that are cut short may read the same.
CUT_NAMES = """(names) => [...document.querySelectorAll("main bdi")]
  .filter((name) => names.includes(name.textContent) && name.checkVisibility())
  .filter((name) => name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 4)
  .map((name) => `${name.textContent} is cut short`)"""


class Walk:
    """Plays by commands, and looks at both phones. Anders is the host."""

    def __init__(self, table, host, own, axe):
        self.table, self.host, self.own, self.axe = table, host, own, axe
        self.language, self.audited, self.faults = "en", set(), []

    def speak(self, language):
        self.table.command("set", language=language)
        self.language = language

    def look(self, page, sign, *needed, sizes=SMALL_PHONES):
        """`sign` says that the page has come to the screen."""
        step = self.table.state["step"]
        expect(page.locator(f'html[lang="{self.language}"] [data-step="{step}"] {sign}').first).to_be_visible()
        needed = needed or [STEP]
        found, as_it_lies = [], tuple(page.viewport_size.values())
        for size in sorted(sizes, key=lambda size: size != as_it_lies):
            found += misfits(page, *needed, sizes=[size]) + page.evaluate(CUT_NAMES, PLAYERS)
        # Axe is slow, so it sees each step once, and a player's phone only where that has keys of its own.
        if (page, step) not in self.audited and (page is self.host or step in ("set-up", "race", "payout")):
            found += self.audit(page)
            self.audited.add((page, step))
        self.faults += [f"{self.language}, {step}, {sign}: {fault}" for fault in found]

    def audit(self, page):
        self.axe(page)
        return misfits(page, sizes=[SIDEWAYS])

    def both(self, hosts_sign, own_sign, *needed, **sizes):
        self.look(self.host, hosts_sign, *needed, **sizes)
        self.look(self.own, own_sign, *needed, **sizes)

    def in_each_language(self, *signs):
        for language in sorted(languages(), key=lambda code: code != self.language):
            self.speak(language)
            self.both(*signs)

    def on_to(self, step):
        while (state := self.table.state)["step"] != step:
            if state["step"] == "race":
                self.table.command("home", horse=next(iter(self.still_out(state))))
            else:
                self.table.command("next", overrule=True)

    @staticmethod
    def still_out(state):
        return [horse["name"] for horse in state["field"] if horse["name"] not in state["race"]["order"]]

    def lobby_and_auction(self):
        command = self.table.command
        command("new-game", game="v65", players=PLAYERS, lobby=True, box={})
        self.look(self.host, ".join-code")
        self.look(self.own, ".box-tiles", ".box-tiles button")
        self.table.next()
        self.both(".card-row", ".card-row")
        command("box", box=LONG_NAMES)
        for horse in range(1, 11):
            command("buy", number=horse, player=PLAYERS[(horse + 1) % 6], price=3000)
        command("lot", number=11)
        command("bid", number=11, player="Anders", price=12_500)
        self.both(".bidders [aria-pressed=true]", '.paddle :text("12")')
        command("hammer", number=11)
        command("buy", number=12, player="Annabelle", price=3000)

    def training_and_line_up(self):
        self.table.next()
        self.look(self.host, ".starters", ".starters button", ".onward button")
        self.table.command("starter", player="Annabelle")
        self.look(self.host, ".forms", ".own > .stack:has(.forms) button", ".onward button")
        self.look(self.own, ".forms")
        self.table.next()
        self.table.command("enter", number=4, entered=False)
        self.both(".warning:not(:empty)", ".own-entries")
        self.table.command("enter", number=4)

    def race_with_throws(self):
        self.table.next()
        horse = next(horse["name"] for horse in self.table.state["field"] if horse["owner"] == "Annabelle")
        while self.table.race["turn"] != horse:
            self.table.command("roll", trot=2)
        self.look(self.own, ".own-throw", ".own-throw button", ".callout .turn", sizes=SMALL_AND_SIDEWAYS)
        self.table.command("roll", trot=3)
        self.table.command("adjust", horse=horse, by=20)
        keys = (".trot-keys button", ".at-the-line button", *RACING)
        self.look(self.host, ".at-the-line", *keys, sizes=SMALL_AND_SIDEWAYS)
        self.own.locator("main:not(.resting) .at-the-line").wait_for()
        self.look(self.own, ".at-the-line", *keys, sizes=SMALL_AND_SIDEWAYS)

    def race_on_the_board(self):
        self.table.command("on-board", on=True)
        self.on_to("race")
        self.table.command("home", horse=self.still_out(self.table.state)[-1])
        self.both(
            ".finish-keys .done",
            ".finish-keys .done",
            ".finish-keys :is(h2, .finisher, button)",
            sizes=SMALL_AND_SIDEWAYS,
        )

    def chips_and_sums(self):
        self.on_to("payout")
        winner, second, *_ = sorted(self.table.state["bank"]["tote"]["horses"], key=lambda horse: horse["place"])
        for name in PLAYERS:
            self.table.command("stake", player=name, number=(second if name == "Ed" else winner)["number"], amount=1700)
        self.both(".tote-grid", ".own-chips b:not(:empty)")
        for name in PLAYERS:
            self.table.command("done", player=name)
        self.both(".warning:not(:empty)", ".look-up")
        self.table.command("odds", times=2)
        self.table.next()
        self.table.command("box", box=self.table.state["box"] | {"odds": []})
        return second

    def sell_back_and_a_correction(self, runner_up):
        self.both(".warning:not(:empty)", ".last-result")
        self.table.command("home", horse=runner_up["name"], place=1, race=2)
        self.look(self.host, ".difference input", ".difference :is(p, li, button, input)", ".step-foot :is(p, button)")

    def on_to_the_pools(self):
        self.table.command("odds", times=3, race=2)
        self.table.command("squared")
        self.on_to("pools")
        for name in PLAYERS:
            self.table.command("ticks", player=name, ticks=5 + (name == "Ed"))
        self.table.command("squared")


def test_every_step_fits_a_small_phone_in_every_language_and_axe_finds_nothing_serious(served, phone, axe):
    served.command("new-game", game="v65", players=PLAYERS, lobby=True)
    options = {"size": SMALL_PHONES[0], "reduced_motion": "reduce"}
    host = phone(served, host=True, seat="Anders", **options)
    own = phone(served, seat="Annabelle", **options)
    walk = Walk(served, host, own, axe)
    for language in languages():
        walk.speak(language)
        walk.lobby_and_auction()
        walk.training_and_line_up()
        walk.race_with_throws()
        walk.on_to("line-up")
        walk.race_on_the_board()
        walk.sell_back_and_a_correction(walk.chips_and_sums())
    walk.on_to_the_pools()
    walk.in_each_language(".step .nets", ".step .nets")
    served.next()
    walk.in_each_language(".final", ".own-result")
    assert not walk.faults, "\n".join(walk.faults)
