"""Checks that every version in constraints.txt has a wheel for each Python and processor that the installer takes."""

import subprocess
import sys
import tempfile
from itertools import product

from tools.check_roots import PROJECT, check

PYTHONS = ("3.11", "3.12", "3.13")
# Bookworm has glibc 2.36, and the installer builds nothing from source.
PLATFORMS = ("x86_64-manylinux_2_36", "aarch64-manylinux_2_36")


def main() -> None:
    with tempfile.TemporaryDirectory() as empty:
        install = [
            sys.executable,
            "-m",
            "uv",
            "pip",
            "install",
            "--dry-run",
            "--only-binary",
            ":all:",
            "--target",
            empty,
        ]
        for python, platform in product(PYTHONS, PLATFORMS):
            wanted = ["--python-version", python, "--python-platform", platform, "-r", "constraints.txt"]
            done = subprocess.run([*install, *wanted], cwd=PROJECT, capture_output=True, text=True)
            check(f"there are wheels for Python {python} on {platform}", done.returncode == 0, done.stderr)


if __name__ == "__main__":
    main()
