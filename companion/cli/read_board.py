"""`companion read-board`: reads the tokens in photos of Ready Set Bet's betting board, as the page would."""

import argparse
import json
from typing import Any

from companion.cli.main import complain
from companion.errors import BadInput
from companion.vision.board.reading import LONGEST_SIDE, BadPhoto, BoardReading, Flaw

_ADVICE = {
    Flaw.NO_BOARD: "no betting board is seen",
    Flaw.HALF_A_BOARD: "too much of the board is hidden or outside the photo",
    Flaw.TOO_SMALL: "the board is too small; go closer",
    Flaw.BLUR: "the photo is too blurred; hold still, or give more light",
    Flaw.GLARE: "there is too much glare; take it from another side, with no flash",
}


def main(options: argparse.Namespace) -> int:
    """A file that cannot be read is reported, and the others are still read."""
    try:
        from companion.vision.board.reader import BoardReader
        from companion.vision.photos import UnreadableFile, photo
    except ImportError as error:
        raise BadInput(f"read-board needs OpenCV ({error}); install the camera extra, or run make setup") from None

    reader, status = BoardReader(), 0
    for name in options.files:
        try:
            result = {"file": name, **_found(reader.read(photo(name, LONGEST_SIDE)))}
        except BadPhoto as refusal:
            result = {"file": name, "found": False, "tokens": [], "why": refusal.flaw}
        except UnreadableFile as error:
            complain(error)
            status = 2
            continue
        print(json.dumps(result) if options.json else _describe(result), flush=True)
    return status


def _found(reading: BoardReading) -> dict[str, Any]:
    tokens = [
        {"bet": token.bet, "square": token.square, "colour": token.colour, "value": token.value, "sure": token.sure}
        | ({"doubts": token.doubts} if token.doubts else {})
        for token in reading.tokens
    ]
    return {"found": True, "tokens": tokens, "unseen": [spot._asdict() for spot in reading.unseen]}


def _describe(result: dict[str, Any]) -> str:
    name = result["file"].encode(errors="replace").decode()
    if not result["found"]:
        return f"{name}: {_ADVICE[result['why']]}"
    lines = [
        "{colour} {value} on {bet}, square {square}".format(**token)
        + ("" if token["sure"] else f" (not sure: {', '.join(token['doubts'])})")
        for token in result["tokens"]
    ] or ["no tokens"]
    if result["unseen"]:
        lines.append("not seen: " + ", ".join(dict.fromkeys(spot["bet"] for spot in result["unseen"])))
    return "\n".join(f"{name}: {line}" for line in lines)
