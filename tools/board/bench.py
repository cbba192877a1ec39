"""Measures the board reader on rendered photos in styles that it never trained on: python -m tools.board.bench."""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.vision.board.networks import MODELS
from companion.vision.board.reader import BoardReader
from companion.vision.board.reading import BadPhoto, Token
from companion.vision.board.rules import judged
from tools.board.render import HELD_OUT, Laid, random_photo


class Score:
    """A wrong token is one that is misread, made up or missed. A refused photo's tokens count as not found."""

    def __init__(self, title: str) -> None:
        self.title, self.counts, self.doubts = title, Counter(), Counter()

    def add(self, laid: Sequence[Laid], tokens: Sequence[Token] | None) -> list[str]:
        """Returns what was wrong and not asked about."""
        self.counts.update(boards=1, laid=len(laid), refused=int(tokens is None))
        if tokens is None:
            return []
        truth, offered = {token[:4] for token in laid}, {spot for token in tokens for spot in token.spots}
        read = {(token.bet, token.square, token.colour, token.value): token for token in tokens}
        missed = [f"missed {token[:4]}" for token in laid if token.spot not in offered]
        silent = [f"wrongly sure of {kind}" for kind, token in read.items() if token.sure and kind not in truth]
        self.doubts.update(token.doubts[0].value for token in tokens if token.doubts)
        self.counts.update(
            found=len(laid) - len(missed), right=len(truth & set(read)), spoilt=int(bool(missed or silent))
        )
        return missed + silent

    def __str__(self) -> str:
        count = self.counts
        return (
            f"{self.title}: {count['boards']} boards, {count['refused']} refused; {count['laid']} tokens, "
            f"{count['found'] / count['laid']:.2%} found, {count['right'] / count['laid']:.2%} right; "
            f"{self.doubts.total() / count['boards']:.2f} questions a board {dict(self.doubts)}; "
            f"{count['spoilt']} boards with a wrong token that was not asked about"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=500)
    parser.add_argument("--first", type=int, default=0, help="the first seed; tune on those from 1000")
    parser.add_argument("--models", type=Path, default=MODELS)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, seconds, unseen = BoardReader(options.models), [], 0
    untold, told = Score("Not told who plays"), Score("Told the colours")
    for seed in range(options.first, options.first + options.boards):
        photo, laid = random_photo(seed, HELD_OUT)
        started = time.process_time()
        try:
            reading = reader.read(photo.picture)
        except BadPhoto as refusal:
            reading = None
            print(f"seed {seed}: refused, {refusal}")
        seconds.append(time.process_time() - started)
        unseen += bool(reading and reading.unseen)
        if wrong := untold.add(laid, reading and reading.tokens):
            print(f"seed {seed}: {'; '.join(wrong)}")
        # Eight colours lay their tokens here with both their 3s, so the reader is told of no more than six.
        playing = {token.colour for token in laid}
        told.add(laid, reading and judged(reading.sightings, playing if len(playing) < 7 else None))
    print(untold, told, sep="\n")
    print(f"Boards with a spot that was wrongly called unseen: {unseen}")
    print(f"Processor time for a photo: median {np.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
