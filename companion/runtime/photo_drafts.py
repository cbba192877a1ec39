"""Drafts: each phone's photo of the board, from its arrival until it is booked.

They are held in memory, since a phone sends its photo again after a restart. One that a player has booked and left for
the host is kept on disk too, since that phone has let go of it.

One thread of its own reads the photos and learns from them, so that neither a request nor the table waits for that.
"""

import hashlib
import logging
import secrets
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from companion.errors import N_, Message, NotFound, Overtaken, Refused
from companion.feed import Feed
from companion.games.board_photo import Answers, BoardPhoto, Proposal
from companion.runtime.photo_reader import NotRead, PhotoReader, Read
from companion.runtime.waiting_photos import WaitingPhoto, WaitingPhotos
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.validation import plain, to_json
from companion.vision.board.reading import Point

log = logging.getLogger(__name__)

MAX_PHOTO_BYTES = 2_000_000
MAX_DRAFTS = 10
NEEDS_OPENCV = N_("A photo could settle the race, but this companion lacks OpenCV.")
_GONE = N_("The companion no longer has that photo. Take another.")
_WAITS = N_("A photo needs the host.")

Status = Literal["reading", "refused", "read", "booked"]


class DraftView(Struct, frozen=True):
    """What every page may know of one. `by` is a player's name, or "" for a host who has no seat."""

    id: str
    phone: str
    by: str
    game: int
    race: int
    status: Status
    photos: int
    for_the_host: bool


class PhotosView(Struct, frozen=True):
    can_read: bool
    drafts: Sequence[DraftView] = ()


@dataclass(frozen=True)
class Upload:
    photo: bytes
    corners: Sequence[Point]
    colours: Sequence[str]


@dataclass(eq=False)
class Draft:
    phone: str
    by: str
    game: int
    race: int
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    unread: Upload | None = None
    photos: int = 0  # read or refused
    read: Read | None = None
    refusal: NotRead | None = None  # of the latest photo
    answers: Answers = field(default_factory=Answers)
    booked: bool = False
    for_the_host: bool = False

    @property
    def status(self) -> Status:
        return "reading" if self.unread else "booked" if self.booked else "read" if self.read else "refused"


def fingerprint(proposal: Proposal[Struct]) -> str | None:
    """Of its command, so that only what somebody has looked at is booked."""
    return hashlib.sha256(to_json(proposal.command)).hexdigest()[:16] if proposal.command else None


