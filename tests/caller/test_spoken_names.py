"""Names as people type them, and as the voice is given them."""

import pytest

from companion.games.speech import Phrase, Wording


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("Anna 🎉🎉🎉", "Anna"),
        ("❤️Anna👍🏽Bo 🇩🇰", "Anna Bo"),
        ("*Anna*", "Anna"),
        ("🦄🦄", "unicorn"),
        ("Наташа", "Natasha"),
        ("さくら", "sakura"),
        ("ケンジ", "kenji"),
        ("Σοφία", "Sofia"),
        ("Nguyễn", "Nguyen"),
        ("\N{MATHEMATICAL BOLD SCRIPT CAPITAL B}o", "Bo"),
        ("Søren Żółw-Åkesson", "Søren Żółw-Åkesson"),
        ("A\N{COMBINING RING ABOVE}se", "Åse"),
    ],
)
def test_a_name_is_shown_as_typed_and_spoken_as_a_name(name, spoken):
    wording = Wording()
    for given in (name, Phrase(name, name), wording.listing([name])):
        phrase = wording.say("{horse} wins!", horse=given)
        assert (phrase.shown, phrase.spoken) == (f"{name} wins!", f"{spoken} wins!")


def test_the_signs_of_a_spelled_password_stay():
    assert Phrase("", "æ, *, ^, a, *").spoken == "æ, *, ^, a, *"


def test_a_sentence_that_came_with_the_name_in_it_is_mended_too():
    assert Phrase("", "Taken back: Юрий 🎉, 5 × 2.").spoken == "Taken back: Yuriy, 5 × 2."
