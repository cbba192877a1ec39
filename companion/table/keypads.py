"""The sources of commands that are real keys, and what their keys are called."""

from companion.games.speech import Wording

NUMPAD = "numpad"
KEYPADS = (NUMPAD, "box", "keys")


def key_a(source: str) -> str:
    return "0" if source == NUMPAD else "A"


def key_next(source: str, wording: Wording) -> str:
    return "Enter" if source == NUMPAD else wording.say("Next").shown
