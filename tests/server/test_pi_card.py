"""Making a Raspberry Pi's card from the laptop's page. A folder stands in for the card's boot drive."""

import io
import zipfile

import pytest

from companion.server import pi_card
from tests.support.boot_drive import IMAGERS, put_card_in
from tests.support.daemon import BROWSER

DRIVES = "/page/pi-card/drives"


def test_a_card_from_imager_is_found_and_gets_the_zips_files_beside_imagers_own(served, tmp_path, monkeypatch):
    card = put_card_in(tmp_path, monkeypatch)
    (card.parent / "bootfs-of-something-else").mkdir()
    found = {"drive": str(card), "address": "http://stable.local/", "obstacle": "", "notes": []}
    assert served.as_host(DRIVES) == (200, [found])
    assert served.as_host(DRIVES, {"drive": str(card)}) == (200, found)
    with zipfile.ZipFile(io.BytesIO(served.as_host("/page/pi-card.zip")[1])) as zipped:
        ours = {name: zipped.read(name) for name in zipped.namelist()}
    assert list(ours) == ["vendor-data", "race-companion.tar.gz", "race-companion-read-me.txt"]
    assert {path.name: path.read_bytes() for path in card.iterdir()} == IMAGERS | ours


@pytest.mark.parametrize(
    ("changes", "obstacle", "note"),
    [
        ({"kernel7.img": b""}, "32-bit system", ""),
        ({"user-data": None}, "too old", ""),
        ({"network-config": b"#network:\n#  wifis:\n"}, "", "needs a network cable."),
        (
            {"user-data": None, "race-companion/result.txt": b"WAITING\nNo Wi-Fi\n\nThe installer"},
            "",
            "WAITING\nNo Wi-Fi",
        ),
    ],
)
def test_it_says_what_is_amiss_with_a_card(served, tmp_path, monkeypatch, changes, obstacle, note):
    card = put_card_in(tmp_path, monkeypatch, changes)
    [found] = served.as_host(DRIVES)[1]
    assert obstacle in found["obstacle"] and [one.endswith(note) for one in found["notes"]] == [True] * bool(note)
    assert served.as_host(DRIVES, {"drive": str(card)})[0] == (409 if obstacle else 200)
    assert (card / "vendor-data").exists() == (not obstacle)


def test_it_writes_nowhere_but_on_a_card_and_a_failed_copy_starts_no_install(served, tmp_path, monkeypatch):
    card = put_card_in(tmp_path, monkeypatch)
    assert served.as_host(DRIVES, {"drive": str(tmp_path)})[0] == 404
    (card / "race-companion.tar.gz").mkdir()
    status, answer = served.as_host(DRIVES, {"drive": str(card)})
    assert (status, answer["text"].startswith("Cannot save")) == (503, True)
    assert not list(tmp_path.rglob("vendor-data*"))


def test_an_installed_wheel_says_where_a_card_can_be_made(served, tmp_path, monkeypatch):
    monkeypatch.setattr(pi_card, "PROJECT", tmp_path)
    as_host = BROWSER | {"Authorization": f"Bearer {served.code}"}
    assert b"cannot make a card" in served.request("/page/pi-card", headers=as_host)[1]
    assert served.as_host("/page/pi-card.zip")[0] == 404


def test_a_guest_who_is_sent_the_link_gets_a_page_that_asks_for_the_host_code(served):
    for path in ("/page/pi-card", "/page/pi-card.zip"):
        response, page = served.request(path, headers=BROWSER)
        assert (response.status, response.getheader("Content-Type")) == (401, "text/html; charset=utf-8")
        assert b"This needs the host code." in page and b"Imager" not in page
    assert served.request(DRIVES)[1]["text"] == "This needs the host code."
