"""Measures one photo's time and memory, decoding included, on Linux: python -m tools.board.bench_memory."""

import multiprocessing
import re
import time
from pathlib import Path

import cv2

from companion.vision.board.reader import BoardReader
from companion.vision.board.reading import LONGEST_SIDE
from companion.vision.photos import decode_photo
from tools.board.render import PLAIN, random_photo


def _megabytes(kind: str) -> float:
    return int(re.search(rf"{kind}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def _measure(title: str, jpeg: bytes) -> None:
    """In a fresh process, so this is a reader's first photo."""
    cv2.setNumThreads(1)
    before, started = _megabytes("VmRSS"), time.process_time()
    tokens = BoardReader().read(decode_photo(jpeg, LONGEST_SIDE)).tokens
    seconds = time.process_time() - started
    print(f"{title}, {len(tokens)} tokens: {seconds:.2f} s, {_megabytes('VmHWM') - before:.0f} MB more at most")


def main() -> None:
    picture = random_photo(0, PLAIN)[0].picture
    for longest in (2048, 3000, 4032, 9248):
        zoom = longest / max(picture.shape)
        large = cv2.resize(picture, None, fx=zoom, fy=zoom)
        title, jpeg = f"{large.size / 3e6:.0f} megapixels", cv2.imencode(".jpg", large)[1].tobytes()
        process = multiprocessing.get_context("spawn").Process(target=_measure, args=(title, jpeg))
        process.start()
        process.join()


if __name__ == "__main__":
    main()
