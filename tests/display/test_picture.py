import pytest

from companion.display.picture import pages, picture
from companion.display.screens import Note, Scan
from companion.languages import catalogue, languages
from companion.system.hotspot import Wifi
from tests.support.display import scanned


@pytest.mark.parametrize(
    "link",
    [
        "http://10.42.0.1/",
        "http://192.168.100.200:8080/",
        "http://192.168.100.200:8080/?code=ABCD2345",
        "http://[fd00:1234:5678:9abc:def0:1234:5678:9abc]:8080/",
        Wifi("Race-AB23", "CDEFGH4567").link,
    ],
)
def test_a_code_of_128_by_64_pixels_decodes(link):
    image = picture(Scan(link, ("192.168.100.200:8080", "", "Host code", "ABCD2345")))
    assert (image.size, scanned(image)) == ((128, 64), link)


def test_every_letter_of_every_language_has_its_own_shape():
    shown = ("companion/display", "companion/devices", "companion/games")
    texts = [
        "".join(message.string)
        for code in languages()
        for message in catalogue(code)
        if any(path.startswith(shown) for path, _ in message.locations)
    ]
    letters = {letter for letter in "".join(texts) + "æøåÆØÅäöłżśęŁŻŚ↑↓…" if letter not in " \u00a0−×"}
    shapes = {picture(Note("", letter)).tobytes(): letter for letter in [*letters, "\u4e00"]}
    assert letters - set(shapes.values()) == set()


def test_a_long_note_takes_several_pages_and_any_text_can_be_drawn():
    note = Note("Settings " * 9, "🐎\n\0" + "x" * 200)
    assert len({picture(note, page).tobytes() for page in range(pages(note))}) == 3
    assert scanned(picture(Scan("http://a/" + "x" * 700, ("x" * 200,)))) is None
