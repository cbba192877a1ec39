"""The server's threads, as phones come and as it stops."""

import logging
import socket
import threading
from types import SimpleNamespace

import pytest

from companion.daemon import companion
from companion.server.events import MAX_STREAMS
from companion.settings_file import SettingsFile
from tests.support.daemon import Client, settings_text
from tests.support.waiting import PATIENCE, until


def test_a_stop_ends_every_stream_connection_and_thread(tmp_path, caplog):
    (tmp_path / "settings.toml").write_text(settings_text())
    before = set(threading.enumerate())
    with companion(SettingsFile(tmp_path / "settings.toml"), tmp_path / "data", "127.0.0.1", 0) as running:
        idle = socket.create_connection(("127.0.0.1", running.address.port), PATIENCE)
        phone = Client(running.address.port).stream("?phone=p")
        assert phone.next("state")
        stalled = [socket.create_connection(("127.0.0.1", running.address.port), PATIENCE) for _ in range(2)]
        stalled[0].sendall(b"POST /page/host HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        stalled[1].sendall(b"GET /page/sounds/effects/crowd HTTP/1.1\r\nHost: localhost\r\n\r\n" * 20)
        stalled[1].recv(1)
    assert (phone.next("state"), idle.recv(1)) == (None, b"")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", running.address.port))
    until(lambda: set(threading.enumerate()) <= before)
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_a_full_house_of_phones_holds_no_threads(served):
    served.roll(7)
    before = threading.active_count()
    phones = [served.stream(f"?phone={number}") for number in range(MAX_STREAMS)]
    assert [phone.next("state")["race"]["rolls"] for phone in phones] == [1] * MAX_STREAMS
    served.roll(8)
    assert [phone.next("state")["race"]["rolls"] for phone in phones] == [2] * MAX_STREAMS
    assert threading.active_count() - before < 8
    for phone in phones:
        phone.close()


def test_a_command_does_not_wait_for_phones_that_wait_for_history(served):
    phones = [served.connect() for _ in range(20)]
    with served.running.runtime.history._lock:
        for phone in phones:
            phone.request("GET", "/api/games")
        assert served.post({"id": "a", "type": "roll", "total": 7})[0] == 200
    assert [phone.getresponse().status for phone in phones] == [200] * 20


def test_the_page_and_commands_do_not_wait_for_phones_that_wait_for_the_voice(served):
    phones, library, made = [served.connect() for _ in range(10)], served.running.runtime.sounds, threading.Event()
    library.need = lambda texts: made.wait(2 * PATIENCE)
    for phone in phones:
        phone.request("GET", "/page/sounds/samples/on")
    served.roll(7)
    assert served.stream().next("state")["race"]["rolls"] == 1
    made.set()
    assert [phone.getresponse().status for phone in phones] == [200] * 10


def test_a_stop_does_not_wait_for_a_clip_that_a_phone_waits_for(tmp_path):
    (tmp_path / "settings.toml").write_text(settings_text())
    with companion(SettingsFile(tmp_path / "settings.toml"), tmp_path / "data", "127.0.0.1", 0) as running:
        asked, library = threading.Event(), running.runtime.sounds
        library.need = lambda texts: asked.set()  # a voice that never gets round to it
        library.use(SimpleNamespace(identity="hung", natural=False))
        phone = Client(running.address.port).connect()
        phone.request("GET", "/page/sounds/samples/on")
        assert asked.wait(PATIENCE)
    assert phone.getresponse().status == 200
