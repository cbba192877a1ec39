"""Hands the director's lines and the racecourse's sounds to a voice, and publishes each line as a caption."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.caller import director, racecourse
from companion.caller.director import Director, Line
from companion.caller.racecourse import ROOM, Ambience, Effect
from companion.caller.wording import estimate, wording_for
from companion.feed import Feed
from companion.games.moments import Kind
from companion.games.past import Past
from companion.games.speech import Phrase
from companion.table.snapshot import Snapshot

# Seconds between looks at a quiet race, in which a lull may have made room for a remark.
_POLL = 0.5
_CAPTION_GAP = 0.3
_CAN_WAIT = (Kind.LINE_UP, Kind.START, Kind.FINISH, Kind.GAME_OVER)


class Voice:
    """By itself it makes no sound: each line stays up as long as it would take to say, or until there is news."""

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        """Seconds that these would take, which is endless if they are not ready."""
        return estimate(phrases)

    def begin(self, number: int, line: Line) -> float:
        """Start the line, cutting off any other. Returns how long to wait if its end is never reported."""
        return estimate(line.phrases)

    def hush(self) -> None:
        """Stop the line. Its caption stays."""

    def stage(self, ambience: Ambience, effects: tuple[Effect, ...] = ()) -> None:
        """Set what goes on under the voice, and play each effect once."""


CAPTIONS = Voice()


@dataclass(frozen=True)
class Utterance:
    number: int
    shown: str
    unveils: str = ""


class Announcer:
    """Has no thread or clock of its own: call `tick` after each event, and at the time that it returns.

    `watched` tells whether a screen or lights show the race.
    """

    def __init__(self, snapshot: Snapshot, voice: Callable[[], Voice], watched: Callable[[], bool]) -> None:
        self.utterances: Feed[Utterance | None] = Feed(None)
        self.speaking: Line | None = None
        self.quiet_since = -math.inf  # infinite while there is something to say; the automatic dice go by it
        self._best_voice, self._voice, self._watched = voice, CAPTIONS, watched
        self._director = Director(snapshot, wording_for(snapshot.preferences))
        self._past = Past()
        self._ambience: Ambience | None = None
        self._effects: tuple[Effect, ...] = ()
        self._aside: Line | None = None
        self._aside_began = (0, -math.inf)  # its number, and when
        self._number = 0
        self._captioned: tuple[Line, ...] = ()  # a page shows the last two
        self._heard_game: int | None = None  # the latest in which a line was spoken aloud
        self._ends = self._room_ends = -math.inf

    def hear(self, snapshot: Snapshot) -> None:
        before, last = self._director, self._director.snapshot
        self._effects += racecourse.effects(last, snapshot)
        past = self._past if self._past.game == snapshot.play.number else Past()
        # The dice stop at the finish, and their last roll is still theirs.
        automatic = snapshot.rolling or (snapshot.status == "finished" and before.wording.narrating)
        narrating = automatic and snapshot.preferences.commentary == "full" and self._watched()
        wording = replace(wording_for(snapshot.preferences), narrating=narrating, past=past)
        self._director = director.hear(before, snapshot, wording)
        foreign = (last.play.number, last.preferences.language) != (snapshot.play.number, snapshot.preferences.language)
        # In a race the next call soon takes a caption's place. Between races it may stay for minutes.
        lasting = self._captioned if "running" not in (last.status, snapshot.status) else ()
        if foreign or any(director.outdated(line, before, self._director) for line in lasting):
            self._captioned = ()
            self.utterances.publish(None)

    def recall(self, past: Past) -> None:
        """What History knows of the players, which may come before or after the game that it is for."""
        self._past = past
        self.hear(self._director.snapshot)

    def say(self, phrases: tuple[Phrase, ...], *, interrupts: bool = True, instead: bool = False) -> None:
        """Words that belong to no moment of the game. Unless they interrupt, they are dropped for any call.

        Said `instead`, they take the place of the calls so far, which the table has already acted on.
        """
        if instead:
            self._director = replace(self._director, cues=())
            self.speaking = self.speaking and replace(self.speaking, gives_way=True)
        if interrupts or not (self._director.cues or (self.speaking and self.speaking.cue)):
            self._aside = Line(phrases)

    def finished(self, number: int) -> bool:
        """Whether that was the line being said."""
        if current := number == self._number:
            self.speaking = None
        return current

    def tick(self, now: float) -> float:
        due = self._go_on(now)
        self.quiet_since = math.inf if self.speaking or self._director.cues else min(self.quiet_since, now)
        return due

    def _go_on(self, now: float) -> float:
        self._hand_over(self._best_voice())
        self._stage(now)
        voice, silent = self._voice, self._voice is CAPTIONS
        if self._aside:
            return self._say_aside(self._aside, now)
        if silent and self._director.cues:
            self.speaking = None
        if self.speaking and now < self._ends:
            cut = director.cut_at(self._director, self.speaking)
            if self._aside_began[0] == self._number:  # only news cuts it, and not the call that it interrupted
                cut = min((cue.at for cue in self._director.cues if cue.at > self._aside_began[1]), default=math.inf)
            if now < cut:
                return min(self._ends, cut)
            self._cut_short(self.speaking)
        if now < self._room_ends and not silent and all(cue.moment.kind in _CAN_WAIT for cue in self._director.cues):
            return self._room_ends
        self._director, line = director.next_line(self._director, now, voice.duration)
        if line is None:
            self.speaking = None
            return now + _POLL
        if now < self._room_ends:  # the throw that set the effect off is called first, and takes none of its time
            self._room_ends += estimate(line.phrases)
        if not silent:
            self._heard_game = self._director.snapshot.play.number
        self._begin(line, now)
        if silent and self._director.cues:
            return now + _CAPTION_GAP
        return min(self._ends, director.cut_at(self._director, line))

    def _say_aside(self, line: Line, now: float) -> float:
        if self.speaking and now < self._ends:
            self._cut_short(self.speaking)
        self._begin(line, now)
        self._aside, self._aside_began = None, (self._number, now)
        return self._ends

    def _begin(self, line: Line, now: float) -> None:
        self.speaking, self._number = line, self._number + 1
        self._ends = now + self._voice.begin(self._number, line)
        self._captioned = (*self._captioned[-1:], line)
        self.utterances.publish(Utterance(self._number, line.shown, line.phrases[0].unveils))

    def _hand_over(self, voice: Voice) -> None:
        """The next voice says again what the last one was saying, since nobody knows how much of it was heard."""
        if voice is self._voice:
            return
        if self.speaking and self._voice is not CAPTIONS:
            self._cut_short(self.speaking)
        if self._voice is CAPTIONS and racecourse.at_the_gate(self._director.snapshot):
            self._effects += ("bugle",)  # the evening's first race lined up before anything could be heard
            if self._heard_game != self._director.snapshot.play.number:
                self._director = director.nothing_told(self._director)
        self._voice.stage(Ambience())
        self._voice, self._ambience, self.speaking = voice, None, None

    def _cut_short(self, line: Line) -> None:
        self._director, self.speaking = director.cut_short(self._director, line), None
        self._voice.hush()

    def _stage(self, now: float) -> None:
        ambience, effects = racecourse.ambience(self._director.snapshot, now), self._effects
        if effects or ambience != self._ambience:
            self._ambience, self._effects = ambience, ()
            self._voice.stage(ambience, effects)
        if ambience.racecourse and (rooms := [ROOM[effect] for effect in effects if effect in ROOM]):
            self._room_ends = now + rooms[-1]
