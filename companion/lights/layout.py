"""Chooses how a race is laid out on a strip."""

from functools import lru_cache

from companion.games.track import Track
from companion.lights.arrangement import Arrangement
from companion.lights.lanes import in_lanes
from companion.lights.line import along_runs
from companion.lights.oval import on_the_oval
from companion.lights.panel import LANE_ROWS
from companion.lights.pixels import path_of
from companion.lights.scene import Scene


# Every frame between two throws has the same scene.
@lru_cache(maxsize=8)
def laid_out(strip: Arrangement, track: Track) -> Scene:
    rows, columns = strip.shape
    if strip.layout == "panel":
        return on_the_oval(track) if track.oval else in_lanes(track, LANE_ROWS, columns)
    if rows > 1:
        return in_lanes(track, range(rows), columns)
    path = path_of(range(1), columns)
    return along_runs(track, columns, path, [(path, track.runners)])
