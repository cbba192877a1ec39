"""Finds the files that a wheel carries inside the package, and a checkout beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    return _PACKAGE / name if (_PACKAGE / name).exists() else _PACKAGE.parent / name
