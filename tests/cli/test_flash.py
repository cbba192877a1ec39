"""The real mpremote, against real MicroPython at its prompt."""

import pytest
import serial

from companion.bundled import bundled
from companion.cli import flash
from companion.errors import CompanionError
from tests.support.daemon import run_command


def test_the_whole_firmware_arrives_over_an_older_one(bare_pico):
    (bare_pico.files / "box.py").write_text("PROTOCOL = 0\n")
    assert run_command("flash", "--port", bare_pico.port)[::2] == (0, "")
    assert {path.name: path.read_bytes() for path in bare_pico.files.iterdir()} == {
        path.name: path.read_bytes() for path in bundled("firmware").glob("*.py")
    }


def test_a_pico_that_the_companion_is_using_is_left_alone(bare_pico):
    with serial.Serial(bare_pico.port, exclusive=True), pytest.raises(CompanionError, match="a running companion"):
        flash.flash(bare_pico.port)


@pytest.mark.parametrize(("ports", "advice"), [([], "hold BOOTSEL"), (["a", "b"], "choose one of a, b with --port")])
def test_no_pico_or_several(monkeypatch, ports, advice):
    monkeypatch.setattr(flash, "pico_ports", lambda: ports)
    with pytest.raises(CompanionError, match=advice):
        flash.flash(None)
