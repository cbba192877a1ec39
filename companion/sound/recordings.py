"""The owner's own recordings: effects in sounds/, and calls in a folder there for each language."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path

from companion.caller.racecourse import Effect
from companion.errors import N_, Message, joined
from companion.games.pronounceable import pronounceable
from companion.languages import SOURCE_LANGUAGE, catalogue, languages
from companion.sound.effects import RECIPES
from companion.sound.samples import Sound, Unusable, as_speech, decode, levelled
from companion.validation import hint

MAX_FILES = 1000
MAX_SECONDS = 60
MAX_BYTES = 50_000_000
# What file managers and editors leave beside sounds.
_CLUTTER = re.compile(r"^[.~]|^(thumbs\.db|desktop\.ini|__macosx)$|\.(txt|md|part|crdownload)$", re.IGNORECASE)
# Where Windows hides endings, or a converter keeps the old one, there are two.
_ENDINGS = re.compile(r"(\.(wav|mp3|ogg|oga|opus|flac|aiff?|m4a|aac|wma))*\.[a-z0-9]{2,4}$", re.IGNORECASE)

# A file as it was when it was listed: its path, size and time of change.
Listed = tuple[Path, int, int]


@dataclass
class Recordings:
    effects: dict[Effect, Sound] = field(default_factory=dict)
    calls: dict[str, Listed] = field(default_factory=dict)  # by `file_name`
    complaints: list[Message] = field(default_factory=list)


def file_name(text: str) -> str:
    """A sentence's words in small letters, parted by hyphens."""
    plain = pronounceable(text).lower().replace("'", "").replace("\N{RIGHT SINGLE QUOTATION MARK}", "")
    return "-".join(re.findall(r"[^\W_]+", plain))


def listing(folder: Path, language: str) -> tuple[Listed, ...]:
    """Cheap enough to be asked often, to see whether anything has changed."""
    own = [path for path in folder.glob("*") if path.name.lower() == language and path.is_dir()]
    found = []
    for path in sorted([*folder.glob("*"), *(path for calls in own for path in calls.glob("*"))]):
        if path.is_dir() and path.parent == folder and path.name.lower() in languages():
            continue
        if not _CLUTTER.search(path.name):
            status = path.stat(follow_symlinks=path.exists())  # a link that leads nowhere is named too
            found.append((path, status.st_size, status.st_mtime_ns))
    return tuple(found)


def read_recordings(folder: Path, files: tuple[Listed, ...]) -> Recordings:
    found = Recordings()
    for listed in files[:MAX_FILES]:
        path = listed[0]
        name, is_effect = file_name(_ENDINGS.sub("", path.name)), path.parent == folder
        effect = next((effect for effect in RECIPES if effect == name), None)
        try:
            if path.is_dir():
                folders = N_("Calls belong directly in a folder for their language: {folders}.")
                raise Unusable(folders, folders=", ".join(languages()))
            if is_effect and not effect:
                unknown = N_("No effect has that name, and calls belong in a folder for their language, such as en.")
                raise Unusable("{why}", why=joined(Message(unknown), hint(name, RECIPES)))
            if not any(map(str.isalpha, name)):
                raise Unusable(N_("Name a call by its words, not by digits. To list the names: companion voice --list"))
            if name in (found.effects if is_effect else found.calls):
                raise Unusable(N_("Another file has the same name."))
            sound = _read(listed)
            if is_effect and effect:
                found.effects[effect] = levelled(sound, RECIPES[effect].level)
            else:
                found.calls[name] = listed
        except Unusable as error:
            found.complaints.append(skipped(path.relative_to(folder.parent), error.message))
    if len(files) > MAX_FILES:
        found.complaints.append(Message(N_("Only the first {limit} recordings are used."), {"limit": MAX_FILES}))
    return found


def skipped(file: Path, reason: Message) -> Message:
    # A name that is not UTF-8 could not be sent to a page.
    shown = str(file).encode(errors="replace").decode()
    return Message(N_("{file} is skipped. {reason}"), {"file": shown, "reason": reason})


def misnamed(recordings: Recordings, language: str, calls: Iterable[str], players: Iterable[str]) -> Iterator[Message]:
    """The recordings that are none of these `calls`, nor any other sentence of the language about this table."""
    known = set(map(file_name, calls))
    names = {word for name in (*known, *map(file_name, players)) for word in name.split("-")}
    for name, (path, _, _) in recordings.calls.items():
        if name in known:
            continue
        words, sentence = _sentences(language)
        strange = [word for word in name.split("-") if not (word in words or word in names or word.isdigit())]
        if strange or not sentence.fullmatch(name):
            why = joined(Message(N_("No call at this table has those words.")), hint(name, known))
            yield skipped(Path(*path.parts[-3:]), why)


@lru_cache(maxsize=1)
def _sentences(language: str) -> tuple[set[str], re.Pattern[str]]:
    """The words of all that the companion can say, and its sentences as file names with blanks."""
    # English has no catalogue of its own: it is what any other translates.
    english = language == SOURCE_LANGUAGE
    messages = islice(catalogue(list(languages())[-1] if english else language), 1, None)
    texts = (text for message in messages for text in _forms(message.id if english else message.string))
    parts = [[file_name(part) for part in re.split(r"\{\w*\}", text)] for text in texts]
    shapes = {".+".join(between) for between in parts if any(between)}
    return {word for between in parts for part in between for word in part.split("-")}, re.compile("|".join(shapes))


def _forms(text: str | Iterable[str] | None) -> Iterable[str]:
    return [text] if isinstance(text, str) else text or ()


def recorded_call(listed: Listed) -> Sound | None:
    """None if the file has been spoiled since it was checked."""
    try:
        return as_speech(_read(listed))
    except Unusable:
        return None


def _read(listed: Listed) -> Sound:
    path, size, _ = listed
    if not path.is_file():
        raise Unusable(N_("It is a link that leads to no file."))
    if not size:
        raise Unusable(N_("It is empty."))
    if size > MAX_BYTES:
        raise Unusable(N_("It is larger than {size} MB."), size=MAX_BYTES // 1_000_000)
    try:
        return decode(path.read_bytes(), MAX_SECONDS)
    except PermissionError:
        raise Unusable(N_("The companion may not read it.")) from None
    except OSError:
        raise Unusable(N_("It is damaged.")) from None
