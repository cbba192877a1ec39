"""Brings each language's catalogue up to date with the source. `python -m tools.translations de` starts a new one."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from companion.languages import FOLDER

ROOT = Path(__file__).resolve().parents[1]
_SOURCES = (("python", "companion", "*.py"), ("javascript", "web", "*.js"), ("jinja2", "web", "*.html"))
_MARKERS = {
    "_": None,
    "N_": None,
    "say": None,
    "plural": (1, 2),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
}


def source_messages() -> Catalog:
    messages = Catalog(project="race-companion")
    for method, folder, pattern in _SOURCES:
        for path in sorted((ROOT / folder).rglob(pattern)):
            found = extract_from_file(method, path, _MARKERS, options={"parse_template_string": True})
            for _, message, _, context in found:
                messages.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    return messages


def update(code: str, messages: Catalog) -> int:
    """Returns how many messages still need translating."""
    path = FOLDER / f"{code}.po"
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        catalogue = Catalog(locale=code, project="race-companion", fuzzy=False)
        own_name = catalogue.locale and catalogue.locale.get_display_name()
        catalogue.language_team = own_name.capitalize() if own_name else code
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False, sort_output=True)
    return sum(not (message.string and all(message.string)) for message in catalogue if message.id)


def main() -> None:
    messages = source_messages()
    for code in sorted({*sys.argv[1:], *(path.stem for path in FOLDER.glob("*.po"))}):
        print(f"{code}.po: {update(code, messages)} messages to translate")


if __name__ == "__main__":
    main()
