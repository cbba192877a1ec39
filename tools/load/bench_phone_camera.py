"""Chromium as the camera's phone, on loopback: the time from the dice's rest to their roll, and the upload rate."""

import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from companion.daemon import companion
from companion.settings_file import SettingsFile
from tools.chromium_camera import launch_with_video, pass_the_warning, write_video
from tools.dice.footage import Frame, Rig

THROWS = [(1, 2), (4, 5), (6, 6), (2, 3), (4, 4), (5, 6), (1, 3), (3, 4), (2, 4), (5, 5)] * 2
_SIZE = (640, 480)
# A corner's faint shade says what the film shows: a still tray, play, or dice that have come to rest.
_STILL, _PLAY, _RESTING = 100, 108, 116
_SETTINGS = 'host_code = "bench"\nbox.port = "off"\nnumpad.device = "off"\nspeaker.engine = "off"\n'
# Notes when each part of the film comes out of the camera, and what is sent meanwhile.
_PROBE = """() => {
  const video = document.querySelector("html > video");
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const send = fetch;
  Object.assign(window, { parts: [], sent: [] });
  window.fetch = (path, how) => (path === "/api/frames" && sent.push([Date.now(), how.body.size]), send(path, how));
  video.requestVideoFrameCallback(function note(_now, { captureTime, presentationTime }) {
    pen.drawImage(video, 0, 0, 4, 4, 0, 0, 4, 4);
    const part = Math.round((pen.getImageData(1, 1, 1, 1).data[1] - 100) / 8);
    if (part !== parts.at(-1)?.[1]) parts.push([performance.timeOrigin + (captureTime ?? presentationTime), part]);
    video.requestVideoFrameCallback(note);
  });
}"""


def film() -> list[np.ndarray]:
    rig, pictures = Rig(3), []

    def add(frames: Iterable[Frame], shade: int) -> None:
        for picture, _ in frames:
            pictures.append(cv2.resize(picture, _SIZE))
            pictures[-1][:8, :8] = shade

    add(rig.wait(8), _STILL)
    for faces in THROWS:
        add(rig.throw(faces, rest=0), _PLAY)
        pictures[-1][:8, :8] = _RESTING
        add(rig.wait(0.5), _RESTING)
    add([*rig.take(), *rig.wait(1)], _PLAY)
    return pictures


def rate(sent: list[list[float]], start: float, end: float) -> str:
    sizes, seconds = [size for at, size in sent if start <= at < end], (end - start) / 1000
    return f"{len(sizes) / seconds:.1f} frames and {sum(sizes) / seconds / 1000:.0f} kB a second"


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, rolled = Path(name), dict[int, float]()
        write_video(folder / "film.y4m", film())
        (folder / "settings.toml").write_text(_SETTINGS)
        with companion(SettingsFile(folder / "settings.toml"), folder / "data", "127.0.0.1", 0) as daemon:
            host = {"Authorization": "Bearer bench"}
            path = daemon.app.test_client().post("/page/phone-camera/invite", json={}, headers=host).json["path"]
            daemon.table.submit({"id": "start", "type": "next"})
            page = launch_with_video(playwright.chromium, folder / "film.y4m").new_page()
            page.goto(f"http://race.local:{daemon.address.port}{path}")
            with daemon.table.snapshots.calling(lambda now: rolled.setdefault(now.state.throws, 1000 * time.time())):
                pass_the_warning(page)
                page.locator("html > video").wait_for(state="attached")
                page.evaluate(_PROBE)
                page.wait_for_function("() => parts.length > 1 && parts.at(-1)[1] === 0", polling=500, timeout=120_000)
            parts, sent = page.evaluate("[parts, sent]")
            totals = [roll.figure if (roll := daemon.table.snapshot.state.thrown(at)) else None for at in rolled if at]
    print(f"{len(totals)} rolls of {len(THROWS)} throws; all right: {totals == [sum(faces) for faces in THROWS]}")
    rests = [at for at, part in parts if part == 2]
    delays = [at - rests[number - 1] for number, at in rolled.items() if number]
    print(f"From rest to the roll: median {median(delays):.0f} ms, longest {max(delays):.0f} ms")
    print(f"Still, in a race: {rate(sent, parts[1][0] - 5000, parts[1][0])}")
    print(f"In play: {rate(sent, parts[1][0], rests[-1])}")


if __name__ == "__main__":
    main()
