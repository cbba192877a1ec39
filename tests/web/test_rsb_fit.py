"""Every needed control of Ready Set Bet is on a small phone's screen, at every step and in every language.

The table is as full as it gets: nine players, and the last race's nine cards. Every VIP card here is made up.
"""

from itertools import cycle

from playwright.sync_api import expect

from companion.languages import languages
from tests.support.browser import SIDEWAYS
from tests.support.first_screen import answer
from tests.support.fit import SMALL_PHONES, cramped, misfits
from tests.support.joining import expect_seat, join_on
from tests.support.menu import open_menu
from tests.support.rsb_page import close_dialogs, watch_the_finish

BETTORS = ["Anders", "Annabelle", "Aleksandra", "Bo", "Christoffer", "Di", "Ebba", "Małgorzata"]
PLAYER, HOUSE = BETTORS[1], "The house"
FOUR_WINS = [6, 6, 9, *[4] * 6]
THREE_OVER_THE_LINE = [*[10] * 4, *[4] * 4, 2, 3, 2, 3]  # a pair takes each of them five spaces

FIELDS = ":is(button, a, select, input)"
PADDOCK = ("header button", ".callout", ".checklist li", ".dealt-card")
RACE = ("header button", ".callout", ".track")


class Walk:
    """A host, a player and a guest who looks on. It notes what does not fit, so that one run tells of it all."""

    def __init__(self, table, phone):
        self.table, self.found = table, []
        options = {"size": SMALL_PHONES[0], "paused": True, "reduced_motion": "reduce"}
        self.host, self.player, self.guest = self.pages = [
            phone(table, **who, **options) for who in ({"host": True}, {"guest": True}, {})
        ]

    def fits(self, page, *selectors, also=()):
        for selector in selectors:
            page.locator(f"{selector} >> visible=true").first.wait_for()
        # It begins with the size that the page has, which saves a layout.
        for size in sorted((*SMALL_PHONES, *also), key=lambda size: size != tuple(page.viewport_size.values())):
            faults = misfits(page, *selectors, sizes=[size]) + cramped(page)
            who = ("host", "player", "guest")[self.pages.index(page)]
            self.found += [f"{self.language}, {who}, {selectors[-1]}, {size}: {fault}" for fault in faults]

    def wait_for(self, name, value):
        for page in self.pages:
            expect(page.locator("main")).to_have_attribute(f"data-{name}", value)

    def in_language(self, language):
        self.language = language
        self.table.command("set", language=language, rolls="keys")
        self.table.command("new-game", game="ready-set-bet", seed=5)
        for page in self.pages:
            expect(page.locator("html")).to_have_attribute("lang", language)
        self.wait_for("status", "waiting")
        for step in (self.lobby, self.paddock, self.race, self.menus, self.tokens, self.standings):
            step()

    def lobby(self):
        self.fits(self.player, f".join {FIELDS}")
        join_on(self.player, PLAYER, "pink")
        expect_seat(self.player, PLAYER)
        self.table.seat(*(name for name in BETTORS if name != PLAYER))
        self.table.command("join", name=HOUSE, house=True)
        for page in self.pages:
            expect(page.locator(".joined li")).to_have_count(9)
        lobby = (*PADDOCK, ".join-code", ".joined li")
        self.fits(self.host, ".callout .next", ".paddock button", *lobby)
        self.fits(self.player, *lobby)
        self.fits(self.guest, ".paddock button", *lobby)

    def paddock(self):
        """The others are slow with their tokens, so the screens also have that to say."""
        for race in (1, 2, 3):
            self.table.roll(*FOUR_WINS)
            self.table.command("done", player=PLAYER)
            if race == 3:
                expect(self.player.locator("h1")).to_contain_text("3")
                watch_the_finish(self.player, 0.1)
                self.fits(self.player, ".own-result", ".overview-keys button", ".vip-offer [data-kind]")
            self.table.next()
        for page in self.pages:
            expect(page.locator(".dealt-card")).to_have_count(9)
        self.fits(self.host, *PADDOCK, ".callout .next", ".paddock button")
        self.fits(self.player, *PADDOCK, ".paddock [data-kind]")
        self.player.locator(".vip-offer [data-kind=total]").click()
        self.fits(self.player, ".vip-known > :first-child", f".vip-questions form {FIELDS}", ".vip-keys button")
        close_dialogs(self.player)

    def race(self):
        table, keys = self.table, (*RACE, ".dealt-card", ".keypad .key")
        table.roll(*THREE_OVER_THE_LINE[:-2])
        self.wait_for("status", "running")
        self.fits(self.player, *RACE, ".dealt-card", ".vip-offer button", ".to-the-bets button")
        table.command("doubt", reason="extra-die")
        self.fits(self.host, "header button", ".callout", ".keypad .key", ".question button", also=[SIDEWAYS])
        self.fits(self.guest, *RACE, ".dealt-card", ".question")
        table.roll(*THREE_OVER_THE_LINE[-2:])
        self.wait_for("bets", "closed")
        self.fits(self.host, *keys, ".band", also=[SIDEWAYS])
        self.fits(self.player, *RACE, ".to-the-bets p")
        table.command("set", rolls="companion")
        self.fits(self.host, *RACE, ".dealt-card", ".hands-free .undo")

    def menus(self):
        host = self.host
        self.table.roll(7), self.table.undo()  # so that it offers Redo
        expect(host.locator(".mended button")).to_have_count(2)
        for page in self.pages:
            open_menu(page)
            self.fits(page, f"dialog {FIELDS}")
        host.locator('[data-opens="players"]').click()
        host.locator(".player-list").wait_for()
        self.fits(host, f".ways-in {FIELDS}", ".player-list button")
        host.keyboard.press("Escape")
        for part in ("settings", "play"):
            host.locator(f'[data-opens="{part}"]').click()
            self.fits(host, f'[data-part="{part}"] {FIELDS}')
            host.locator(".new-game" if part == "play" else ".sheet-head button >> nth=0").click()
        answer(host, game="v65", rolls="camera")  # its fullest form
        self.fits(host, ".first-screen .no-camera button", ".sheet > .aside", f".first-screen {FIELDS}")
        for page in self.pages:
            close_dialogs(page)

    def tokens(self):
        self.table.roll(4, 4)
        for page in self.pages:
            watch_the_finish(page)
        self.fits(self.player, ".in-front .overview button")
        self.player.locator(".by-hand").click()
        self.fits(self.player, ".in-front .rack button", ".in-front .square")
        self.player.locator(".all-entered").click()
        self.fits(self.player, ".own-result", ".overview button")
        self.fits(self.host, ".in-front .who button", ".overview .camera-key", ".desk .next")
        self.host.locator(".who button").first.click()
        self.fits(self.host, ".rack button", ".in-front .square")
        self.guest.locator(".in-front .overview-keys .round").click()
        self.fits(self.guest, *RACE, ".to-the-bets button", also=[SIDEWAYS])

    def standings(self):
        self.table.next()
        self.fits(self.host, ".callout .next", ".ceremony li", ".ceremony .waiting")
        self.fits(self.player, ".callout", ".ceremony li", ".ceremony .waiting")


