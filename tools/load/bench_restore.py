"""Times and weighs Save all and a restore: of years of games, again and again, and of a small file of huge rows."""

import gzip
import http.client
import json
import tempfile
import time
from pathlib import Path

from tools.load.bench_size import SETTINGS, store
from tools.load.evenings import game
from tools.load.server import CODE, Server

GAMES, ROUNDS = 2400, 12


def _ask(server: Server, saved: bytes | None = None) -> tuple[int, bytes, float]:
    began, link = time.perf_counter(), http.client.HTTPConnection("127.0.0.1", server.port)
    link.request("POST" if saved else "GET", "/page/backup", saved, {"Authorization": f"Bearer {CODE}"})
    answer = link.getresponse()
    return answer.status, answer.read(), time.perf_counter() - began


def _restore(server: Server, folder: Path, saved: bytes) -> float:
    starts = (folder / "log").read_text().count("is running")
    status, answer, seconds = _ask(server, saved)
    assert status == 200, answer
    while (folder / "log").read_text().count("is running") == starts:
        time.sleep(0.05)
    time.sleep(0.5)
    return seconds


def _stored(folder: Path, games: int) -> Path:
    store(folder, *[[fields for fields, _ in game(name, 2)] for name in ("v65", "ready-set-bet")] * (games // 2))
    return folder


def again_and_again(folder: Path) -> None:
    with Server(folder, SETTINGS) as server:
        saved, sizes = _ask(server)[1], []
        for _ in range(ROUNDS):
            _restore(server, folder, saved)
            sizes.append(f"{server.megabytes:.1f}")
        print(f"Memory after each of {ROUNDS} restores: {', '.join(sizes)} MB")
        heading = json.loads(gzip.decompress(saved).partition(b"\n")[0]) | {"entries": 490}
        lines = (heading, *([seq, str(seq), 1, "roll", "x" * 990_000, "page", 0] for seq in range(1, 491)))
        huge = b"".join(gzip.compress(f"{json.dumps(line)}\n".encode()) for line in lines)
        status, _, seconds = _ask(server, huge)
        peak = server.peak_megabytes
        print(f"{len(huge) / 1e6:.1f} MB of huge rows: status {status} in {seconds:.1f} s, peak {peak:.0f} MB")


def years(folder: Path) -> None:
    with Server(folder, SETTINGS) as server:
        before, cpu = server.megabytes, server.cpu_seconds
        _, saved, seconds = _ask(server)
        print(f"{GAMES} games: {len(saved) / 1e6:.0f} MB saved in {seconds:.0f} s", flush=True)
        seconds, peak = _restore(server, folder, saved), server.peak_megabytes
        print(f"Restored in {seconds:.0f} s; both took {server.cpu_seconds - cpu:.0f} s of processor")
        print(f"Memory {before:.0f} MB before, {peak:.0f} MB at the peak")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        again_and_again(_stored(Path(folder, "few"), 2))
        years(_stored(Path(folder, "many"), GAMES))


if __name__ == "__main__":
    main()
