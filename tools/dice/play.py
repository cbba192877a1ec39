"""Rendered evenings: a random rig, its Camera set-up, and twenty throws with mishaps."""

from collections.abc import Iterator

import numpy as np

from companion.vision.dice.finding.reader import Reader
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.lesson import Lesson
from tools.dice.footage import Frame, Rig
from tools.dice.looks import PLAIN, TROT

THROWS_A_RIG = 20


def rig_for(seed: int, fps: float = 30, kind: type[Rig] = Rig) -> Rig:
    """A third of the rigs have a trot die with numerals, and another third two identical dice."""
    rig = kind(seed, fps=fps, trot="numerals" if seed % 3 == 0 else None)
    if seed % 3 == 1:
        rig.looks[1] = rig.looks[0]
    rng = np.random.default_rng([seed, 2])
    rig.flicker, rig.sway = rng.choice([0, 0.05, 0.1]), rng.choice([0, 0.7, 1.5])
    return rig


def set_up(rig: Rig, reader: Reader) -> Knowledge | None:
    """Lays the dice as each step asks, confirms where it is asked to, and lays them anew if that is not enough."""
    marked = rig.looks[0].faces == TROT
    lesson = Lesson(reader, (TROT if marked else PLAIN, PLAIN), marked=marked)
    for _ in range(3 * len(lesson.steps)):
        if (wanted := lesson.wanted) is None:
            return lesson.knowledge()
        for frame in rig.show(wanted):
            lesson.feed(*frame)
        if lesson.wanted == wanted:
            lesson.confirm()
            for frame in rig.wait(0.8):
                lesson.feed(*frame)
                if lesson.wanted != wanted:
                    break
    return None


def play(rig: Rig, seed: int) -> Iterator[Frame]:
    """Throws with rests of 0.3 s. A fifth repeat the faces, a tenth land flush, and a third are then disturbed."""
    rng = np.random.default_rng([seed, 1])
    faces = [3, 4]
    yield from rig.wait(0.2)
    for _ in range(THROWS_A_RIG):
        if rng.random() > 0.2:
            faces = [int(rng.choice(look.faces)) for look in rig.looks[:2]]
        yield from rig.throw(faces, rest=0.3, flush=rng.random() < 0.1)
        mishap = rng.random()
        if mishap < 0.12:
            yield from rig.pass_hand(hover=rng.choice([0, 0.3]))
        elif mishap < 0.24:
            yield from rig.nudge(int(rng.integers(2)), rng.uniform(0.2, 1.2))
        elif mishap < 0.29:
            rig.brightness = rng.uniform(0.55, 1.15)
        elif mishap < 0.33:
            yield from rig.push_tray(*rng.normal(0, 6, 2))
        if mishap < 0.33:
            yield from rig.wait(0.4)
    yield from rig.take()
    yield from rig.wait(0.2)
