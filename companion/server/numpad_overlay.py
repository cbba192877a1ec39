"""Where each key of a common numpad lies, and what is printed on its label."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.devices.numpad_keys import MEANINGS
from companion.games.screens import Row

# Each key's column and row, and its width and height. Pads differ most in where Backspace is.
_PLACES = {
    "/": (1, 0, 1, 1),
    "*": (2, 0, 1, 1),
    "backspace": (3, 0, 1, 1),
    **{str(digit): ((digit - 1) % 3, 3 - (digit - 1) // 3, 1, 1) for digit in range(1, 10)},
    "-": (3, 1, 1, 1),
    "+": (3, 2, 1, 1),
    "enter": (3, 3, 1, 2),
    "0": (0, 4, 2, 1),
    ".": (2, 4, 1, 1),
}
_CAPS = {"enter": "Enter", "backspace": "Backspace", "-": "−"}


@dataclass(frozen=True)
class Label:
    """`cap` is what the key itself says, so that its label finds it on a pad with another layout."""

    cap: str
    large: str
    small: str
    place: tuple[int, int, int, int]


def numpad_labels(keys: Mapping[str, Row], _: Callable[[str], str]) -> list[Label]:
    """From the labels of the button box's keys."""
    labels = {cap: keys.get(key, ("", "")) for cap, key in MEANINGS.items()}
    labels["1"] = ("1", _("Then 0, 1 or 2"))
    labels["0"] = (labels["0"][0], " · ".join((labels["0"][1], _("Hold: the address"))))
    return [Label(_CAPS.get(cap, cap), *labels[cap], place) for cap, place in _PLACES.items()]
