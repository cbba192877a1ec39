"""Lays a race out on rows of LEDs side by side, with a lane for each horse."""

from companion.games.colours import Colour
from companion.games.track import Runner, Track
from companion.lights.line import along_runs, has_room
from companion.lights.pixels import DARK, GOLD, Path, Step, at_power, dim, path_of, share
from companion.lights.scene import DENSE, Scene, Spot, marked_spaces

# Columns for each space, from which marks get LEDs of their own. With fewer, a horse may stand on its mark.
_ROOMY = 3
_WIDEST_LANE = 2


def in_lanes(track: Track, rows: range, columns: int) -> Scene:
    """`rows` are the last of the picture. With fewer rows than horses, neighbours share one."""
    lanes: dict[range, list[Runner]] = {}
    for lane, runner in enumerate(track.runners):
        lanes.setdefault(_rows_of(lane, len(track.runners), rows), []).append(runner)
    lanes = lanes or {rows: []}
    runs = [(path_of(own, columns), runners) for own, runners in lanes.items()]
    course = path_of(range(min(own.start for own in lanes), max(own.stop for own in lanes)), columns)
    most = max(len(runners) for _, runners in runs)
    if (most > 1 or columns >= _ROOMY * track.spaces) and has_room(track, columns, most):
        return along_runs(track, rows.stop * columns, course, runs)
    return _on_the_marks(track, rows.stop * columns, course, runs)


def _on_the_marks(track: Track, size: int, course: Path, runs: list[tuple[Path, list[Runner]]]) -> Scene:
    columns = len(course)
    marked = range(track.spaces) if columns >= track.spaces else marked_spaces(track, columns // 2)
    marks = {space: course[share(space, track.spaces, columns).start] for space in marked}
    line = marks[track.mark.space] if track.mark else []
    spots: dict[str, Spot] = {}
    scenery: list[tuple[Step, Colour]] = []
    for lane, (path, runners) in enumerate(runs):
        for runner in (runner for runner in runners if not runner.out):
            own = share(track.drawn_at(runner.space), track.spaces, columns)
            column = own[len(own) // 2]
            spots[runner.horse] = Spot(path, column)
            if runner.horse in track.lapped:
                spots[runner.horse] = Spot(path, max(0, min(column - 1, columns - 3)), 3)
            elif runner.home:
                scenery.append((Spot(path, 0, columns).pixels, dim(GOLD, 0.25)))
            elif runner.horse in track.leaders:
                lead = [pixel for pixel in Spot(path, 0, column).pixels if pixel not in line]
                scenery.append((lead, at_power(runner.colour, 16)))
            if track.mark and own.start == column and runner.space == track.mark.space:
                # The line opens round a horse that stands on it.
                scenery += [(beside[column], DARK) for beside, _ in runs[max(0, lane - 1) : lane + 2]]
    return Scene(track, size, course, marks, spots, scenery, DENSE if columns >= track.spaces else DENSE / 2)


def _rows_of(lane: int, lanes: int, rows: range) -> range:
    """Lanes are equally wide, and the rows left over make a margin on both sides."""
    if lanes > len(rows):
        own = share(lane, lanes, len(rows))
        return rows[own.start : own.stop]
    pitch, spare = divmod(len(rows), lanes)
    first = spare // 2 + lane * pitch
    return rows[first : first + min(pitch, _WIDEST_LANE)]
