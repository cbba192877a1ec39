"""The colours of horses, tokens and pawns, as the lights show them. Values are linear light, as an LED takes them."""

from typing import Literal, get_args

Colour = tuple[int, int, int]
PlayerColour = Literal["red", "blue", "green", "yellow", "purple", "orange", "pink", "white", "black"]
PLAYER_COLOURS: tuple[PlayerColour, ...] = get_args(PlayerColour)
# Tokens also come in colours that no light can be.
TokenColour = Literal[PlayerColour, "navy", "lime", "grey"]
Palette = Literal["by-layout", "distinct", "printed", "colour-blind"]
Rhythm = Literal["steady", "slow", "quick"]

# Any two stay plainly different however far they are dimmed; tests/lights/test_colours.py measures it.
LIGHTS: dict[str, Colour] = {
    "red": (255, 0, 0),
    "blue": (0, 10, 255),
    "green": (0, 255, 0),
    "yellow": (255, 200, 0),
    "purple": (165, 0, 255),
    "orange": (255, 60, 0),
    "pink": (255, 0, 70),
    "white": (190, 190, 190),
    "black": (0, 190, 255),  # a light cannot be black, and white is taken
}

NEAREST_LIGHT = {"navy": "blue", "lime": "green", "grey": "white"}

# What each becomes for colour-blind players. Three share each rhythm, and those three differ to every kind of eye.
COLOUR_BLIND: dict[Colour, tuple[Colour, Rhythm]] = {
    LIGHTS["green"]: ((0, 255, 0), "steady"),
    LIGHTS["purple"]: ((235, 0, 255), "steady"),
    LIGHTS["white"]: ((190, 190, 190), "steady"),
    LIGHTS["red"]: ((255, 0, 0), "slow"),
    LIGHTS["orange"]: ((255, 75, 70), "slow"),
    LIGHTS["black"]: ((0, 110, 255), "slow"),
    LIGHTS["yellow"]: ((255, 185, 0), "quick"),
    LIGHTS["blue"]: ((0, 0, 255), "quick"),
    LIGHTS["pink"]: ((255, 0, 60), "quick"),
}


def css(colour: Colour) -> str:
    """How the light looks, on a screen or on paper, whose values are not linear."""
    brightest = max(*colour, 1)
    return "#" + bytes(round(255 * (level / brightest) ** (1 / 2.2)) for level in colour).hex()
