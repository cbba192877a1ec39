"""The server's threads, as phones come and as it stops."""

import logging
import socket
import threading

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
    assert (phone.next("state"), idle.recv(1)) == (None, b"")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", running.address.port))
    until(lambda: set(threading.enumerate()) <= before)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


def test_a_full_house_of_phones_leaves_threads_for_commands(served):
    served.roll(7)
    phones = [served.stream(f"?phone={number}") for number in range(MAX_STREAMS)]
    assert [phone.next("state")["race"]["rolls"] for phone in phones] == [1] * MAX_STREAMS
    served.roll(8)
    assert [phone.next("state")["race"]["rolls"] for phone in phones] == [2] * MAX_STREAMS
    for phone in phones:
        phone.close()
