"""Labels what fools the half-trained networks as no die, so that training comes back to it."""

from pathlib import Path

import numpy as np

from companion.vision.dice.finding.faces import FaceNetwork
from companion.vision.dice.finding.finder import FEW_LEVELS, Finder
from tools.dice.samples import aimed_at_a_die
from tools.dice.scenes import DECOY, LABEL, decoy_label

_TRIED_A_SCENE = 5


def label_decoys(path: Path, finder: Finder, faces: FaceNetwork) -> int:
    labels = np.load(path)
    dice = labels[labels["face"] != DECOY]
    pictures = np.load(str(path).replace(".labels.", ".pictures."), mmap_mode="r")
    starts = np.searchsorted(dice["scene"], np.arange(len(pictures) + 1))
    decoys = []
    for scene, picture in enumerate(np.asarray(pictures)):
        its_dice = dice[starts[scene] : starts[scene + 1]]
        misses = [p for p in finder.places(picture, FEW_LEVELS) if not aimed_at_a_die(its_dice, p.x, p.y, p.size)]
        for place in misses[:_TRIED_A_SCENE]:
            if faces.view(picture, place).place.score > 0.1:
                decoys.append((scene, *decoy_label(place.x, place.y, place.size)[1:]))
    labels = np.concatenate([labels, np.array(decoys, LABEL)])
    np.save(path, labels[np.argsort(labels["scene"], kind="stable")])
    return len(decoys)
