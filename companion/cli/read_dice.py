"""`companion read-dice`: reads photos and videos as the live camera would."""

import argparse
import json
from typing import Any

from companion.cli.main import complain
from companion.errors import BadInput


def main(options: argparse.Namespace) -> int:
    """A file that cannot be read is reported, and the others are still read."""
    try:
        from companion.vision.dice.files import read_file
        from companion.vision.dice.finding.reader import Reader
        from companion.vision.dice.teaching.labels import taught_by
        from companion.vision.dice.teaching.taught_reader import TaughtReader
        from companion.vision.photos import UnreadableFile
    except ImportError as error:
        raise BadInput(f"read-dice needs OpenCV ({error}); install the camera extra, or run make setup") from None

    reader, status = Reader(), 0
    knowledge = None if options.taught is None else taught_by(options.taught, reader)
    for name in options.files:
        try:
            result = read_file(name, TaughtReader(reader, knowledge) if knowledge else reader, options.dice)
        except UnreadableFile as error:
            complain(error)
            status = 2
        else:
            print(json.dumps(result) if options.json else _describe(result), flush=True)
    return status


def _describe(result: dict[str, Any]) -> str:
    def faces(reading: dict[str, Any]) -> str:
        return (" ".join(map(str, reading["faces"])) or "no dice") + ("" if reading["sure"] else " (not sure)")

    name = result["file"].encode(errors="replace").decode()
    if "throws" not in result:
        return f"{name}: {faces(result)}"
    lines = [f"{name}, frame {throw['frame']}: {faces(throw)}" for throw in result["throws"]]
    return "\n".join(lines) or f"{name}: no throws"
