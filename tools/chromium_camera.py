"""Chromium as a phone whose camera is a video file, and its way from the QR code past the certificate's warning."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import Browser, BrowserType, Page

from tools.install_test_tools import CHROMIUM_FLAGS, find_whole_chromium


def write_video(path: Path, pictures: Sequence[np.ndarray]) -> None:
    """As YUV4MPEG, over what is there. Chromium plays it in a loop, and reads each frame from the disk as it goes."""
    height, width = pictures[0].shape[:2]
    header = f"YUV4MPEG2 W{width} H{height} F30:1 Ip A1:1 C420jpeg\n".encode()
    frames = (b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes() for picture in pictures)
    path.touch()
    with path.open("r+b", buffering=0) as file:
        file.write(header + b"".join(frames))


def launch_with_video(chromium: BrowserType, video: Path) -> Browser:
    camera = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    flags = [*CHROMIUM_FLAGS, *camera, f"--use-file-for-fake-video-capture={video}"]
    return chromium.launch(executable_path=find_whole_chromium(), args=flags)


def pass_the_warning(page: Page) -> None:
    """From the page that the QR code opens, by the taps that it names."""
    page.locator("a.primary").click()
    page.get_by_role("button", name="Advanced").click()
    page.get_by_role("link", name="Proceed to race.local").click()
    page.locator(".camera-screen").wait_for()
