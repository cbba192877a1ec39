"""kill -9 at random moments under load. `make soak` sets KILLS to 500."""

import contextlib
import http.client
import itertools
import json
import os
import random
import sqlite3
import threading
import time

from companion.validation import to_json
from tests.support.waiting import until
from tools.load.evenings import night

KILLS = int(os.environ.get("KILLS", 4))
CUT_OFF = (OSError, http.client.HTTPException, ValueError)


class Sender:
    """Sends its commands in order. After a kill it sends the unanswered one again, as the page does."""

    def __init__(self, daemon, commands):
        self._daemon, self._commands = daemon, iter(commands)
        self.pending, self.acknowledged, self.refusals = next(self._commands), [], []

    def send_one(self):
        status, answer = self._daemon.post(self.pending[0])
        self.refusals += [answer] * (status != 200)
        self.acknowledged.append(self.pending[0]["id"])
        sent, self.pending = self.pending, next(self._commands)
        return sent

    def until_cut_off(self):
        with contextlib.suppress(*CUT_OFF):
            while True:
                self.send_one()


def watch(daemon):
    with contextlib.suppress(*CUT_OFF), contextlib.closing(daemon.stream("?phone=p")) as stream:
        while stream.next("state"):
            pass


def test_no_acknowledged_command_is_lost_or_doubled(daemon):
    chance, games = random.Random(9), set()
    host = Sender(daemon, night(0))
    meddler = Sender(daemon, (({"id": f"pace-{n}", "type": "set", "pace": 1 + n % 9}, None) for n in itertools.count()))
    daemon.start()
    for _ in range(KILLS):
        jobs = [host.until_cut_off, meddler.until_cut_off, *[lambda: watch(daemon)] * 3]
        threads = [threading.Thread(target=job) for job in jobs]
        goal = len(host.acknowledged) + chance.randint(60, 140)
        for thread in threads:
            thread.start()
        until(lambda: len(host.acknowledged) >= goal)  # noqa: B023
        time.sleep(chance.uniform(0, 0.01))
        daemon.kill()
        for thread in threads:
            thread.join()

        daemon.start()
        _, play = host.send_one()
        expected = json.loads(to_json(play.game.views.page(play.state)))
        state = daemon.state
        assert {name: state[name] for name in expected} == expected
        with contextlib.closing(sqlite3.connect(daemon.data / "journal.sqlite")) as journal:
            stored = [row[0] for row in journal.execute("SELECT id FROM entries ORDER BY seq")]
        assert [name for name in stored if name.startswith("night")] == host.acknowledged
        assert set(stored) >= set(meddler.acknowledged)
        games.add(state["game"])

    assert (host.refusals, meddler.refusals, list(daemon.data.glob("set-aside*"))) == ([], [], [])
    assert len(games) == 2
    print(f"{KILLS} kills; {len(host.acknowledged) + len(meddler.acknowledged):,} commands acknowledged, none lost")
