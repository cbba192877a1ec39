"""The kinds of screen, and which one the display shows."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode, urlsplit

from companion.caller.common_calls import TROUBLE
from companion.caller.undo_calls import undo_call
from companion.caller.wording import wording_for
from companion.display.totals import totals_screen
from companion.errors import N_, Message
from companion.games.final_totals import FEWEST_PLAYERS
from companion.games.moments import Kind
from companion.games.screens import ROWS, GameScreen
from companion.languages import translations
from companion.system.hotspot import Wifi
from companion.table.snapshot import Snapshot

# Seconds for each of the screens that take turns, which is enough to scan one, and for a game to have lain still.
TURN, STILL = 8.0, 120.0
# Seconds for each page of a result.
PAGE = 5.0
# Seconds for which an undo or a redo is told, which is enough to move the figure.
UNDO_SHOWN = 6.0
MOBILE_DATA = N_("If the page does not open, turn mobile data off.")
UNPLUG = N_("Shutting down. Unplug when this screen goes dark.")


@dataclass(frozen=True)
class Scan:
    """A QR code, with a few words beside it."""

    link: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Note:
    heading: str
    text: str


@dataclass(frozen=True)
class Options:
    heading: str
    options: tuple[str, ...]
    chosen: int
    foot: str


Screen = GameScreen | Scan | Note | Options


@dataclass(frozen=True)
class Surroundings:
    """All that the display tells beyond the game. `wifi` is set while the companion's own hotspot is up."""

    url: str | None
    code: str
    wifi: Wifi | None = None
    ailments: tuple[tuple[str, Message], ...] = ()  # each faulty device's name, yet to be translated, and its fault
    hotspot_allowed: bool = True
    has_display: bool = True
    has_voice: bool = False
    has_camera: bool = False


def screen(snapshot: Snapshot, around: Surroundings, now: float) -> Screen:
    """The game, page by page and with any fault. The ways in take turns on a table that is new, or has lain still."""
    _ = translations(snapshot.preferences.language).gettext
    if snapshot.questions:
        return Note(_(TROUBLE[snapshot.questions[0].reason]), _(snapshot.game.dice.remedy))
    pages, age = game_pages(snapshot), now - snapshot.recent[-1].at
    if age < UNDO_SHOWN and (latest := snapshot.recent[-1].moments[0]).kind in (Kind.UNDO, Kind.REDO):
        told = undo_call(snapshot, latest, wording_for(snapshot.preferences)).full
        return Note("", " ".join(phrase.shown for phrase in told))
    new = snapshot.status == "waiting" and not snapshot.play.before
    if age >= (TURN if new else STILL):
        turns = [*faults(snapshot, around), *ways_in(snapshot, around), *([] if new else pages)]
        return turns[int(now / TURN) % len(turns)]
    shown = turned(pages, age)
    if snapshot.practice:
        return replace(shown, foot=_("Practice"), urgent=True)
    if around.ailments:
        ailing, _fault = around.ailments[int(now / 4) % len(around.ailments)]
        fault = _("Fault: {device}").format(device=_(ailing))
        if not shown.lanes:
            return replace(shown, heading=fault)
        if now % 4 >= 3:  # lanes leave no room for a heading
            return replace(shown, foot=fault, urgent=True)
    return shown


def game_pages(snapshot: Snapshot) -> list[GameScreen]:
    game, wording = snapshot.game, wording_for(snapshot.preferences)
    title = wording.language.gettext(game.title)
    own = game.screens.screen(snapshot.state, wording) if game.screens else GameScreen(title)
    if (count := snapshot.count) is None or count.standings:
        return paged(own)
    if len(count.players) < FEWEST_PLAYERS:
        return paged(own, totals_screen(count, "", "", snapshot.keypad, wording))
    return [totals_screen(count, count.missing[0], "", snapshot.keypad, wording)]


def turned(pages: list[GameScreen], seconds: float) -> GameScreen:
    return pages[int(seconds / PAGE) % len(pages)]


def paged(*screens: GameScreen) -> list[GameScreen]:
    """Each page is numbered, if there are several."""
    pages = [
        replace(part, rows=part.rows[row : row + ROWS], then=())
        for first in screens
        for part in (first, *first.then)
        for row in range(0, max(1, len(part.rows)), ROWS)
    ]
    if len(pages) == 1:
        return pages
    return [replace(page, page=f"{number}/{len(pages)}") for number, page in enumerate(pages, 1)]


def ways_in(snapshot: Snapshot, around: Surroundings) -> list[Screen]:
    language = translations(snapshot.preferences.language)
    _ = language.gettext
    if around.url is None:
        return [Note(_("No network yet"), _("The keys work. Next starts a race, and C opens the menu."))]
    host_code = language.pgettext("ten letters", "Host code")
    watch = Scan(around.url, (urlsplit(around.url).netloc, "", host_code, around.code))
    if around.wifi is None:
        return [watch]
    join = Scan(around.wifi.link, ("Wi-Fi", around.wifi.name, "", _("Password"), around.wifi.password))
    return [join, watch, Note(around.wifi.name, _(MOBILE_DATA))]


def hosts_way_in(snapshot: Snapshot, around: Surroundings) -> list[Screen]:
    _ = translations(snapshot.preferences.language).gettext
    return [Scan(f"{around.url}?{urlencode({'code': around.code})}", (_("Scan to host"),))] if around.url else []


def faults(snapshot: Snapshot, around: Surroundings) -> list[Screen]:
    _ = translations(snapshot.preferences.language).gettext
    return [Note(_(name), fault.text(_)) for name, fault in around.ailments]