class PhotoDrafts:
    """A `seat` is the player whose phone asks, or None for the host."""

    def __init__(self, table: Table, folder: Path) -> None:
        self._table, self._reader, self._waiting = table, PhotoReader(folder), WaitingPhotos(folder)
        # By phone, or by id once set aside for the host; oldest first.
        self._drafts = {one.id: _resumed(one) for one in self._waiting.load() if table.has(one.entry_id)}
        self._lock, self._worker = threading.RLock(), ThreadPoolExecutor(1, "board photos")
        self.views = Feed(PhotosView(bool(find_spec("cv2"))))
        self._publish()

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def colours(self, game: int, race: int, seat: str | None) -> tuple[str, ...]:
        """Those that play. Raises Refused unless a photo can settle that race."""
        snapshot = self._table.snapshot
        colours = _rules(snapshot, game).colours(snapshot.state, race, seat)
        if not self.views.value.can_read:
            raise Refused(NEEDS_OPENCV)
        return colours

    def receive(self, new: Draft, upload: Upload, adding_to: str) -> Draft:
        """A photo fills in its phone's draft if it is said to, or if that was booked with a part left for later."""
        with self._lock:
            draft = self._drafts.pop(new.phone, new)
            same_race = (draft.game, draft.race) == (new.game, new.race)
            if not (same_race and (draft.id == adding_to or (draft.booked and draft.answers.unseen == "later"))):
                if draft.for_the_host and not draft.unread:  # its tokens still wait
                    self._drafts[draft.id] = draft
                draft.unread, draft = None, new
            is_queued, draft.unread, draft.booked = bool(draft.unread), upload, False
            self._drafts[new.phone] = draft
            if not is_queued:
                self._worker.submit(self._read, draft)
            for phone, other in sorted(self._drafts.items(), key=lambda held: held[1].for_the_host):
                if other.game != new.game or (len(self._drafts) > MAX_DRAFTS and other is not draft):
                    self._drafts.pop(phone).unread = None
            self._publish()
            return draft

    def find(self, id: str, phone: str, seat: str | None) -> Draft:
        """Only its own phone and the host see one."""
        with self._lock:
            for draft in self._drafts.values():
                if draft.id == id and (seat is None or draft.phone == phone):
                    return draft
        raise NotFound(_GONE)

    def propose(self, draft: Draft, seat: str | None) -> Proposal[Struct] | None:
        snapshot, read = self._table.snapshot, draft.read
        rules = _rules(snapshot, draft.game)
        return rules.propose(snapshot.state, draft.race, seat, read.board, draft.answers) if read else None

    def book(self, draft: Draft, seat: str | None, command_id: str, shown: str | None) -> None:
        """`shown` is the fingerprint of what its sender has seen. With nothing to enter, it only ends the draft."""
        with self._table.undisturbed(), self._lock:
            if self._table.has(command_id):
                return
            proposal = None if draft.unread else self.propose(draft, seat)
            if not (proposal and draft.read) or fingerprint(proposal) != shown:
                raise Overtaken(N_("Something has changed since you looked. Check the photo once more."))
            if proposal.command:
                self._table.submit({"id": command_id, **plain(proposal.command)}, "photo")
                self._worker.submit(self._reader.learn, draft.read, proposal.confirmed).add_done_callback(_log_failure)
            draft.booked, draft.for_the_host = True, proposal.for_the_host
            self._publish()
        self._keep_those_that_wait()

    def warning(self) -> Message | None:
        """For whoever goes on from a finished race by a key, and so may see no page."""
        snapshot = self._table.snapshot
        waiting = any(one.for_the_host and one.game == snapshot.play.number for one in self.views.value.drafts)
        return Message(_WAITS) if waiting and snapshot.status == "finished" else None

    def forget_tokens(self) -> None:
        self._worker.submit(self._reader.forget).result()

    def kept_zip(self) -> bytes:
        return self._reader.kept.as_zip()

    def _read(self, draft: Draft) -> None:
        """A photo that comes meanwhile takes the place of this one."""
        while upload := draft.unread:
            read, refusal = draft.read, None
            try:
                read = self._reader.read(upload.photo, upload.corners, upload.colours, read)
            except NotRead as error:
                refusal = error.with_traceback(None)  # which holds the decoded picture
                refusal.__context__ = None
            except Exception:
                log.exception("A photo of the board could not be read")
                refusal = NotRead(N_("That photo could not be read. Take another, or enter the tokens by hand."))
            with self._lock:
                if draft.unread is upload:
                    if read and draft.read and not refusal:
                        draft.answers = _still_true(draft.answers, draft.read, read)
                    draft.read, draft.refusal, draft.photos, draft.unread = read, refusal, draft.photos + 1, None
                    self._publish()
                    return

    def _keep_those_that_wait(self) -> None:
        with self._lock:
            entry_id = self._table.snapshot.entry_id
            waiting = [(one, one.read) for one in self._drafts.values() if one.for_the_host]
            self._waiting.keep([_to_keep(one, read, entry_id) for one, read in waiting if read])

    def _publish(self) -> None:
        drafts = [
            DraftView(one.id, one.phone, one.by, one.game, one.race, one.status, one.photos, one.for_the_host)
            for one in self._drafts.values()
        ]
        self.views.publish(PhotosView(self.views.value.can_read, drafts))


def _to_keep(draft: Draft, read: Read, entry_id: str) -> WaitingPhoto:
    whose = (draft.id, draft.phone, draft.by, draft.game, draft.race)
    return WaitingPhoto(entry_id, *whose, draft.photos, read.board, read.flat_jpeg, draft.answers)


def _resumed(kept: WaitingPhoto) -> Draft:
    whose, read = (kept.phone, kept.by, kept.game, kept.race, kept.id), Read(None, kept.board, kept.flat_jpeg)
    return Draft(*whose, photos=kept.photos, read=read, answers=kept.answers, booked=True, for_the_host=True)


def _rules(snapshot: Snapshot, game: int) -> BoardPhoto[Any]:
    if snapshot.play.number != game:
        raise Overtaken(N_("That photo is of another game."))
    if not snapshot.game.photo:
        raise Refused(N_("This game is not settled from photos."))
    return snapshot.game.photo


def _still_true(answers: Answers, before: Read, now: Read) -> Answers:
    """An answer goes with its token, or when a second photo is sure of another there."""
    old, new = ({token.id: token for token in read.board.tokens} for read in (before, now))

    def holds(id: str) -> bool:
        said, top = answers.tokens[id], id.removesuffix("+")
        if top not in old:  # the table added it
            return not said or all(token.spots[0] != (said.bet, said.square) for token in new.values())
        was, token = old[top], new.get(top)
        return bool(token and (token.doubts or (token.colours[0], token.values[0]) == (was.colours[0], was.values[0])))

    return Answers({id: said for id, said in answers.tokens.items() if holds(id)}, answers.cards, answers.taken)


def _log_failure(job: Future[None]) -> None:
    if not job.cancelled() and (error := job.exception()):
        log.error("The tokens could not be learnt", exc_info=error)
