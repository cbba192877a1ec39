"""The owner's own recordings: effects in sounds/, and calls in a folder there for each language."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from companion.caller.racecourse import Effect
from companion.errors import N_, Message, joined
from companion.languages import languages
from companion.sound.effects import LEVELS
from companion.sound.samples import Silent, Sound, TooLong, as_speech, decode, levelled
from companion.validation import hint

MAX_FILES = 1000
MAX_SECONDS = 60
MAX_BYTES = 50_000_000
_EFFECTS: tuple[Effect, ...] = get_args(Effect)
# What file managers and editors leave beside sounds.
_CLUTTER = re.compile(r"^[.~]|^(thumbs\.db|desktop\.ini|__macosx)$|\.(txt|md|part|crdownload)$", re.IGNORECASE)
_SOUND_ENDINGS = re.compile(r"(\.(wav|mp3|ogg|oga|opus|flac|aiff?|m4a))+$", re.IGNORECASE)

# A file as it was when it was listed: its path, size and time of change.
Listed = tuple[Path, int, int]


@dataclass
class Recordings:
    effects: dict[Effect, Sound] = field(default_factory=dict)
    calls: dict[str, Listed] = field(default_factory=dict)  # by `file_name`
    complaints: list[Message] = field(default_factory=list)


def file_name(text: str) -> str:
    """A sentence's words in small letters, parted by hyphens."""
    plain = unicodedata.normalize("NFKC", text).lower().replace("'", "").replace("\N{RIGHT SINGLE QUOTATION MARK}", "")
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
        name, is_effect = file_name(_SOUND_ENDINGS.sub("", path.name)), path.parent == folder
        effect = next((effect for effect in _EFFECTS if effect == name), None)
        try:
            if is_effect and not effect:
                unknown = N_("No effect has that name, and calls belong in a folder for their language, such as en.")
                raise _Skipped(joined(Message(unknown), hint(name, _EFFECTS)))
            if not any(map(str.isalpha, name)):
                raise _Skipped(
                    Message(N_("Name a call by its words, not by digits. To list the names: companion voice --list"))
                )
            if name in (found.effects if is_effect else found.calls):
                raise _Skipped(Message(N_("Another file has the same name.")))
            sound = _read(listed)
            if is_effect and effect:
                found.effects[effect] = levelled(sound, LEVELS[effect])
            else:
                found.calls[name] = listed
        except _Skipped as skipped:
            # A name that is not UTF-8 could not be sent to a page.
            shown = str(path.relative_to(folder.parent)).encode(errors="replace").decode()
            found.complaints.append(Message(N_("{file} is skipped. {reason}"), {"file": shown, "reason": skipped.why}))
    if len(files) > MAX_FILES:
        found.complaints.append(Message(N_("Only the first {limit} recordings are used."), {"limit": MAX_FILES}))
    return found


def recorded_call(listed: Listed) -> Sound | None:
    """None if the file has been spoiled since it was checked."""
    try:
        return as_speech(_read(listed))
    except _Skipped:
        return None


class _Skipped(Exception):
    def __init__(self, why: Message) -> None:
        self.why = why


def _read(listed: Listed) -> Sound:
    path, size, _ = listed
    try:
        if size > MAX_BYTES:
            raise TooLong
        return decode(path.read_bytes() if path.is_file() else b"", MAX_SECONDS)
    except TooLong:
        why = N_("It is longer than {seconds} seconds, or larger than {size} MB.")
        raise _Skipped(Message(why, {"seconds": MAX_SECONDS, "size": MAX_BYTES // 1_000_000})) from None
    except Silent:
        raise _Skipped(Message(N_("It is silent."))) from None
    except PermissionError:
        raise _Skipped(Message(N_("The companion may not read it."))) from None
    except (OSError, ValueError):
        raise _Skipped(Message(N_("It is damaged, or is not WAV, MP3, Ogg, FLAC or AIFF."))) from None
