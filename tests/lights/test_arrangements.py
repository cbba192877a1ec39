"""Each way to lay a strip, read as a player would."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.lights.arrangement import Arrangement, in_order
from companion.lights.frame import as_frame, ruler_picture
from companion.lights.paper_ruler import paper_ruler
from companion.lights.preview import sample
from tests.support.lights import draw, pixels_of

PANEL = {"layout": "panel", "leds": 256}


def at_rest(table, **strip):
    return pixels_of(draw(table.snapshot, table.clock() + 10, Arrangement(**strip)))


@pytest.mark.parametrize(
    ("strip", "leds"),
    [
        ({}, [31, 32, 33]),
        ({"leds": 288}, [62, 63, 64, 65]),
        ({"reversed": True}, [110, 111, 112]),
        ({"leds": 150, "offset": 4, "trim": 2}, [35, 36, 37]),
        ({"leds": 150, "offset": 4, "trim": 2, "reversed": True}, [114, 115, 116]),
        ({"layout": "loop", "offset": 120}, [7, 8, 9]),
        ({"layout": "lanes"}, [4 * 16 + 3]),
        ({"layout": "serpentine"}, [4 * 16 + 3]),
        (PANEL, [11 * 16 + 12]),
        (PANEL | {"zigzag": False}, [11 * 16 + 3]),
        (PANEL | {"zigzag": False, "reversed": True}, [11 * 16 + 12]),
        (PANEL | {"zigzag": False, "rotation": 90}, [3 * 16 + 4]),
        (PANEL | {"rotation": 180}, [4 * 16 + 12]),
        (PANEL | {"rotation": 270}, [12 * 16 + 11]),
    ],
)
def test_horse_7_on_space_3(table, strip, leds):
    table.roll(7, 7, 7)
    assert [led for led, pixel in enumerate(at_rest(table, **strip)) if pixel == (190, 190, 190)] == leds


def test_brightness_dims_every_light_and_puts_none_out(table):
    full, dim = at_rest(table), at_rest(table, brightness=10)
    assert (full[3], dim[3]) == ((140, 0, 0), (14, 0, 0))
    assert [any(pixel) for pixel in dim] == [any(pixel) for pixel in full]


@pytest.mark.parametrize(("order", "wire"), [("GRB", b"grb"), ("RGB", b"rgb"), ("BRG", b"brg"), ("GBR", b"gbr")])
def test_colour_order(order, wire):
    assert in_order(b"rgbrgb", order) == 2 * wire


@settings(max_examples=25)
@given(
    game=st.sampled_from(["ready-set-bet", "v65"]),
    strip=st.fixed_dictionaries(
        {
            "leds": st.integers(30, 1000),
            "layout": st.sampled_from(["line", "loop", "lanes", "serpentine", "panel"]),
            "rows": st.integers(2, 32),
            "reversed": st.booleans(),
            "offset": st.integers(0, 40),
            "trim": st.integers(0, 40),
        }
    ),
)
def test_any_strip_that_the_settings_allow_shows_a_whole_race(reels, game, strip):
    try:
        arrangement = Arrangement(**strip)
    except ValueError:
        assume(False)
    for snapshot in reels[game]:
        frames = [draw(snapshot, snapshot.recent[-1].at + after, arrangement) for after in (0.2, 10)]
        for frame in (*frames, as_frame(ruler_picture(snapshot.track, arrangement), arrangement)):
            assert len(frame) == 3 * strip["leds"]
            assert any(frame)
            assert not any(frame[len(frame) - 3 * strip["trim"] :])
    assert any(sample(snapshot.track, arrangement).rgb)
    paper_ruler(snapshot.track, arrangement, 60)


@pytest.fixture
def reels(table):
    def filmed(*moves):
        return [table.command(kind, **fields) for kind, fields in moves]

    bets = filmed(("next", {}), *[("roll", {"total": total}) for total in (2, 2, 12, 12, 2, 2, 12, 12, 2, 2)])
    horses = [{"name": name, "form": "5+"} for name in ("Ada", "Bo", "Cy", "Di", "Ed", "文")]
    table.command("new-game", game="v65", quick={"length": 20, "horses": horses})
    table.command("box", box={"track": {"lap": 10}})
    trots = []
    for length in (999, 1, 25):
        trots += filmed(("new-game", {"game": "v65", "quick": {"length": length, "horses": horses}}))
        trots += filmed(("roll", {"trot": 5, "plain": 3}), ("adjust", {"horse": "Bo", "by": 20}))
    trots += filmed(
        *[("home", {"horse": horse}) for horse in ("文", "Bo", "Cy", "Di")], ("disqualify", {"horse": "Ed"})
    )
    return {"ready-set-bet": bets, "v65": trots}
