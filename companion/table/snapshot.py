"""The table at one instant: all that any output draws from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.games.colours import css
from companion.games.final_totals import Count
from companion.games.interface import Game, Question, Roster
from companion.games.screens import Briefing
from companion.games.speech import Wording
from companion.games.track import Track
from companion.table.merges import Merge
from companion.table.play import Happening, Play
from companion.table.preferences import Preferences
from companion.table.types import Awarded, Common, Latest, Merged
from companion.validation import side_by_side

RECENT = 16


@dataclass(frozen=True)
class Snapshot:
    """`recent` runs oldest first, so that an output which skipped a snapshot has missed nothing."""

    seq: int
    play: Play
    preferences: Preferences
    recent: tuple[Happening, ...]
    entry_id: str = ""  # unlike `seq`, which a restore or a repair may give to another entry
    echoed: bool = False
    rolling: bool = False  # the automatic dice
    practice: bool = False
    keypad: str = ""  # the source of the latest entry that came from real keys
    merge: Merge | None = None  # for as long as it can be made two
    # In the table's language: that merge, what undo would take back, and the last few that it has taken, latest first.
    merged: str = ""
    undo: str = ""
    taken_back: tuple[str, ...] = ()
    awards: tuple[Awarded, ...] = ()

    @property
    def redo(self) -> str:
        return self.taken_back[0] if self.taken_back else ""

    @property
    def camera_plays(self) -> bool:
        """Whether the table is throwing dice for the camera to read."""
        return not self.rolling and self.preferences.rolls in (None, "camera")

    @property
    def game(self) -> Game[Any]:
        return self.play.game

    @property
    def state(self) -> Any:
        return self.play.state

    @cached_property
    def roster(self) -> Roster:
        return self.game.seats.roster(self.state)

    @cached_property
    def count(self) -> Count | None:
        return self.game.count(self.state)

    def briefing(self, wording: Wording) -> Briefing | None:
        return self.game.screens.briefing(self.state, wording) if self.game.screens else None

    @cached_property
    def track(self) -> Track:
        return self._uncoloured.in_palette(self.preferences.palette)

    def track_on(self, rows: int) -> Track:
        """In the colours of lights that lie in so many rows."""
        return self._track_in_lanes if rows >= len(self.track.runners) else self.track

    @cached_property
    def _track_in_lanes(self) -> Track:
        return self._uncoloured.in_palette(self.preferences.palette, len(self.track.runners))

    @cached_property
    def _uncoloured(self) -> Track:
        return self.game.views.track(self.state)

    @cached_property
    def status(self) -> str:
        return str(self.state.status)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(self.state.questions)

    @cached_property
    def json(self) -> bytes:
        common = Common(
            seq=self.seq,
            entry_id=self.entry_id,
            game=self.game.name,
            number=self.play.number,
            lights={runner.horse: css(runner.colour) for runner in self.track.runners},
            lights_in_lanes={runner.horse: css(runner.colour) for runner in self._track_in_lanes.runners},
            rhythms={runner.horse: runner.rhythm for runner in self.track.runners},
            questions=self.questions,
            latest=Latest(self.recent[-1].seq, self.recent[-1].moments),
            can_undo=self.play.before is not None,
            undo=self.undo,
            redo=self.redo,
            taken_back=self.taken_back,
            merged=Merged(self.merge.seq, self.merged) if self.merge else None,
            practice=self.practice,
            echoed=self.echoed,
            rolling=self.rolling,
            preferences=self.preferences,
            totals=self.count,
            awards=self.awards,
        )
        return side_by_side(common, self.game.views.page(self.state))
