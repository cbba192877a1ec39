"""The pictures that take the race's place: win, place and show, and the champions of the game."""

import math

from companion.games.colours import Colour
from companion.lights.pixels import DARK, GOLD, Picture, at_power, fill, share
from companion.lights.scene import Scene
from companion.lights.timing import CEREMONY

# Where each block begins and ends, in twentieths of the track: win, place and show.
_BLOCKS = ((11, 20), (4, 10), (0, 3))
_RISING = 0.5


def podium(scene: Scene, age: float) -> Picture:
    """Three blocks grow, show first. The longest, at the finish, is the winner. Horses that tie share a block."""
    picture, course = [DARK] * scene.size, scene.course
    for place, (runners, (first, last)) in enumerate(zip(scene.track.podium, _BLOCKS, strict=True)):
        block = course[math.ceil(first * len(course) / 20) : last * len(course) // 20]
        grown = len(block) * min(1, (age + 0.1) / _RISING - (2 - place) * 0.5)
        for index, runner in enumerate(runners):
            for along in share(index, len(runners), len(block)):
                if along < grown:
                    fill(picture, block[along], at_power(runner.colour, 30 if place else 45))
    return picture


def ceremony(scene: Scene, colours: tuple[Colour, ...], age: float) -> Picture:
    """Waves of the champions' colours roll out from the middle, with gold between them, and then lie still."""
    picture, course = [DARK] * scene.size, scene.course
    for along, step in enumerate(course):
        fill(picture, step, wave(colours, abs(along - len(course) // 2), age))
    return picture


def wave(colours: tuple[Colour, ...], distance: int, age: float) -> Colour:
    number, place = divmod(distance - int(min(age, CEREMONY) * 12), 12)
    power = 1.0 if age < CEREMONY else 0.3
    return at_power(GOLD, 60 * power) if place == 0 else at_power(colours[number % len(colours)], 5 * place * power)
