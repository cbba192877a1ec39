"""Labels what fools a model as no die: python -m tools.dice.decoys LABELS... --models FOLDER."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from companion.vision.dice.finding.faces import FaceNetwork
from companion.vision.dice.finding.finder import Finder
from companion.vision.dice.finding.reader import MODELS
from tools.dice.samples import DECOY, aimed_at_a_die
from tools.dice.scenes import LABEL

_TRIED_A_SCENE = 5


def add_decoys(path: Path, finder: Finder, faces: FaceNetwork) -> int:
    labels = np.load(path)
    dice = labels[labels["face"] != DECOY]
    pictures = np.load(str(path).replace(".labels.", ".pictures."), mmap_mode="r")
    starts = np.searchsorted(dice["scene"], np.arange(len(pictures) + 1))
    decoys = []
    for scene, picture in enumerate(np.asarray(pictures)):
        its_dice = dice[starts[scene] : starts[scene + 1]]
        misses = [p for p in finder.places(picture) if not aimed_at_a_die(its_dice, p.x, p.y, p.size)]
        for place in misses[:_TRIED_A_SCENE]:
            if faces.view(picture, place).place.score > 0.1:
                row = scene, place.x, place.y, place.size, DECOY, False, False, 0, np.nan, 1
                decoys.append(row)
    labels = np.concatenate([labels, np.array(decoys, LABEL)])
    np.save(path, labels[np.argsort(labels["scene"], kind="stable")])
    return len(decoys)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, nargs="+")
    parser.add_argument("--models", type=Path, default=MODELS)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    finder = Finder(options.models / "finder.onnx")
    faces = FaceNetwork(options.models / "faces.onnx")
    for path in options.labels:
        print(f"{path}: {add_decoys(path, finder, faces)} decoys", flush=True)


if __name__ == "__main__":
    main()
