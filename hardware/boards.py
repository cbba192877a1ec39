"""Draws the Pi and the Pico as they lie on the bench, with what goes to each pin. Sizes are in millimetres."""

import sys
from pathlib import Path

import yaml

WIRING = Path(__file__).parent / "wiring"
PITCH = 2.54
# What is on each pin, from pin 1 on. A number is a GPIO.
PINOUTS = {
    "Pi": """3V3 5V 2 5V 3 GND 4 14 GND 15 17 18 27 GND 22 23 3V3 24 10 GND
             9 25 11 8 GND 7 0 1 5 GND 6 12 13 GND 19 16 26 20 GND 21""",
    "Pico": """0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15
               16 17 GND 18 19 20 21 GND 22 RUN 26 27 AGND 28 VREF 3V3 3V3_EN GND VSYS VBUS""",
    "Shifter": "1OE 1A 1Y 2OE 2A 2Y GND 3Y 3A 3OE 4Y 4A 4OE VCC",
}
WIRES = {"RD": "#d32f2f", "BU": "#1565c0", "YE": "#9a7b00", "BK": "#222", "OG": "#e06500", "GN": "#1b7f37"}
BOARD, METAL, FAINT, SPARE = "#cfe8d0", "#c9ccd1", "#666", "#fff"

# For each pin in use, what it goes to and the wire's colour.
Uses = dict[int, tuple[str, str]]


def _uses(diagram: str, board: str, prefix: str = "") -> Uses:
    """From a diagram in which each wire runs straight from the board to one part."""
    drawn = yaml.safe_load((WIRING / f"{diagram}.yml").read_text(encoding="utf-8"))
    pins, _, ends = (next(iter(link.values())) for link in drawn["connections"][0])
    assert pins == drawn["connectors"][board]["pins"]
    wires = zip(pins, ends, drawn["cables"]["Wires"]["colors"], strict=True)
    return {int(pin.split()[1]): (prefix + end.split(":")[0], WIRES[colour]) for pin, end, colour in wires}


def _pin_of(board: str, label: str) -> int:
    drawn = yaml.safe_load((WIRING / "strip-data.yml").read_text(encoding="utf-8"))["connectors"][board]
    return int(str(drawn["pins"][drawn["pinlabels"].index(label)]).removeprefix("pin "))


def _text(x: float, y: float, words: str, size: float = 1.7, anchor: str = "middle", more: str = "") -> str:
    place = f'x="{x:.2f}" y="{y:.2f}" dy=".35em"'
    return f'<text {place} font-size="{size}" text-anchor="{anchor}" {more}>{words}</text>'


def _box(x: float, y: float, width: float, height: float, fill: str, words: str = "", radius: float = 0.5) -> str:
    place = f'x="{x - width / 2:.2f}" y="{y - height / 2:.2f}" width="{width}" height="{height}" rx="{radius}"'
    return f'<rect {place} fill="{fill}" stroke="#555" stroke-width=".15"/>' + (_text(x, y, words) if words else "")


def _holes(xs: tuple[float, ...], ys: tuple[float, ...], diameter: float) -> list[str]:
    return [_box(x, y, diameter, diameter, "#fff", radius=diameter) for x in xs for y in ys]


def _pin(board: str, number: int, x: float, y: float, side: str, uses: Uses) -> str:
    """Its label runs away from it, to the side given."""
    name = PINOUTS[board].split()[number - 1]
    name = {"Pi": "GPIO", "Pico": "GP"}[board] + name if name.isdigit() else name
    use, colour = uses.get(number, ("", SPARE))
    before = side in ("left", "below")
    words = (f"{use} · {name}" if before else f"{name} · {use}") if use else name
    style = f'fill="{colour}" font-weight="bold"' if use else f'fill="{FAINT}"'
    turn = f' transform="rotate(-90 {x:.2f} {y:.2f})"' if side in ("above", "below") else ""
    gap = 3 if side == "above" else 2.2
    return (
        _box(x, y, 2.2, 2.2, colour, radius=0 if number == 1 else 1.1)
        + _text(x, y, str(number), 1.3, more=f'fill="{"#fff" if use else "#222"}"')
        + _text(x - gap if before else x + gap, y, words, 1.7, "end" if before else "start", style + turn)
    )


