"""Shows both games in the old Chromiums of TVs, and checks that each lays them out as the present Chromium does.

The engines are QtWebEngine's, from PyPI, for x86-64 Linux. Each takes up to 400 MB, and is kept for the next run.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from companion.daemon import Daemon
from companion.games.v65.demo import OPENING
from companion.table.recent_throws import AUTOMATIC
from tools.install_test_tools import TOOLS
from tools.tv.stage import EARLY, LATE, TOKENS, address, bare_companion, chromium, give, roll, seat_and_bet

ENGINES = {
    83: "PyQt5==5.15.10 PyQt5-Qt5==5.15.2 PyQtWebEngine==5.15.6 PyQtWebEngine-Qt5==5.15.2",
    87: "PyQt5==5.15.11 PyQt5-Qt5==5.15.16 PyQtWebEngine==5.15.7 PyQtWebEngine-Qt5==5.15.16",
    94: "PyQt6==6.3.1 PyQt6-Qt6==6.3.1 PyQt6-WebEngine==6.3.1 PyQt6-WebEngine-Qt6==6.3.1",
    108: "PyQt6==6.5.3 PyQt6-Qt6==6.5.3 PyQt6-WebEngine==6.5.0 PyQt6-WebEngine-Qt6==6.5.3",
}
OLDEST_TV, OLDEST_PHONE = 85, 94
TV, PHONE = (1920, 1080), (375, 553)
# Of the screen's height. The engines round text differently.
TOLERANCE = 0.02
PATIENCE = 60
_FLAGS = (
    '--disable-gpu --no-proxy-server --force-prefers-reduced-motion --host-resolver-rules="MAP race.local 127.0.0.1"'
)

# The middle of each text and picture. Captions and the buttons that hide come and go by the clock.
_TEXTS = """(() => {
  const [found, walker] = [[], document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)];
  while (walker.nextNode()) {
    const [text, range] = [walker.currentNode, new Range()];
    range.selectNode(text);
    const { x, y, width, height } = range.getBoundingClientRect();
    if (width && text.data.trim() && y < innerHeight && !text.parentElement.closest(".captions, header"))
      found.push([text.data, x + width / 2, y + height / 2]);
  }
  for (const picture of document.querySelectorAll(".screen img, .screen svg")) {
    const { x, y, width, height } = (picture.closest(".galloper") ?? picture).getBoundingClientRect();
    found.push([picture.localName, x + width / 2, y + height / 2]);
  }
  return JSON.stringify(found);
})()"""
_COUNT_DOWN = "var framesLeft = 8; (function count() { if (--framesLeft) requestAnimationFrame(count); })()"
_TURN = "document.body?.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }))"


class OldBrowser:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def ask(self, action: str, value: object = None) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([action, value]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline() or sys.exit("The old browser has stopped."))

    def evaluate(self, script: str) -> Any:
        """Like a Playwright page's. Qt draws only while it waits."""
        self.ask("wait", 100)
        return self.ask("run", script)

    def photograph(self, file: Path) -> None:
        """Qt's picture is a few frames behind the page."""
        self.evaluate(_COUNT_DOWN)
        while self.evaluate("framesLeft"):
            pass
        self.ask("save", str(file))


