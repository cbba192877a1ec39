"""`make card`: the zip whose files are dragged onto a Raspberry Pi OS card. It needs nothing but Python."""

import argparse
import gzip
import io
import re
import tarfile
import tomllib
import zipfile
from hashlib import sha256
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
# What install.sh needs to build the program.
_CARRIED = ("companion", "web", "firmware", "systemd", "pyproject.toml", "constraints.txt", "README.md", "LICENSE")


def _sources(project: Path) -> dict[str, bytes]:
    paths = (path for name in _CARRIED for path in (project / name, *(project / name).rglob("*")) if path.is_file())
    names = sorted(path.relative_to(project).as_posix() for path in paths)
    return {name: (project / name).read_bytes() for name in names if not re.search(r"__pycache__|/\.", name)}


def _edition(sources: dict[str, bytes]) -> str:
    """The version, and a digest that tells two builds of one version apart."""
    version = tomllib.loads(sources["pyproject.toml"].decode())["project"]["version"]
    digest = sha256(b"".join(name.encode() + content for name, content in sources.items()))
    return f"Race Companion {version} (build {digest.hexdigest()[:7]})"


def _archive(files: dict[str, bytes]) -> bytes:
    """One file, since a FAT drive keeps no modes and gzip notices a copy that broke off."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(content), 0o755 if content.startswith(b"#!") else 0o644
            archive.addfile(entry, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), compresslevel=6, mtime=0)


def make_card(project: Path, to: Path) -> str:
    """Writes the zip, and returns the edition that is in it."""
    sources = _sources(project)
    edition = _edition(sources)
    hook = (project / "card/vendor-data").read_text(encoding="utf-8")
    to.parent.mkdir(parents=True, exist_ok=True)
    # No folder: a Mac's Finder would replace the one on the card, and the owner's host code with it.
    with zipfile.ZipFile(to, "w") as card:
        card.writestr("vendor-data", re.sub(r"(?m)^@include (.+)\n", lambda line: sources[line[1]].decode(), hook))
        card.writestr("race-companion.tar.gz", _archive({"edition": f"{edition}\n".encode(), **sources}))
        card.writestr("race-companion-read-me.txt", (project / "card/race-companion-read-me.txt").read_bytes())
    return edition


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", nargs="?", type=Path, default=PROJECT / "dist/race-companion-card.zip")
    path = parser.parse_args().zip
    print(f"{make_card(PROJECT, path)} is in {path}.\nUnzip it, and follow race-companion-read-me.txt.")
