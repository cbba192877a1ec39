"""A race laid out on some shape of lights: where its marks and its horses are, before anything moves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.games.colours import Colour
from companion.games.track import Track
from companion.lights.pixels import DARK, GOLD, GREEN, RED, WHITE, Path, Picture, Step, dim, fill

# The ground is far dimmer than any horse, so that a white horse is not taken for a mark, nor a red one for the line.
_MARK, _FIFTH, _FINISH, _LINE = 5, 20, 30, 36
# Where the marks fill whole columns, they are fainter still.
DENSE = 0.55
HOME_GROUND = dim(GOLD, 0.08)


@dataclass(frozen=True)
class Spot:
    """Where a horse stands: `width` steps of a path, from `start` on."""

    path: Path
    start: int
    width: int = 1

    @cached_property
    def pixels(self) -> list[int]:
        return [pixel for step in self.path[self.start : self.start + self.width] for pixel in step]


@dataclass(frozen=True)
class Scene:
    """`marks` has the pixels of each space that is marked, and `course` runs the whole track across all its lanes."""

    track: Track
    size: int
    course: Path
    marks: Mapping[int, Step]
    spots: Mapping[str, Spot]
    scenery: Sequence[tuple[Step, Colour]] = ()  # lies over the marks
    glow: float = 1.0

    @cached_property
    def ground(self) -> Picture:
        picture = [DARK] * self.size
        colours = mark_colours(self.track, self.glow)
        for space, pixels in self.marks.items():
            fill(picture, pixels, colours(space))
        for pixels, colour in self.scenery:
            fill(picture, pixels, colour)
        return picture


def mark_colours(track: Track, glow: float = 1.0) -> Callable[[int], Colour]:
    """For each space. Marks are white, but take the colour of the horse that is to throw, and turn red in an alert."""
    if to_throw := track.runner(track.turn):
        plain, fifth = (dim(to_throw.colour, 1.5 * level * glow / 255) for level in (_MARK, _FIFTH))
    else:
        plain = dim(RED if track.alert and not track.winner else WHITE, _MARK * glow / 255)
        fifth = dim(WHITE, _FIFTH * glow / 255)
    own = {0: plain, track.spaces - 1: dim(GREEN, _FINISH * glow / 255)}
    if track.mark:
        own[track.mark.space] = dim(track.mark.colour, _LINE * glow / 255)
    return lambda space: own.get(space, plain if space % 5 else fifth)


def marked_spaces(track: Track, room: int) -> list[int]:
    """Every space but the gate. With room for fewer marks than that, every fifth, tenth or so, and the finish."""
    always = {track.spaces - 1, *([track.mark.space] if track.mark else [])}
    choices = (sorted({*range(every, track.spaces, every), *always}) for every in (1, 5, 10, 50, 100))
    return next((spaces for spaces in choices if len(spaces) <= room), sorted(always))
