"""Turns a name into letters that a voice for a language in the Latin alphabet can say."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

# Voices spell out the letters beyond Latin Extended-B. Dashes, quotes and currency signs are the sentence's own.
_FOREIGN = re.compile(r"[^\0-\u024f\u2000-\u22ff]+")
# Emoji and their parts, which a voice would describe one by one.
_ORNAMENT = ("So", "Sk", "Me", "Cf", "Co", "Cs")


def pronounceable(text: str) -> str:
    """Ornaments are dropped, and other scripts transliterated. A name of emoji alone is called after its first."""
    text = re.sub(r"\*+(\w[^*]*)\*+", r"\1", text)  # stars round a name, and not the keypad's
    return text if text.isascii() else _in_latin(text)


@lru_cache(maxsize=256)
def _in_latin(text: str) -> str:
    bare = "".join(" " if not sign.isascii() and unicodedata.category(sign) in _ORNAMENT else sign for sign in text)
    latin = _FOREIGN.sub(lambda letters: anyascii(letters[0]), unicodedata.normalize("NFKC", bare))
    if any(map(str.isalnum, latin)):
        return re.sub(r" (?=[.,:!?]( |$))", "", " ".join(latin.split()))
    return " ".join(re.findall(r"[A-Za-z0-9]+", anyascii(text.strip()[:1])))