@contextmanager
def old_browser(version: int, folder: Path) -> Iterator[OldBrowser]:
    if not (home := folder / f"chromium-{version}").exists():
        install = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--quiet",
            "--no-compile",
            "--only-binary",
            ":all:",
            "--target",
            str(home),
        ]
        subprocess.run([*install, *ENGINES[version].split()], check=True)
    flags = _FLAGS + " --no-sandbox" * (os.geteuid() == 0)
    env = {"PYTHONPATH": str(home), "QT_QPA_PLATFORM": "offscreen", "QTWEBENGINE_CHROMIUM_FLAGS": flags}
    command = [sys.executable, "-P", str(Path(__file__).with_name("qt_browser.py"))]
    with (
        (folder / f"chromium-{version}.log").open("w") as log,
        subprocess.Popen(
            command,
            env=os.environ | env | {"QT_QUICK_BACKEND": "software"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        ) as process,
    ):
        try:
            yield OldBrowser(process)
        finally:
            process.terminate()


@dataclass
class Comparison:
    """The same page in an old browser and in the present one."""

    daemon: Daemon
    old: OldBrowser
    new: Page
    pictures: Path
    height: int = 0
    screens: int = 0
    faults: int = 0

    def open(self, size: tuple[int, int], query: str = "view=tv") -> None:
        self.height = size[1]
        self.old.ask("open", {"address": address(self.daemon, query), "size": size})
        self.new.set_viewport_size({"width": size[0], "height": size[1]})
        self.new.goto(address(self.daemon, query))

    def look(self, name: str, sign: str = "") -> None:
        """At the TV's screen of that name, which it turns to, or at a page that has the element `sign`."""
        wanted = json.dumps(sign or f'.screen[data-screen="{name.split()[-1]}"]')
        deadline, fault = time.monotonic() + PATIENCE, "it never came"
        while fault and time.monotonic() < deadline:
            missing = [one for one in (self.old, self.new) if not one.evaluate(f"!!document.querySelector({wanted})")]
            for browser in () if sign else missing:
                browser.evaluate(_TURN)
            if not missing:
                fault = self._difference()
                deadline = min(deadline, time.monotonic() + PATIENCE / 10)
        fault = "; ".join(filter(None, [fault, *self.old.ask("errors")]))
        self.old.photograph(self.pictures / f"{name}.png")
        self.screens, self.faults = self.screens + 1, self.faults + bool(fault)
        if fault:
            print(f"  {name}: {fault}")

    def _difference(self) -> str:
        old, new = (json.loads(browser.evaluate(_TEXTS)) for browser in (self.old, self.new))
        if not new or [text for text, *_ in old] != [text for text, *_ in new]:
            return f"it shows {len(old)} texts, which are not the {len(new)} that it should"
        away, text = max((max(abs(a[1] - b[1]), abs(a[2] - b[2])), a[0]) for a, b in zip(old, new, strict=True))
        return f"{text!r} is {away:.0f} px out of place" if away > TOLERANCE * self.height else ""


def on_the_tv(both: Comparison) -> None:
    daemon = both.daemon
    seat_and_bet(daemon)
    both.open(TV)
    for name in ("welcome", "race-card"):
        both.look(name)
    roll(daemon, *EARLY, *LATE[:6])
    both.look("course")
    roll(daemon, *LATE[6:])
    both.look("payout", ".rungs .new")
    for name in ("board", "accounts", "standings", "chart", "finish"):
        both.look(name)
    for _race in range(3):
        give(daemon, "next", overrule=True)
        roll(daemon, *[4] * 6)
        for player in TOKENS:
            give(daemon, "done", player=player)
    give(daemon, "next", overrule=True)
    for name in ("podium", "winners"):
        both.look(name)
    both.look("awards", ".awards .given")
    daemon.table.give(OPENING, AUTOMATIC)
    both.look("V65 auction")
    quick_trot(daemon)
    both.look("V65 race-card")
    give(daemon, "next")
    both.look("V65 course")


def quick_trot(daemon: Daemon) -> None:
    give(daemon, "new-game", game="v65", quick={"length": 20, "horses": [{"name": one, "form": "0"} for one in TOKENS]})


def on_a_phone(both: Comparison) -> None:
    daemon = both.daemon
    daemon.runtime.greetings.end_walk()
    daemon.runtime.greetings.dismiss_first_screen()
    both.open(PHONE, f"code={daemon.runtime.code}")
    both.look("phone V65", ".oval")
    give(daemon, "new-game", game="ready-set-bet", overrule=True)
    roll(daemon, *EARLY)
    both.look("phone race", ".track")
    for browser in (both.old, both.new):
        browser.evaluate("document.querySelector('header .menu').click()")
    both.look("phone menu", "dialog[open]")


def is_turned_away(old: OldBrowser, daemon: Daemon, pictures: Path) -> bool:
    old.ask("open", {"address": address(daemon), "size": TV})
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        if "HDMI" in (old.evaluate("document.readyState === 'complete' && document.body.innerText") or ""):
            old.photograph(pictures / "too-old.png")
            return True
    return False


def check(version: int, folder: Path) -> bool:
    (pictures := folder / f"pictures-{version}").mkdir(parents=True, exist_ok=True)
    with bare_companion() as daemon, old_browser(version, folder) as old:
        if f"Chrome/{version}." not in (agent := old.evaluate("navigator.userAgent")):
            sys.exit(f"This is not Chromium {version}: {agent}")
        if version < OLDEST_TV:
            told = is_turned_away(old, daemon, pictures)
            print(f"Chromium {version}: {'says' if told else 'FAILS to say'} that it is too old")
            return told
        with chromium() as browser:
            both = Comparison(daemon, old, browser.new_page(reduced_motion="reduce"), pictures)
            on_the_tv(both)
            if version >= OLDEST_PHONE:
                on_a_phone(both)
    print(f"Chromium {version}: {both.screens - both.faults} of {both.screens} screens are right. See {pictures}")
    return not both.faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--version", type=int, choices=ENGINES, action="append", help="default: all")
    parser.add_argument("--folder", type=Path, default=TOOLS / "old-engines", help="for the engines and their pictures")
    arguments = parser.parse_args()
    results = [check(version, arguments.folder) for version in arguments.version or ENGINES]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
