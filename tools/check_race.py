"""Plays a race, or a phone, against a companion on this machine. It needs only Python, to run inside the checks' roots.

Usage: python check_race.py PORT HOST_CODE
"""

import http.client
import json
import random
import ssl
import sys
import time
import urllib.error
import urllib.request
import uuid
from contextlib import closing
from pathlib import Path
from typing import Any

_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(port: int, path: str, patience: float = 120) -> bytes:
    """Waits for a companion that is still starting."""
    deadline = time.monotonic() + patience
    while True:
        try:
            with _OPENER.open(f"http://127.0.0.1:{port}{path}", timeout=patience) as response:
                return bytes(response.read())
        except urllib.error.URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError) or time.monotonic() > deadline:
                raise
            time.sleep(0.25)


def post(port: int, code: str, path: str, body: object) -> Any:
    headers = {"Authorization": f"Bearer {code}"}
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", json.dumps(body).encode(), headers)
    with _OPENER.open(request, timeout=120) as response:
        return json.load(response)


def send(port: int, code: str, **command: object) -> Any:
    return post(port, code, "/api/commands", {"id": str(uuid.uuid4()), **command})


def exchange(at: str, path: str, body: object, headers: dict[str, str], certificate: str = "") -> dict[str, Any]:
    """Gives a refusal too. With a certificate to trust, it goes over HTTPS."""
    secure = certificate and http.client.HTTPSConnection(at, context=ssl.create_default_context(cafile=certificate))
    with closing(secure or http.client.HTTPConnection(at, timeout=120)) as connection:
        content = body if isinstance(body, bytes | None) else json.dumps(body)
        connection.request("GET" if body is None else "POST", path, content, headers)
        response = connection.getresponse()
        text, is_json = response.read().decode(), response.getheader("Content-Type") == "application/json"
        cookie = response.getheader("Set-Cookie", "").partition(";")[0]
        return {"status": response.status, "cookie": cookie, "body": json.loads(text) if is_json else text}


def relay() -> None:
    """One exchange, from standard input to standard output."""
    print(json.dumps(exchange(**json.load(sys.stdin))))


def become_host(at: str, number_file: str, cookie_file: str) -> None:
    """Asks as a phone's page does, and types each number that turns up in the file."""
    ticket, number = "", Path(number_file)
    while True:
        typed = number.read_text() if number.exists() else ""
        if typed:
            number.unlink()
        answer = exchange(at, "/page/host-request", {"ticket": ticket, "number": typed}, {})
        if answer["cookie"]:
            Path(cookie_file).write_text(answer["cookie"])
            return
        if answer["status"] == 200:
            ticket = "" if answer["body"]["stage"] == "over" else answer["body"]["ticket"]
        time.sleep(0.5)


def send_frame(certificate: str, camera_pass: str, file: str) -> None:
    """As the phone that is the camera does."""
    headers = {"Authorization": f"Camera {camera_pass}", "X-Taken-At": "1000"}
    answer = exchange("localhost", "/api/frames", Path(file).read_bytes(), headers, certificate)
    assert answer["status"] == 200, answer


def play(port: int, code: str) -> str:
    assert b"<html" in fetch(port, "/"), "no page"
    dice, rolls = random.Random(1), 0
    race = send(port, code, type="new-game", game="ready-set-bet")["race"]
    while race["status"] != "finished":
        race = send(port, code, type="roll", total=dice.randint(1, 6) + dice.randint(1, 6))["race"]
        rolls += 1
    with _OPENER.open(f"http://127.0.0.1:{port}/api/events", timeout=120) as stream:
        next(line for line in stream if line == b"event: state\n")
        shown = json.loads(stream.readline().removeprefix(b"data: "))["race"]
    winner = max(race["positions"], key=race["positions"].get)
    assert f"win:{winner}" in race["winning"], race
    assert (shown["status"], shown["rolls"], shown["positions"]) == ("finished", rolls, race["positions"]), shown
    return f"horse {winner} won after {rolls} rolls"


if __name__ == "__main__":
    print(play(int(sys.argv[1]), sys.argv[2]))
