"""The lights as they lie on the table, for a page to draw."""

from dataclasses import replace
from itertools import chain

from msgspec import Struct

from companion.games.catalogue import FIRST_GAME, game_named
from companion.games.commands import NewGame
from companion.games.track import LastThrow, Track
from companion.lights.arrangement import Arrangement
from companion.lights.dimming import dimmed
from companion.lights.frame import race_picture
from companion.lights.layout import laid_out
from companion.lights.pixels import Picture
from companion.lights.timing import Instant

# How far along each lane's horse is in a made-up race.
_SPREAD = (0.2, 0.35, 0.45, 0.45, 0.8, 0.67, 0.45, 0.2, 0.07)


class Preview(Struct, frozen=True):
    """`numbers` has the column of each marked space, with its number. A panel's speak for themselves."""

    rgb: bytes
    layout: str
    rows: int
    numbers: list[tuple[int, int]]


def preview(picture: Picture, track: Track, strip: Arrangement) -> Preview:
    rows, columns = strip.shape
    marks = {} if strip.layout == "panel" else laid_out(strip, track).marks
    return Preview(
        rgb=dimmed(bytes(chain.from_iterable(picture)), strip.brightness / 100),
        layout=strip.layout,
        rows=rows,
        numbers=sorted((pixels[0] % columns, space) for space, pixels in marks.items() if space),
    )


def with_horses(track: Track) -> Track:
    """While a game has no field yet, the track of the game that a new table starts on."""
    if track.runners:
        return track
    game = game_named(FIRST_GAME)
    opening = next(kind for kind in game.rules.commands if issubclass(kind, NewGame))
    return game.views.track(game.rules.begin(opening(game.name)))


def sample(track: Track, strip: Arrangement) -> Preview:
    """A made-up race in full swing, on this game's track."""
    track = with_horses(track)
    runners = tuple(
        replace(runner, space=round(along * track.finish), place=None, home=False, out=False)
        for runner, along in zip(track.runners, _SPREAD, strict=False)
    )
    leader = max(runners, key=lambda runner: runner.space).horse
    thrown = LastThrow(leader, int(leader) if leader.isdecimal() and not track.oval else 4)
    track = Track(track.spaces, track.finish, runners, mark=track.mark, last_throw=thrown, oval=track.oval)
    return preview(race_picture(Instant(track), strip), track, strip)
