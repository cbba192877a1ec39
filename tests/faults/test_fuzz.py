"""The parsers that are our own, fed good input with damage in it. `make soak` sets FUZZ."""

import os
import random
from binascii import crc32
from contextlib import suppress
from pathlib import Path

import pytest

from companion.devices.box_protocol import LineReader, encode, frame_text
from companion.devices.button_box import ButtonBox, Conversation
from companion.devices.camera.mjpeg import Splitter
from companion.errors import BadInput
from companion.games.ready_set_bet.race.roll_list import parse_rolls
from companion.games.v65.box.box import Box
from companion.games.v65.box.files import export_box, export_horses, imported
from companion.games.v65.demo import MADE_UP_BOX
from companion.health import DeviceFault
from companion.settings import Strip
from companion.settings_file import SettingsFile
from companion.textfile import as_text
from tests.support.runtime import runtime_for
from tests.support.waiting import until

ROUNDS = int(os.environ.get("FUZZ", 500))
_NASTY = [b"\xff\xd8\xff", b"\xff\xd9", b"\xff\xda", b"9" * 5000, b"[" * 2000, b"\n", b"\0", b"-1", b"1e999", b"null"]
_NASTY += [text.encode() for text in ("٣", "²", "\ufeff", "\u2028", '"', "$", "*", ";", ",", " ", "+", "{", "NaN")]


def damaged(*samples):
    chance = random.Random(1)
    for _ in range(ROUNDS):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.randint(1, 3)):
            at, other = (chance.randrange(len(data) + 1) for _ in range(2))
            new = chance.choice([b"", chance.randbytes(1), chance.choice(_NASTY), data[other : other + 20]])
            data[at : at + chance.choice([0, 1, 1, 8])] = new
        yield bytes(data)


def test_roll_lists_give_rolls_or_name_the_line():
    for data in damaged(b"Rolls\n7, 3+4; 12 # late\r\n2\t11\n", "\ufeff5\r\n6+6\r\n".encode("utf-16-le")):
        try:
            assert set(parse_rolls(as_text(data, "list"))) <= set(range(2, 13))
        except BadInput as error:
            assert str(error).startswith(("line ", "list: ")), data


def test_box_files_are_refused_or_survive_an_export():
    sample = (Path(__file__).parents[1] / "samples/box-1.json").read_bytes()
    for data in damaged(sample, export_horses(MADE_UP_BOX).encode()[:200]):
        with suppress(BadInput):
            box = imported(Box(), as_text(data, "box"))
            try:
                assert imported(Box(), export_box(box)) == box
            except BadInput as error:
                pytest.fail(f"{data!r} gave a box that cannot be read back: {error}")


def test_settings_always_leave_something_to_start_on(tmp_path):
    for data in damaged(b'host_code = "hoof"\n[strip]\nleds = 60\nlayout = "loop"\n[keys]\nrows = [4, 7, 8, 9]\n'):
        (tmp_path / "settings.toml").write_bytes(data)
        file = SettingsFile(tmp_path / "settings.toml")
        assert file.settings.strip.leds >= 30
        assert file.mistake is None or "settings.toml" in file.mistake


def test_the_splitter_gives_only_whole_pictures_and_finds_its_feet_again():
    good = b"\xff\xd8\xff\xe0\x00\x04ab\xff\xda" + b"scan" * 9 + b"\xff\xd9"
    for data in damaged(good * 3):
        splitter = Splitter()
        pictures = [picture for at in range(0, len(data), 37) for picture in splitter.feed(data[at : at + 37])]
        assert all(picture.startswith(b"\xff\xd8\xff") and picture.endswith(b"\xff\xd9") for picture in pictures)
        # A damaged header can claim up to 64 kB as its own.
        assert splitter.feed(bytes(66_000) + good * 2)[-1] == good, data


def test_the_host_counts_no_damaged_press_and_outlives_any_line(table):
    runtime, written = runtime_for(table), []
    box = ButtonBox(runtime.controls, runtime.painter(Strip()), Strip())
    talk = Conversation(box, "ttyBox", written.append, lambda health: None)
    talk.step(b"")
    session = LineReader().feed(written[0])[0][1]
    press = encode("KEY", session, 1, 5, 0)
    for data in damaged(press):
        talk.step(data + b"\n")
    assert table.totals == [7]
    for payload in damaged(f"KEY {session} 1 5 0".encode(), f"READY {session} 1".encode(), f"SHOWN {session}".encode()):
        with suppress(DeviceFault):  # another version
            talk.step(encode(payload.decode(errors="replace")))


def test_the_firmware_outlives_any_line(pico):
    frame = f"FRAME s1 {frame_text(bytes(range(12)))}".encode()
    pico.send_to_box(encode("HELLO", "s1", 1, 4, 500))
    for payload in damaged(frame, b"ACK s1 1", b"HELLO s1 1 4 500", b"HELLO s2 1 4 500"):
        pico.send_to_box(b"$%s*%08x\n" % (payload, crc32(payload)) + payload + b"\n")
    pico.send_to_box(encode("HELLO", "last", 1, 1, 500) + encode("FRAME", "last", frame_text(b"\1\2\3")))
    until(lambda: pico.pixels == [(1, 2, 3)] or pico.process.poll() is not None)
    assert pico.process.poll() is None
