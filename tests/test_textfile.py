"""Bytes to text, as editors and spreadsheets save them."""

import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.textfile import as_text
from tools.install_test_tools import ROOT

DANISH = "Nr;Navn;Pris;Laveste form;Højeste form\n1;Blæs;4000;0;3+\n2;Søren;4000;0;3+\n3;Rødtop;4000;0;3+\n"
POLISH = "numer;imię;cena;najniższa;najwyższa\n1;Żuk;4000;0;3+\n2;Gałązka;4000;0;3+\n"
SWEDISH = "Nr;Namn;Pris;Lägsta;Högsta\n1;Åskan;4000;0;3+\n2;Snöflinga;4000;0;3+\n"


def test_a_polish_name_is_not_taken_for_spanish():
    assert as_text("1;Jesień;4000;0;3+".encode("cp1250"), "file") == "1;Jesień;4000;0;3+"


@pytest.mark.parametrize("name", ["Cœur", "Lyn³"])
def test_one_odd_letter_does_not_turn_a_danish_file_polish(name):
    text = f"{DANISH}4;{name};4000;0;3+\n"
    assert as_text(text.encode("cp1252"), "file") == text


@pytest.mark.parametrize(
    ("text", "windows"), [(DANISH, "cp1252"), (POLISH, "cp1250"), (SWEDISH, "cp1252")], ids=["da", "pl", "sv"]
)
def test_each_language_however_it_was_saved(text, windows):
    for encoding in (windows, "utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert as_text(text.encode(encoding), "file") == text, encoding
    assert as_text(f"\ufeff{text}".encode("utf-16-be"), "file") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")))
@example("OTTO's rolls\n7")
@example("BM\n7")
@example("# coding: cp1250\nSøren")
def test_utf_8_is_never_misread(text):
    assert as_text(text.encode(), "file") == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n", b"Bl\xe6s \x81\x98", "Blæs".encode("utf-16")[:-1], b"7\0"])
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(BadInput, match="horses: This is not a text file"):
        as_text(data, "horses")


@pytest.mark.parametrize(("encoding", "loaded"), [("utf-8", False), ("utf-8-sig", False), ("cp1252", True)])
def test_settings_in_utf_8_do_not_load_chardet(tmp_path, encoding, loaded):
    (tmp_path / "settings.toml").write_text("# Søndag\n[strip]\nleds = 60\n", encoding=encoding)
    script = "import sys; from companion.cli.main import main; main(sys.argv[1:]); print('chardet' in sys.modules)"
    command = [sys.executable, "-c", script, "codes", "--data-dir", tmp_path]
    assert subprocess.check_output(command, cwd=ROOT, text=True).split()[-1] == str(loaded)
