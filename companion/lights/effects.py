"""What happens on the ground, under the horses: the start, a crossing, an alert, a question and the finish."""

from companion.games.moments import Kind, Moment
from companion.lights.pixels import GOLD, GREEN, RED, VIOLET, Picture, Step, dim, fill, pulse
from companion.lights.scene import Scene
from companion.lights.timing import ALERT, CROSSING, START


def show_moment(picture: Picture, scene: Scene, moment: Moment, age: float) -> None:
    """A look ends at once if an undo has made it untrue."""
    track, course = scene.track, scene.course
    runner = track.runner(moment.horse)
    match moment.kind:
        case Kind.START if age < START:
            front, tail = round((len(course) - 1) * age / START), max(3, len(course) // 6)
            for behind in range(min(tail, front + 1)):
                fill(picture, course[front - behind], dim(GREEN, 0.2 * (1 - behind / tail)))
        case Kind.HOME if runner and runner.space >= track.finish and age < CROSSING:
            for step in course[len(course) * 9 // 10 :]:
                fill(picture, step, dim(runner.colour, 0.25 * (1 - age / CROSSING)))
        case Kind.CROSSING if runner and track.mark and runner.space >= track.mark.space and age < CROSSING:
            flare = dim(track.mark.colour, 0.15 + 0.25 * (1 - age / CROSSING))
            fill(picture, scene.marks[track.mark.space], flare)
        case Kind.ALERT if track.alert and not track.winner and age < ALERT:
            # Two flashes a second: three or more can bring on seizures.
            flash = dim(RED, 0.01 + 0.14 * pulse(age, 2))
            for step in course:
                fill(picture, step, flash)


def show_question(picture: Picture, scene: Scene, now: float) -> None:
    colour = dim(VIOLET, 0.015 + 0.045 * pulse(now, 1))
    for pixels in _plain_marks(scene).values():
        fill(picture, pixels, colour)


def show_finish(picture: Picture, scene: Scene, age: float) -> None:
    """Gold runs along the marks, and leaves the order to be read."""
    for space, pixels in _plain_marks(scene).items():
        if (space - int(age * 10)) % 5 == 0:
            fill(picture, pixels, dim(GOLD, 0.06))


def _plain_marks(scene: Scene) -> dict[int, Step]:
    line = scene.track.mark and scene.track.mark.space
    return {space: pixels for space, pixels in scene.marks.items() if space != line}
