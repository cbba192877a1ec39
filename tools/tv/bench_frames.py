"""Measures Ready Set Bet's race screen at 1080p: frames a second with the CPU slowed, and work between rolls.

Chromium has no graphics card here, so it also composes each frame in software. The frame rate needs an idle machine.
The main thread's CPU time, which is what Chromium's throttle slows, does not.
"""

import argparse
import os
import statistics
from collections.abc import Callable
from itertools import pairwise

from playwright.sync_api import Browser, Page

from companion.daemon import Daemon
from tools.tv.stage import EARLY, LATE, address, bare_companion, chromium, give, roll, seat_and_bet

SLOWED = 6
PACE_MS = 1000
# Every horse has left the gate by then, and the rest of the race has bonuses and the closing of the bets.
UNMEASURED, MEASURED = EARLY[:27], (*EARLY[27:], *LATE[:-1])
# Longer than the TV's own timers, which turn its pages and refresh its reports.
LULL_MS = 12_000
FRAMES = 120

_NOTE_FRAMES = """() => {
  window.frameTimes = [];
  const note = (time) => { frameTimes.push(time); requestAnimationFrame(note); };
  requestAnimationFrame(note);
}"""
_AWAIT_FRAMES = "async (frames) => { while (frames--) await new Promise(requestAnimationFrame); }"


def watch(browser: Browser, daemon: Daemon) -> Page:
    seat_and_bet(daemon)
    roll(daemon, *UNMEASURED)
    page = browser.new_page(viewport={"width": 1920, "height": 1080})
    page.goto(address(daemon))
    page.locator("body.unattended .course").wait_for()
    page.wait_for_timeout(1000)  # the buttons fade
    return page


def work(browser: Browser, page: Page, during: Callable[[], object]) -> dict[str, float]:
    """By how much Chromium's own counters grow. Times are CPU time, in seconds."""
    devtools, whole = page.context.new_cdp_session(page), browser.new_browser_cdp_session()
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def counters() -> dict[str, float]:
        own = {one["name"]: one["value"] for one in devtools.send("Performance.getMetrics")["metrics"]}
        return own | {
            "AllProcesses": sum(one["cpuTime"] for one in whole.send("SystemInfo.getProcessInfo")["processInfo"])
        }

    before = counters()
    during()
    return {name: value - before[name] for name, value in counters().items()}


def race(page: Page, daemon: Daemon) -> None:
    """At a roll a second, with the caller's captions."""
    for total in MEASURED:
        roll(daemon, total)
        page.wait_for_timeout(PACE_MS)


def frame_rate(browser: Browser, slowed: int) -> str:
    with bare_companion() as daemon, watch(browser, daemon) as page:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        page.evaluate(_NOTE_FRAMES)
        race(page, daemon)
        gaps = [after - before for before, after in pairwise(page.evaluate("frameTimes"))]
    return (
        f"{1000 / statistics.fmean(gaps):.1f} frames a second with the CPU slowed {slowed} times;"
        f" 95% within {sorted(gaps)[len(gaps) * 95 // 100]:.0f} ms, and the longest {max(gaps):.0f} ms"
    )


def cost_of_a_roll(browser: Browser) -> str:
    with bare_companion() as daemon, watch(browser, daemon) as page:
        done = work(browser, page, lambda: race(page, daemon))
    main_thread, layouts = 1000 * done["TaskDuration"] / len(MEASURED), done["LayoutCount"] / len(MEASURED)
    return f"A roll, with its captions: {main_thread:.0f} ms on the main thread, and {layouts:.1f} layouts"


def cost_between_rolls(browser: Browser) -> str:
    """A caption is new text, so the caller makes no remarks."""
    with bare_companion() as daemon:
        give(daemon, "set", commentary="numbers")
        with watch(browser, daemon) as page:
            page.wait_for_timeout(3 * PACE_MS)
            lull = work(browser, page, lambda: page.wait_for_timeout(LULL_MS))
            done = work(browser, page, lambda: page.evaluate(_AWAIT_FRAMES, FRAMES))
    main_thread, whole = (1000 * done[name] / FRAMES for name in ("TaskDuration", "AllProcesses"))
    return (
        f"A frame between rolls: {main_thread:.2f} ms on the main thread, and {whole:.1f} ms in all of Chromium\n"
        f"{LULL_MS // 1000} s with no roll: {lull['LayoutCount']:.0f} layouts"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu-only", action="store_true", help="leave out the frame rates, on a busy machine")
    rates = () if parser.parse_args().cpu_only else (1, SLOWED)
    load = os.getloadavg()[0]
    with chromium() as browser:
        print(f"Chromium {browser.version}; {os.cpu_count()} cores, with a load of {load:.1f} beforehand")
        print(cost_between_rolls(browser), cost_of_a_roll(browser), sep="\n")
        for slowed in rates:
            print(frame_rate(browser, slowed))


if __name__ == "__main__":
    main()
