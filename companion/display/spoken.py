"""The display's menu and screens as words, for a table that has a voice and no display."""

import re
from urllib.parse import urlsplit

from companion.display.screens import MOBILE_DATA, Note, Options, Screen, Surroundings
from companion.games.screens import GameScreen
from companion.games.speech import Phrase, Wording
from companion.table.keypads import NUMPAD


def read_out(screen: Screen, wording: Wording, *, heading: bool = True) -> list[Phrase]:
    """Of a list, only the option that Next would choose. A QR code has no words, and may hold the host code."""
    match screen:
        case Options():
            texts = [screen.heading if heading else "", screen.options[screen.chosen]]
        case Note():
            texts = [screen.heading, screen.text]
        case GameScreen():
            rows = [*screen.rows, *((lane.label, lane.figure) for lane in screen.lanes)]
            texts = [screen.heading, *(", ".join(filter(None, map(str.strip, row))) for row in rows)]
        case _:
            texts = []
    return [sentence(text, wording) for text in texts if text]


def sentence(text: str, wording: Wording) -> Phrase:
    """Voices pass over the signs and abbreviations that save room on a display, or misread them."""
    _ = wording.language.gettext
    shown = text if text.endswith((".", "?", "!")) else f"{text}."
    spoken = re.sub(r"#(?=\d)", "", shown)
    spoken = re.sub(r"^(\d+)-(\d+)(?=\.$)", lambda span: _("{low} to {high}").format(low=span[1], high=span[2]), spoken)
    spoken = re.sub(r"(\d)-(?=\.$)", lambda form: _("{number} minus").format(number=form[1]), spoken)
    spoken = re.sub(r"(\d)\+(?=\.$)", lambda form: _("{number} plus").format(number=form[1]), spoken)
    spoken = re.sub(r"^([\d.]+) s(?=\.$)", lambda pace: _("Seconds a throw: {pace}").format(pace=pace[1]), spoken)
    return Phrase(shown, spoken)


def menu_hint(source: str, wording: Wording) -> Phrase:
    if source == NUMPAD:
        return wording.say("Plus moves on, and Enter chooses.")
    return wording.say("B moves on, and Next chooses.")


def way_in(around: Surroundings, wording: Wording) -> list[Phrase]:
    """All that a phone needs to open the page."""
    if around.url is None:
        return [wording.say("There is no network yet. Ask again in a minute.")]
    address = wording.say("The address is {address}.", address=_spelled(urlsplit(around.url).netloc, wording))
    if around.wifi is None:
        return [address]
    return [
        wording.say("Join the Wi-Fi {name}.", name=around.wifi.name),
        wording.say("Its password, in capitals, is {password}.", password=_spelled(around.wifi.password, wording)),
        address,
        wording.say(MOBILE_DATA),
    ]


def _spelled(text: str, wording: Wording) -> Phrase:
    _ = wording.language.gettext
    signs = {".": _("dot"), ":": _("colon")}
    return Phrase(text, ", ".join(signs.get(letter, letter) for letter in text))
