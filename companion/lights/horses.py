"""Draws the horses: standing, moving, leading, lapped and about to throw."""

from itertools import islice

from companion.games.colours import Colour, Rhythm
from companion.games.moments import Moment
from companion.games.track import Runner
from companion.lights.pixels import DARK, GOLD, Picture, dim, fill, pulse, share
from companion.lights.scene import Scene, Spot
from companion.lights.timing import BONUS, MOVE, ORDER, TRAIL

_FOLLOWER, _LAPPED = 0.55, 0.3
# The dips of a rhythm leave the horse brighter than any mark. None is as quick as three a second.
_DIP = 0.45
_BEAM = 4


def draw_horses(
    picture: Picture, scene: Scene, moves: dict[str | None, tuple[Moment, float]], now: float, finished: float
) -> None:
    """`moves` has each horse's latest, and its age. `finished` is the seconds since the finish."""
    track = scene.track
    standing: dict[int, list[Colour]] = {}
    for runner in track.runners:
        if (spot := scene.spots.get(runner.horse)) is None:
            continue
        level = 1.0 if runner.horse in track.leaders else _LAPPED if runner.horse in track.lapped else _FOLLOWER
        if runner.horse == track.turn:
            _beam(picture, scene, spot, runner.colour, now)
        if runner.horse == track.winner and finished < ORDER:
            level *= 0.6 + 0.4 * pulse(finished, 1)
        colour = dim(runner.colour, level * _beat(runner.rhythm, now))
        move, age = moves.get(runner.horse, (None, 0))
        # A move ends at once if an undo has made it untrue.
        if move and move.to == runner.space and not _gallop(picture, scene, runner, move, age):
            continue
        for pixel in spot.pixels:
            standing.setdefault(pixel, []).append(colour)
        if runner.horse in track.lapped and spot.width >= 3:
            for pixel in Spot(spot.path, spot.start + 1, spot.width - 2).pixels:
                standing[pixel].pop()
    for pixel, colours in standing.items():
        picture[pixel] = colours[int(now * 2) % len(colours)] if colours else DARK


def _beat(rhythm: Rhythm, now: float) -> float:
    if rhythm == "slow":
        return _DIP + (1 - _DIP) * pulse(now, 0.5)
    return _DIP if rhythm == "quick" and now % 0.5 >= 0.25 else 1.0


def _beam(picture: Picture, scene: Scene, spot: Spot, colour: Colour, now: float) -> None:
    """Ripples away in front of the horse that is to throw, past any that stand there."""
    taken = {pixel for other in scene.spots.values() for pixel in other.pixels}
    ahead = (spot.path[(spot.start + along) % len(spot.path)] for along in range(len(spot.path)))
    for along, step in enumerate(islice((step for step in ahead if taken.isdisjoint(step)), _BEAM)):
        fill(picture, step, dim(colour, (0.06 + 0.09 * pulse(now - along / 6, 1.2)) * (1 - along / (_BEAM + 2))))


def _gallop(picture: Picture, scene: Scene, runner: Runner, move: Moment, age: float) -> bool:
    """Draws a horse on its way, and its trail. Returns whether it has arrived."""
    track, spot, origin = scene.track, scene.spots[runner.horse], move.origin or 0
    lasts = BONUS if move.bonus else MOVE
    if age >= lasts + TRAIL:
        return True
    path, laps = spot.path, track.laps_left(origin) - track.laps_left(runner.space)
    was = share(track.drawn_at(origin), track.spaces, len(path))
    start = was[min(len(was) - 1, (len(was) + 1) // 2)]  # the middle, after the mark
    distance = spot.start + spot.width // 2 + max(-1, min(1, laps)) * len(path) - start
    way, run = (1 if distance >= 0 else -1), abs(distance) * _eased(min(1, age / lasts))
    glow = min(1, (lasts + TRAIL - age) / TRAIL)
    for along in range(max(0, int(run) - 24), int(run) + 1):
        spark = 0.25 if (along + int(age * 20)) % 3 == 0 else 0.08
        trail = dim(GOLD, spark * glow) if move.bonus else dim(runner.colour, 0.2 * glow * 0.7 ** (run - along))
        if any(trail):
            fill(picture, path[(start + way * along) % len(path)], trail)
    if age >= lasts:
        return True
    # Its new place glows from the first frame, and its light is shared between two LEDs as it passes.
    fill(picture, spot.pixels, dim(runner.colour, 0.12))
    for along, level in ((int(run), 1 - run % 1), (int(run) + 1, run % 1)):
        if along <= abs(distance):
            fill(picture, path[(start + way * along) % len(path)], dim(runner.colour, 0.15 + 0.7 * level))
    return False


def _eased(progress: float) -> float:
    """Off quickly, and slowing to a stop."""
    return 1 - (1 - progress) ** 2
