"""The table's preferences, as the words that a game speaks in."""

from companion.games.speech import Phrase, Wording
from companion.languages import translations
from companion.table.preferences import Preferences

# Fitted to espeak-ng at the speaker's rate, over the caller's English lines.
_SECONDS_A_PHRASE = 0.16
_SECONDS_A_LETTER = 0.042


def wording_for(preferences: Preferences) -> Wording:
    names = {horse: Phrase(own.name, own.spoken.strip() or own.name) for horse, own in preferences.names.items()}
    return Wording(translations(preferences.language), names, preferences.show_odds, preferences.turn_prompts)


def estimate(phrases: tuple[Phrase, ...]) -> float:
    """Seconds to say these, for a voice that cannot tell beforehand. A digit is a word."""
    letters = sum(5 if character.isdigit() else 1 for phrase in phrases for character in phrase.spoken)
    return _SECONDS_A_PHRASE * len(phrases) + _SECONDS_A_LETTER * letters


def natural_estimate(phrases: tuple[Phrase, ...]) -> float:
    """The same for Piper: half a second for "Seven.", and a little for each letter more."""
    return sum(0.17 + 0.055 * len(phrase.spoken) for phrase in phrases)
