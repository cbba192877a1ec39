"""Films a short race for the README: the real TV view, over the strip's real frames drawn as glowing LEDs.

The page is filmed as it runs, so use a machine that is otherwise idle. The strip's frames are drawn afterwards, for
the very instants of the page's.
"""

import argparse
import base64
import io
import tempfile
import time
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.daemon import Daemon, companion
from companion.lights.arrangement import Arrangement
from companion.lights.frame import as_frame, race_picture
from companion.lights.timing import Instant
from companion.settings_file import SettingsFile
from companion.table.snapshot import Snapshot
from companion.table.table import fresh_id
from tools.glow import BOARD, glowing
from tools.install_test_tools import CHROMIUM_FLAGS, ROOT, find_chromium

# A made-up race. The film begins late in it, for the third crossing, a bonus and a close finish.
UNSEEN = (7, 6, 6, 8, 5, 7, 9, 9, 8, 8, 4, 7, 6, 10, 7, 5, 5, 8, 6, 6, 7, 3, 9, 8, 8, 7, 12, 6, 7, 4, 8, 7, 6, 9, 7)
FILMED = (8, 6, 7, 6, 7, 8, 8, 7, 7, 8, 8)
PLAYERS = {"Ada": "win:8", "Bo": "place:7", "Cy": "show:6"}
PACE, AFTER_THE_FINISH = 0.8, 4.5
SCREEN, WIDTH, FRAMES_A_SECOND = {"width": 1280, "height": 720}, 720, 9
# Under 800 kB. A whole frame now and then wipes out the ghosts that lossy frames leave of what has faded.
_WEBP: dict[str, Any] = {"quality": 30, "method": 4, "kmin": 11, "kmax": 12}
# Sixty LEDs are large enough to be seen in a small picture.
STRIP = Arrangement(60)
_NO_DEVICES = 'box.port = "off"\ncamera.source = "off"\nspeaker.engine = "off"\ndisplay.controller = "off"\n'

Film = list[tuple[float, bytes]]


def give(daemon: Daemon, kind: str, **fields: object) -> tuple[float, Snapshot]:
    return time.monotonic(), daemon.table.submit({"id": fresh_id(), "type": kind, **fields})


def film(daemon: Daemon) -> tuple[Film, list[tuple[float, Snapshot]]]:
    """The page's pictures and the table's snapshots, each with its time."""
    for name in PLAYERS:
        give(daemon, "join", name=name)
    for name, bet in PLAYERS.items():
        give(daemon, "place", player=name, value=5, bet=bet, square=1)
    for total in UNSEEN:
        give(daemon, "roll", total=total)
    pictures: Film = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        page = browser.new_page(viewport=SCREEN)
        page.goto(f"http://race.local:{daemon.address.port}/?view=tv")
        page.locator("body.unattended").wait_for()
        page.wait_for_timeout(1000)  # the buttons fade
        devtools, clocks_apart = page.context.new_cdp_session(page), time.time() - time.monotonic()

        def keep(frame: dict[str, Any]) -> None:
            pictures.append((frame["metadata"]["timestamp"] - clocks_apart, base64.b64decode(frame["data"])))
            devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        devtools.on("Page.screencastFrame", keep)
        # Without loss, so that what stands still is the same in every frame and takes no room in the film.
        devtools.send("Page.startScreencast", {"format": "png", "maxWidth": WIDTH})
        snapshots = [(time.monotonic(), daemon.table.snapshot)]
        for total in FILMED:
            page.wait_for_timeout(1000 * PACE)
            snapshots.append(give(daemon, "roll", total=total))
        page.wait_for_timeout(1000 * AFTER_THE_FINISH)
        devtools.remove_listener("Page.screencastFrame", keep)
        browser.close()
    return pictures, snapshots


def latest(timed: list[tuple[float, Any]], now: float) -> Any:
    return next((value for at, value in reversed(timed) if at <= now), timed[0][1])


def composed(picture: bytes, lights: bytes) -> Image.Image:
    screen, strip = Image.open(io.BytesIO(picture)), glowing(lights, pitch=WIDTH // (STRIP.leds + 2))
    frame = Image.new("RGB", (WIDTH, screen.height + strip.height + 12), BOARD)
    frame.paste(screen)
    frame.paste(strip, ((WIDTH - strip.width) // 2, screen.height + 6))
    return frame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=ROOT / "docs" / "race.webp")
    file = parser.parse_args().file
    with tempfile.TemporaryDirectory() as name:
        (settings := Path(name) / "settings.toml").write_text(_NO_DEVICES)
        with companion(SettingsFile(settings), Path(name) / "data", "127.0.0.1", 0) as daemon:
            pictures, snapshots = film(daemon)
    began, ended = snapshots[0][0], snapshots[-1][0] + AFTER_THE_FINISH
    times = [began + step / FRAMES_A_SECOND for step in range(int((ended - began) * FRAMES_A_SECOND))]
    lights = (as_frame(race_picture(Instant.of(latest(snapshots, now), now), STRIP), STRIP) for now in times)
    first, *rest = (composed(latest(pictures, now), lit) for now, lit in zip(times, lights, strict=True))
    first.save(file, save_all=True, append_images=rest, duration=1000 // FRAMES_A_SECOND, **_WEBP)
    print(f"{file}: {len(times)} frames from {len(pictures)} of the page, {file.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
