"""A daemon or the baseline in its own process, and what Linux says of it."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

CODE = "bench"
UNIT = Path(__file__).parents[2] / "systemd" / "race-companion.service"
# The daemon's memory is measured as the service has it.
ALLOCATOR = dict(re.findall(r"\b(MALLOC_\w+|GLIBC_TUNABLES)=(\S+)", UNIT.read_text()))


class Server:
    """With no settings it is the baseline. `started_in` is the seconds from launch to the first answer."""

    def __init__(self, folder: Path, settings: str | None) -> None:
        folder.mkdir(exist_ok=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        arguments: list[object] = ["tools.load.baseline", folder / "bare.sqlite", self.port]
        if settings is not None:
            (folder / "settings.toml").write_text(f'host_code = "{CODE}"\n{settings}')
            arguments = ["companion", "run", "--data-dir", folder, "--host", "127.0.0.1", "--port", self.port]
        command, env = [sys.executable, "-m", *map(str, arguments)], {} if settings is None else ALLOCATOR
        began = time.perf_counter()
        with (folder / "log").open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | env)
        while not self._answers():
            if self.process.poll() is not None:
                sys.exit((folder / "log").read_text())
            time.sleep(0.005)
        self.started_in = time.perf_counter() - began

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def stop(self) -> float:
        began = time.perf_counter()
        self.connection.close()
        self.process.terminate()
        self.process.wait()
        return time.perf_counter() - began

    def _answers(self) -> bool:
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            return bool(self.fetch("/api/state"))
        except ConnectionError:
            return False

    def send(self, path: str, body: Any = None) -> None:
        data = None if body is None else json.dumps(body).encode()
        self.connection.request("POST" if data else "GET", path, data, {"Authorization": f"Bearer {CODE}"})

    def answer(self) -> bytes:
        response = self.connection.getresponse()
        data = response.read()
        if response.status != 200:
            raise RuntimeError(f"status {response.status}: {data[:200]!r}")
        return data

    def fetch(self, path: str, body: Any = None) -> bytes:
        self.send(path, body)
        return self.answer()

    def phone(self, name: object) -> socket.socket:
        link = socket.create_connection(("127.0.0.1", self.port))
        link.sendall(f"GET /api/events?phone={name} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        return link

    def rush(self) -> None:
        """Twenty phones open History and twenty report to the caller, so that the server starts all its threads."""
        links = [http.client.HTTPConnection("127.0.0.1", self.port, timeout=60) for _ in range(40)]
        for link in links:
            link.connect()
        for reader, reporter in zip(links[:20], links[20:], strict=True):
            reader.request("GET", "/api/games")
            reporter.request("POST", "/page/voice", b'{"phone": "rush", "does": "hush"}')
        for link in links:
            if (status := link.getresponse().status) != 200:
                raise RuntimeError(f"status {status}")
            link.close()

    def _status(self, name: str) -> int:
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))

    @property
    def megabytes(self) -> float:
        return self._status("VmRSS") * 1024 / 1e6

    @property
    def peak_megabytes(self) -> float:
        return self._status("VmHWM") * 1024 / 1e6

    @property
    def threads(self) -> int:
        return self._status("Threads")

    @property
    def open_files(self) -> list[str]:
        """A name for each descriptor."""
        return [descriptor.resolve().name for descriptor in Path(f"/proc/{self.process.pid}/fd").iterdir()]

    @property
    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
