"""The real mpremote, against real MicroPython at its prompt."""

import os
import subprocess
import tty

import pytest
import serial

from companion.bundled import bundled
from companion.cli import flash
from companion.errors import CompanionError
from tests.support.daemon import run_command
from tools.install_test_tools import find


@pytest.fixture
def bare_pico(tmp_path):
    """Its files are those of tmp_path. MicroPython needs a terminal, so its own is joined to the port's."""
    micropython = find("micropython") or pytest.skip("MicroPython is not installed")
    (near, port), (far, terminal) = os.openpty(), os.openpty()
    for end in (port, terminal):
        tty.setraw(end)
    processes = [
        subprocess.Popen([micropython], stdin=terminal, stdout=terminal, cwd=tmp_path),
        subprocess.Popen(["cat"], stdin=near, stdout=far),
        subprocess.Popen(["cat"], stdin=far, stdout=near),
    ]
    yield os.ttyname(port)
    for process in processes:
        process.kill()
        process.wait()
    for end in (near, port, far, terminal):
        os.close(end)


def test_the_whole_firmware_arrives_over_an_older_one(tmp_path, bare_pico):
    (tmp_path / "box.py").write_text("PROTOCOL = 0\n")
    assert run_command("flash", "--port", bare_pico)[::2] == (0, "")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        path.name: path.read_bytes() for path in bundled("firmware").glob("*.py")
    }


def test_a_pico_that_the_companion_is_using_is_left_alone(bare_pico):
    with serial.Serial(bare_pico, exclusive=True), pytest.raises(CompanionError, match="a running companion"):
        flash.flash(bare_pico)


@pytest.mark.parametrize(("ports", "advice"), [([], "hold BOOTSEL"), (["a", "b"], "choose one of a, b with --port")])
def test_no_pico_or_several(monkeypatch, ports, advice):
    monkeypatch.setattr(flash, "pico_ports", lambda: ports)
    with pytest.raises(CompanionError, match=advice):
        flash.flash(None)