def _picture(view: str, parts: list[str]) -> str:
    x, y, width, height = view.split()
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" width="{9 * int(width)}"'
    paper = f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>'
    return "\n".join([f'{opening} font-family="Helvetica, Arial, sans-serif">', paper, *parts, "</svg>\n"])


def pi() -> str:
    uses = _uses("oled", "Pi", "Display ") | _uses("header-matrix", "Pi")
    uses |= dict.fromkeys((2, 4), ("keep off", "#8e24aa"))
    parts = [
        _box(42.5, 28, 85, 56, BOARD, radius=3),
        *_holes((3.5, 61.5), (3.5, 52.5), 2.75),
        _box(32.5, 3.5, 51.2, 5.4, "#aaa"),
        _box(77, 10.25, 21, 16, METAL, "Network"),
        *(_box(78.5, y, 17, 13.5, METAL, "2 × USB") for y in (29, 47)),
        _box(11.2, 54, 9, 7, METAL, "Power"),
        *(_box(x, 53.8, 7, 7, METAL, "HDMI") for x in (26, 39.5)),
        _box(46.5, 44.5, 3, 22, "#f4f0e0"),
        _text(49, 42, "Camera", anchor="start"),
        _box(-1.5, 28, 3, 11, "#444"),
        _text(1, 28, "Card, underneath", anchor="start"),
        _text(24, 37, "Raspberry Pi 4", 3),
        _text(24, 41, "seen from above"),
    ]
    for number in range(1, 41):
        column, on_edge = divmod(number - 1, 2)
        x, y = 32.5 + (column - 9.5) * PITCH, 3.5 + (0.5 - on_edge) * PITCH
        parts.append(_pin("Pi", number, x, y, "above" if on_edge else "below", uses))
    return _picture("-5 -20 95 80", parts)


def _two_rows(board: str, x: float, y: float, apart: float, uses: Uses) -> list[str]:
    """Counted down the left side and up the right."""
    each = len(PINOUTS[board].split()) // 2
    rows = [y + (row - (each - 1) / 2) * PITCH for row in range(each)]
    places = [(x - apart / 2, at, "left") for at in rows] + [(x + apart / 2, at, "right") for at in reversed(rows)]
    return [_pin(board, number, *place, uses) for number, place in enumerate(places, 1)]


def pico() -> str:
    signal, ground = WIRES["GN"], WIRES["BK"]
    on_pico = _uses("pico-keys", "Pico") | {
        _pin_of("Pico", "GP15"): ("Shifter pin 2", signal),
        _pin_of("Pico", "GND"): ("Shifter pin 7", ground),
    }
    on_shifter = dict.fromkeys((1, 4, 5, 7, 9, 10, 12, 13), ("ground", ground)) | {
        _pin_of("Shifter", "1A"): ("Pico pin 20", signal),
        _pin_of("Shifter", "1Y"): ("330 ohm, strip", signal),
        14: ("strip's 5 V", WIRES["RD"]),
    }
    parts = [
        _box(0, 0, 21, 51, BOARD),
        *_holes((-5.7, 5.7), (-23.5, 23.5), 2.1),
        _box(0, -24, 8, 5.6, METAL, "USB"),
        _box(-3.5, -13.5, 3.2, 4.2, "#fff"),
        _text(-2.8, -10, "BOOTSEL", 1.4),
        _box(0, 0, 7, 7, "#444"),
        _text(0, 29, "Pico, chip side up", 2.2),
        *_two_rows("Pico", 0, 0, 7 * PITCH, on_pico),
        _box(44, 0, 6.4, 19.3, "#999"),
        '<path d="M42.8 -9.8a1.2 1.2 0 0 0 2.4 0" fill="#fff" stroke="#555" stroke-width=".15"/>',
        _text(44, -12, "Notch"),
        _text(44, 13.5, "74AHCT125, legs down", 2.2),
        *_two_rows("Shifter", 44, 0, 3 * PITCH, on_shifter),
    ]
    return _picture("-30 -29 97 61", parts)


DRAWINGS = {"board.pi.svg": pi, "board.pico.svg": pico}

if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(DRAWINGS[path.name](), encoding="utf-8")