def test_nothing_that_a_host_a_player_or_a_guest_needs_is_off_a_small_screen_in_any_language(served, phone):
    many = [{"id": str(amount), "kind": "total", "totals": [7], "amount": amount} for amount in range(8)]
    served.command("vip-cards", cards=many)
    walk = Walk(served, phone)
    for language in languages():
        walk.in_language(language)
    assert not walk.found, "\n".join(walk.found)


def test_the_result_has_room_however_many_horses_tie(served, phone):
    pages = [phone(served, host=host, paused=True, reduced_motion="reduce") for host in (True, False)]
    found = []
    for language, tied in zip(cycle(languages()), (2, 3, 4, 7, 8, 7), strict=False):
        served.command("set", language=language)
        served.command("new-game", game="ready-set-bet", rules={"paper_money": True})
        served.roll(*([9, 9] if tied < 8 else []), *[12, 5, 2, 10, 6, 7, 8, 9][:tied], *[4] * 6)
        for page in pages:
            expect(page.locator("html")).to_have_attribute("lang", language)
            expect(page.locator(".podium .cloth")).to_have_count(min(tied + 2, 9))
            for size in (*SMALL_PHONES, (320, 568), SIDEWAYS):
                faults = misfits(page, sizes=[size]) + cramped(page)
                found += [f"{language}, {tied} tied, {size}: {fault}" for fault in faults]
    assert not found, "\n".join(found)
