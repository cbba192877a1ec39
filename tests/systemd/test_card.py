"""The card's zip, and the script that installs from it, with a stand-in installer. tools/check_card.py boots them."""

import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile

import pytest

from tools.install_test_tools import ROOT
from tools.make_card import make_card

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


class Card:
    """A boot drive, and a small project whose installer exits with each of the given statuses in turn."""

    def __init__(self, folder):
        self.folder, self.boot, self.project = folder, folder / "boot", folder / "project"
        for name in ("card", "systemd"):
            shutil.copytree(ROOT / name, self.project / name)
        shutil.copy(ROOT / "pyproject.toml", self.project)
        self.archive = self.boot / "race-companion.tar.gz"
        self.host_code = self.boot / "race-companion/host-code.txt"

    def drag(self, *statuses):
        tries = self.folder / "tries"
        tries.write_text("")
        (self.project / "systemd/install.sh").write_text(f"""#!/bin/bash
            statuses=({" ".join(map(str, statuses))}) status=${{statuses[$(wc -l <{tries})]}}
            echo "$*" >>{tries}; echo "install.sh: Ended with $status"; exit $status""")
        edition = make_card(self.project, self.folder / "card.zip")
        with zipfile.ZipFile(self.folder / "card.zip") as files:
            files.extractall(self.boot)
        return edition

    def plug_in(self, while_waiting=":"):
        """Returns what the owner then reads on the boot drive."""
        script = f"""source {ROOT}/systemd/install-from-card; BOOT={self.boot} WORK=work PAGE=page ISSUE=./issue
            agetty() {{ :; }}; wifi() {{ echo "wifi $*" >>wifi; echo 'No Wi-Fi named a\\b'; }}
            show_waiting_page() {{ :; }}
            wait_for_the_system() {{ :; }}; sync() {{ :; }}; sleep() {{ echo $1 >>waits; {while_waiting}; }}
            install_from_card"""
        subprocess.run(["bash", "-c", script], cwd=self.folder, capture_output=True)
        return (self.boot / "race-companion/result.txt").read_text()

    def lines(self, name):
        return (self.folder / name).read_text().splitlines()


@pytest.fixture
def card(tmp_path):
    return Card(tmp_path)


def test_the_zip_has_the_whole_program_and_nothing_that_imager_or_the_owner_wrote(tmp_path):
    make_card(ROOT, tmp_path / "card.zip")
    with zipfile.ZipFile(tmp_path / "card.zip") as files:
        assert files.namelist() == ["vendor-data", "race-companion.tar.gz", "race-companion-read-me.txt"]
        hook = files.read("vendor-data").decode()
        with tarfile.open(fileobj=files.open("race-companion.tar.gz")) as archive:
            modes = {entry.name: entry.mode for entry in archive}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], project["project"]["readme"], "pyproject.toml"}
    assert needed <= {name.split("/")[0] for name in modes}
    assert (modes["systemd/install.sh"], modes["companion/vision/dice/finding/models/faces.onnx"]) == (0o755, 0o644)
    assert not any(name.endswith(".pyc") for name in modes)
    assert hook.startswith("#cloud-boothook\n#!/bin/sh\n")
    assert re.findall(r"(?s)<<'END_OF_FILE'\n(.*?)END_OF_FILE\n", hook) == [
        (ROOT / "systemd" / name).read_text() for name in ("install-from-card", "race-companion-card.service")
    ]


def test_an_install_says_so_and_is_not_done_again(card):
    edition = card.drag(0)
    assert card.plug_in().startswith(f"INSTALLED: {edition}.")
    assert card.lines("tries") == ["--no-codes"]
    assert not card.archive.exists()
    assert not (card.folder / "work").exists() and not (card.folder / "issue").exists()


def test_with_no_internet_it_waits_longer_and_longer_and_then_installs(card):
    card.drag(*[75] * 6, 130, 0)
    assert card.plug_in().startswith("INSTALLED")
    assert card.lines("waits") == ["15", "30", "60", "120", "240", "240", "240"]


def test_unplugged_while_it_waits_it_says_why_and_goes_on_at_the_next_boot(card):
    card.drag(75, 0)
    result = card.plug_in(while_waiting="kill -KILL $$")
    assert result.startswith("WAITING") and "\nNo Wi-Fi named a\\b\n" in result
    assert card.lines("wifi") == ["wifi ", "wifi why"]
    assert card.lines("issue")[0].startswith("WAITING") and r"No Wi-Fi named a\\b" in card.lines("issue")
    assert result.endswith("Ended with 75\n")
    assert card.plug_in().startswith("INSTALLED")


def test_a_version_that_fails_is_tried_once_and_the_cause_is_given(card):
    edition = card.drag(1, 0)
    result = card.plug_in()
    assert result.startswith(f"NOT INSTALLED: {edition} failed")
    assert result.endswith("Ended with 1\n")
    assert not card.archive.exists()


@pytest.mark.parametrize("damage", [lambda whole: b"", lambda whole: whole[:-4], lambda whole: whole[:-8] + bytes(8)])
def test_a_damaged_copy_is_never_run(card, damage):
    card.drag(0)
    card.archive.write_bytes(damage(card.archive.read_bytes()))
    assert "could not be unpacked" in card.plug_in()
    assert card.lines("tries") == []


def test_the_host_codes_file_is_offered_empty_and_outlives_an_upgrade(card):
    first = card.drag(0)
    card.plug_in()
    assert {line[0] for line in card.host_code.read_text().splitlines()} == {"#"}
    card.host_code.write_text("seabiscuit")
    second = card.drag(0, 0)
    assert first != second
    assert second in card.plug_in()
    assert card.host_code.read_text() == "seabiscuit"
