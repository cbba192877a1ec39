"""The translations: one gettext catalogue a language, read straight from its .po file."""

import io
import re
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

SOURCE_LANGUAGE = "en"
FOLDER = Path(__file__).parent / "locale"


@cache
def languages() -> dict[str, str]:
    """Each language's code, and its name in itself."""
    return {SOURCE_LANGUAGE: "English"} | {path.stem: _own_name(path) for path in sorted(FOLDER.glob("*.po"))}


def _own_name(path: Path) -> str:
    """From the file's header, because Babel's own names take 8 MB to load."""
    team = re.search(r'^"Language-Team: ([^<\\]+)', path.read_text(encoding="utf-8"), re.MULTILINE)
    return team[1].strip() if team else path.stem


@lru_cache(maxsize=1)
def catalogue(code: str) -> Catalog:
    """Empty for English, and for a language whose file has gone."""
    if code == SOURCE_LANGUAGE or code not in languages():
        return Catalog(locale=SOURCE_LANGUAGE)
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file)


@cache
def translations(code: str) -> NullTranslations:
    compiled = io.BytesIO()
    write_mo(compiled, catalogue(code))
    compiled.seek(0)
    return GNUTranslations(compiled)


def encodings_of(code: str) -> list[str]:
    """Those in which the language was saved before Unicode."""
    return translations(code).pgettext("encodings of Windows, Mac and DOS", "cp1252 mac-roman cp850").split()
