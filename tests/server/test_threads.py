"""The server's threads, as phones come and as it stops."""

import socket
import threading

import pytest
from waitress.trigger import trigger

from companion.daemon import companion
from companion.server.events import MAX_STREAMS
from companion.settings_file import SettingsFile
from tests.support.daemon import settings_text
from tests.support.waiting import PATIENCE, until


def test_a_stop_is_clean_when_a_phone_wakes_the_server_just_before_it(tmp_path, monkeypatch):
    (tmp_path / "settings.toml").write_text(settings_text())
    wake = trigger._physical_pull

    def beaten_to_it(self):
        wake(self)
        loop.join(PATIENCE)
        wake(self)

    before = set(threading.enumerate())
    with companion(SettingsFile(tmp_path / "settings.toml"), tmp_path / "data", "127.0.0.1", 0) as running:
        (loop,) = (thread for thread in set(threading.enumerate()) - before if thread.name == "server")
        monkeypatch.setattr(trigger, "_physical_pull", beaten_to_it)
    assert not loop.is_alive()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", running.address.port))


def test_a_small_table_has_few_threads_and_a_crowd_gets_one_each(served):
    def workers():
        return sum(thread.name.startswith("waitress") for thread in threading.enumerate())

    served.roll(7)
    until(lambda: workers() < MAX_STREAMS / 2)
    phones = [served.stream(f"?phone={number}") for number in range(MAX_STREAMS)]
    assert [phone.next("state")["race"]["rolls"] for phone in phones] == [1] * MAX_STREAMS
    served.roll(8)
    assert [phone.next("state")["race"]["rolls"] for phone in phones] == [2] * MAX_STREAMS
    assert workers() > MAX_STREAMS
    for phone in phones:
        phone.close()
