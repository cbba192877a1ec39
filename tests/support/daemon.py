"""The companion as users start it, and a script's way of talking to it."""

import http.client
import json
import os
import re
import subprocess
import sys

from tests.support.table import Player
from tests.support.waiting import PATIENCE, until
from tools.windows.closing import close_window

CODE = "stable-door"
COMMAND = [sys.executable, "-m", "companion"]

# What a browser sends when it is pointed at an address.
BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


def settings_text(box="off", camera="off", code=CODE, more="", numpad="off"):
    host_code = f'host_code = "{code}"\n' if code else ""
    devices = f'box.port = "{box}"\ncamera.source = "{camera}"\nnumpad.device = "{numpad}"\n'
    return f'{host_code}{devices}speaker.engine = "off"\n{more}\n'


def run_command(*arguments, stdin=b""):
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, timeout=PATIENCE)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


class Client(Player):
    code = CODE

    def __init__(self, port):
        self.port = port

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def request(self, path, body=None, headers=None):
        connection = self.connect()
        try:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body)
            connection.request("GET" if body is None else "POST", path, data, headers or {})
            response = connection.getresponse()
            content = response.read()
            is_json = response.getheader("Content-Type") == "application/json"
            return response, json.loads(content) if is_json else content
        finally:
            connection.close()

    def as_host(self, path, body=None):
        response, answer = self.request(path, body, {"Authorization": f"Bearer {self.code}"})
        return response.status, answer

    def post(self, command):
        return self.as_host("/api/commands", command)

    def send(self, command):
        status, answer = self.post(command)
        assert status == 200, answer
        return answer

    @property
    def state(self):
        return self.request("/api/state")[1]

    def health(self, device):
        return self.request("/api/health")[1]["devices"][device]

    def stream(self, query=""):
        return Stream(self.connect(), query)


class Stream:
    def __init__(self, connection, query):
        connection.request("GET", f"/api/events{query}")
        self._connection, self._response = connection, connection.getresponse()

    def next(self, wanted):
        """The data of the next event of that name, or None if the stream ends."""
        while line := self._response.readline():
            if line == f"event: {wanted}\n".encode():
                return json.loads(self._response.readline().removeprefix(b"data: "))
        return None

    def close(self):
        self._response.close()
        self._connection.close()


class Daemon(Client):
    def __init__(self, folder):
        super().__init__(0)
        self.data, self.config, self._log = folder / "data", folder / "settings.toml", folder / "output"
        self.process = None

    def start(self, command="run", *flags, env=None, before=(), **settings):
        """Again on the same port and with the same settings, after the first time."""
        if settings or not self.config.exists():
            self.config.write_text(settings_text(**settings), "utf-8")
        flags += ("--config", self.config, "--data-dir", self.data, "--host", "127.0.0.1", "--port", self.port)
        with self._log.open("wb") as log:
            arguments = [*before, *COMMAND, command, *map(str, flags)]
            self.process = subprocess.Popen(arguments, stdout=log, stderr=log, env=os.environ | (env or {}))
        self.port = int(
            until(lambda: re.search(r"Watch: +http://127.0.0.1:(\d+)/", self.output), lambda: self.output)[1]
        )
        stored = self.data / "host-code"
        self.code = stored.read_text().strip() if stored.exists() else CODE
        return self

    @property
    def output(self):
        return self._log.read_text("utf-8", "replace")

    def close_window(self):
        close_window(self.data)
        self.process.wait(PATIENCE)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
