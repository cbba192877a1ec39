import re
import shutil
from string import Formatter

import pytest

from companion import languages as module
from companion.languages import catalogue, languages, translations
from companion.runtime.health_view import _DEVICES
from tools.translations import ROOT, source_messages, update

TRANSLATED = [code for code in languages() if code != "en"]


@pytest.fixture(scope="module")
def source():
    return [message for message in source_messages() if message.id]


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_the_four_languages_name_themselves():
    assert {"en": "English", "da": "Dansk", "pl": "Polski", "sv": "Svenska"}.items() <= languages().items()


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_text_is_missing_or_left_over(source, code):
    done = {(m.context, m.id) for m in catalogue(code) if m.id and m.string and all(m.string) and not m.fuzzy}
    assert done == {(message.context, message.id) for message in source}, "run: make translations"


@pytest.mark.parametrize("code", TRANSLATED)
def test_each_translation_has_its_placeholders_and_every_plural_form(code):
    for message in (message for message in catalogue(code) if message.id):
        if message.pluralizable:
            wanted = fields(message.id[1])
            assert len(message.string) == catalogue(code).num_plurals, message.id
            assert fields(message.string[0]) | {"count"} == wanted | {"count"}, message.id
            assert all(fields(form) == wanted for form in message.string[1:]), message.id
        else:
            assert fields(message.string) == fields(message.id), message.id


def test_the_extractor_finds_every_text_in_the_pages_scripts(source):
    known = {message.id[0] if message.pluralizable else message.id for message in source}
    scripts = "".join(path.read_text() for path in (ROOT / "web").rglob("*.js"))
    assert set(re.findall(r'\b(?:_|ngettext)\(\s*"([^"]+)"', scripts)) - known == set()


@pytest.mark.parametrize(("count", "word"), [(1, "rzut"), (2, "rzuty"), (5, "rzutów"), (12, "rzutów"), (22, "rzuty")])
def test_polish_plurals(count, word):
    assert translations("pl").ngettext("{count} roll", "{count} rolls", count) == f"{{count}} {word}"


def test_a_new_language_takes_only_a_file(tmp_path, monkeypatch, table):
    folder = shutil.copytree(module.FOLDER, tmp_path / "locale")
    monkeypatch.setattr(module, "FOLDER", folder)
    monkeypatch.setattr("tools.translations.FOLDER", folder)
    assert update("de", source_messages()) > 200
    german = folder / "de.po"
    german.write_text(
        german.read_text().replace('"No more bets!"\nmsgstr ""', '"No more bets!"\nmsgstr "Nichts geht mehr!"')
    )
    languages.cache_clear()
    try:
        table.command("set", language="de")
        assert languages()["de"] == "Deutsch"
        assert [translations("de").gettext(text) for text in ("No more bets!", "Undo")] == ["Nichts geht mehr!", "Undo"]
    finally:
        for cached in (languages, catalogue, translations):
            cached.cache_clear()


def test_a_language_that_babel_does_not_know_goes_by_its_code(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.translations.FOLDER", tmp_path)
    update("zz", source_messages())
    assert '"Language-Team: zz\\n"' in (tmp_path / "zz.po").read_text()


@pytest.mark.parametrize("code", TRANSLATED)
def test_things_that_differ_are_not_called_the_same(code):
    say = translations(code).gettext
    parts = [name for name, _ in _DEVICES.values()]
    for names in ([*parts, "Keypad"], ["Price", "Prize"], ["Stake", "The field"]):
        assert len({say(name) for name in names}) == len(names), names


def test_in_polish_a_network_has_no_first_name_and_the_button_box_is_no_keyboard():
    assert translations("pl").gettext("Network name") == "Nazwa sieci"
    about_the_box = [message.string for message in catalogue("pl") if "button box" in str(message.id).lower()]
    assert about_the_box and not [text for text in about_the_box if "klawiatur" in text.lower()]
