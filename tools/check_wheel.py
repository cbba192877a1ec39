"""Installs the last commit from a built wheel and from a git URL, with and without the camera, and tries each."""

import json
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from tools.check_race import fetch
from tools.check_roots import PROJECT, check, commit, soon
from tools.dice.footage import film

FACES = [2, 5]
# Where each folder of the repository lies in the installed package.
_CARRIED = {"companion": ".", "web": "web", "firmware": "firmware", "systemd": "systemd"}


def write_photo(path: Path) -> None:
    *_, last = film([(5, 2)], seed=1)
    cv2.imwrite(str(path), last.picture)


def _check_files(package: Path, clone: Path) -> None:
    missing = []
    for name in subprocess.check_output(["git", "ls-files", *_CARRIED], cwd=clone, text=True).splitlines():
        folder, rest = name.split("/", 1)
        installed = package / _CARRIED[folder] / rest
        if not installed.is_file() or installed.read_bytes() != (clone / name).read_bytes():
            missing.append(name)
    check("it has the page, the firmware, the translations, the models and the unit", not missing, missing)


def _check_demo(companion: Path, folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [companion, "demo", "--host", "127.0.0.1", "--port", str(port), "--data-dir", folder / "data"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as demo:
        try:
            files = re.findall(r'(?:src|href)="(/[^"]+\.(?:js|css)[^"]*)"', fetch(port, "/").decode())
            check("it serves its page, scripts and styles", files and all(fetch(port, name) for name in files))
            check("the demo rolls", soon(lambda: json.loads(fetch(port, "/api/state"))["race"]["rolls"] >= 3))
        finally:
            demo.terminate()
    check("it stops cleanly", demo.returncode == 0, demo.returncode)


def _check_photo(companion: Path, folder: Path, *, camera: bool) -> None:
    done = subprocess.run([companion, "read-dice", "--json", "dice.jpg"], cwd=folder, capture_output=True, text=True)
    if camera:
        check("it reads a rendered photo", done.returncode == 0 and json.loads(done.stdout)["faces"] == FACES, done)
    else:
        check("it says that photos need the camera extra", done.returncode == 2 and "camera extra" in done.stderr, done)


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        clone = folder / "clone"
        subprocess.run(["git", "clone", "--quiet", PROJECT, clone], check=True)
        # Built by the tested backend, and installed by its own ranges, which take the newest libraries.
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
        subprocess.run([*build, "--wheel-dir", folder, clone], check=True)
        write_photo(folder / "dice.jpg")
        # The pip of Python 3.11 takes a git URL only if it names a host.
        sources = {"a wheel": next(folder.glob("*.whl")).as_uri(), "a git URL": f"git+file://localhost{clone}"}
        for name, url in sources.items():
            for extra in ("", "[camera]"):
                print(f"Commit {commit()} from {name}, {'with' if extra else 'without'} the camera", flush=True)
                venv = Path(tempfile.mkdtemp(dir=folder))
                subprocess.run([sys.executable, "-m", "venv", venv], check=True)
                install = [venv / "bin/pip", "install", "--quiet", "--disable-pip-version-check"]
                subprocess.run([*install, f"race-companion{extra} @ {url}"], check=True)
                _check_files(next(venv.glob("lib/*/site-packages/companion")), clone)
                _check_demo(venv / "bin/companion", folder)
                _check_photo(venv / "bin/companion", folder, camera=bool(extra))


if __name__ == "__main__":
    main()
