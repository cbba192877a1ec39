"""Sentences that have been spoken, kept in memory and on disk."""

import contextlib
import threading
import zlib
from collections import OrderedDict
from pathlib import Path

from companion.sound.samples import RATE, Sound, from_pcm, to_wav

MAX_CLIPS = 3000
_IN_MEMORY = 10_000_000  # bytes, or nearly four minutes
# A clip is a WAV file followed by its checksum, so that damage anywhere in it shows.
_HEADER, _CHECKSUM = 44, 4


class Clips:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._memory: OrderedDict[str, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def in_memory(self, key: str) -> Sound | None:
        with self._lock:
            if (wav := self._memory.get(key)) is None:
                return None
            self._memory.move_to_end(key)
        return from_pcm(wav[_HEADER:])

    def seconds(self, key: str) -> float | None:
        """Without reading the clip."""
        try:
            size = len(self._memory.get(key, b"")) or self._path(key).stat().st_size - _CHECKSUM
        except OSError:
            return None
        return max(0, size - _HEADER) / 2 / RATE

    def load(self, key: str) -> bool:
        """Into memory. False if it is missing or damaged."""
        if key in self._memory:
            return True
        path = self._path(key)
        with contextlib.suppress(OSError):
            data = path.read_bytes()
            if len(data) > _HEADER + _CHECKSUM and _sealed(data[:-_CHECKSUM]) == data:
                self._remember(key, data[:-_CHECKSUM])
                path.touch()  # the clips that go first are those unused for longest
            else:
                path.unlink()
        return key in self._memory

    def keep(self, key: str, sound: Sound) -> None:
        wav = to_wav(sound)
        self._remember(key, wav)
        with contextlib.suppress(OSError):  # a full disk costs only the time to make it again
            self._folder.mkdir(parents=True, exist_ok=True)
            kept = list(self._folder.iterdir())
            if len(kept) >= MAX_CLIPS:
                for old in sorted(kept, key=lambda clip: clip.stat().st_mtime)[: MAX_CLIPS // 10]:
                    old.unlink()
            self._path(key).write_bytes(_sealed(wav))

    def hold(self, key: str, sound: Sound) -> None:
        """In memory only, for what is quick to make again."""
        self._remember(key, to_wav(sound))

    def _remember(self, key: str, wav: bytes) -> None:
        with self._lock:
            self._memory[key] = wav
            while sum(map(len, self._memory.values())) > _IN_MEMORY:
                self._memory.popitem(last=False)

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.wav"


def _sealed(wav: bytes) -> bytes:
    return wav + zlib.crc32(wav).to_bytes(_CHECKSUM)
