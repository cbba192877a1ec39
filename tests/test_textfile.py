"""Bytes to text, as editors and spreadsheets save them."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.languages import encodings_of
from companion.textfile import as_text

TABLES = {
    "da": "Nr;Navn;Pris;Laveste form;Højeste form\n1;Blæs;4000;0;3+\n2;Søren;4000;0;3+\n3;Rødtop;4000;0;3+\n",
    "pl": "numer;imię;cena;najniższa;najwyższa\n1;Żuk;4000;0;3+\n2;Gałązka;4000;0;3+\n",
    "sv": "Nr;Namn;Pris;Lägsta;Högsta\n1;Åskan;4000;0;3+\n2;Snöflinga;4000;0;3+\n",
}


@pytest.mark.parametrize(
    ("language", "name", "encoding"),
    [
        *(("da", name, "cp1252") for name in ("Sølvpil", "Cœur", "Lyn³")),
        *((language, "Blå", encoding) for language in ("da", "sv") for encoding in ("cp1252", "mac-roman", "cp850")),
        *(("pl", name, encoding) for name in ("Jesień", "Łoś") for encoding in ("cp1250", "cp852", "iso8859-2")),
    ],
)
def test_a_horse_keeps_its_letters(language, name, encoding):
    text = f"{TABLES[language].splitlines()[0]}\n1;{name};4000;0;3+\n"
    assert as_text(text.encode(encoding), "file", encodings_of(language)) == text


@pytest.mark.parametrize("language", TABLES)
def test_each_language_however_it_was_saved(language):
    text, own = TABLES[language], encodings_of(language)
    for encoding in (*own, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"):
        assert as_text(text.encode(encoding), "file", own) == text, encoding
    assert as_text(f"\ufeff{text}".encode("utf-16-be"), "file", own) == text
    assert as_text(text.encode(own[0]), "file") == text, "a Windows file needs no language"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff`")))
@example("OTTO's rolls\n7")
@example("BM\n7")
@example("# coding: cp1250\nSøren")
def test_utf_8_is_never_misread(text):
    assert as_text(text.encode(), "file") == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n", b"Bl\xe6s \x81\x98", "Blæs".encode("utf-16")[:-1], b"7\0"])
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(BadInput, match="horses: This is not a text file"):
        as_text(data, "horses")
