"""`companion voice`: fetches the natural voice, or lists the names that recordings go by."""

import argparse
import sys
from pathlib import Path
from typing import get_args

from companion.caller import common_calls
from companion.caller.racecourse import Effect
from companion.caller.wording import wording_for
from companion.cli.main import places
from companion.errors import BadInput, Message
from companion.languages import languages
from companion.sound.fetch import OFFERED, fetch, licence
from companion.sound.places import Places
from companion.sound.recordings import file_name
from companion.storage.journal import Journal
from companion.table.opening import stored_preferences
from companion.table.table import Table, fresh_id
from companion.validation import one_of


def main(options: argparse.Namespace) -> int:
    file, folder = places(options)
    if file.mistake:
        raise BadInput(file.mistake)
    where = Places.of(folder, file.settings.speaker.voices)
    language = (options.language or stored_preferences(folder).language).lower()
    if language not in (choices := languages() if options.list else OFFERED):
        raise BadInput(f"language: {one_of(choices, language).text()}")
    if options.list:
        print("\n".join(_names(where.recordings, language)))
        return 0
    shown: set[tuple[str, int | None]] = set()

    def progress(step: Message, share: float | None) -> None:
        if (now := (step.text(), None if share is None else int(10 * share))) not in shown:
            shown.add(now)
            print(f"{now[0]}{'' if now[1] is None else f': {10 * now[1]}%'}", file=sys.stderr, flush=True)

    model = fetch(language, where, progress)
    print(f"{model.stem} is ready in {model.parent}.\n{licence(model).text()}")
    return 0


def _names(folder: Path, language: str) -> list[str]:
    table = Table(Journal(Path(":memory:")))
    snapshot = table.submit({"id": fresh_id(), "type": "set", "language": language})
    calls = dict.fromkeys(common_calls.repertoire(snapshot, wording_for(snapshot.preferences)))
    table.close()
    return [
        *(f"{folder / effect}.wav" for effect in get_args(Effect)),
        *(f"{folder / language / file_name(call)}.wav\t{call}" for call in calls),
    ]
