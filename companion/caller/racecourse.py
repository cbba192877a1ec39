"""What the racecourse sounds like: a pure function of the race."""

from dataclasses import dataclass, field, replace
from typing import Literal

from companion.caller.delivery import Level, level_at, tension
from companion.games.moments import Kind, Moments
from companion.table.snapshot import Snapshot

Effect = Literal["bugle", "gates", "gallop", "trot", "crowd", "cheering", "gasp", "bets-closed", "roar", "fanfare"]

# Seconds for which the voice leaves an effect to be heard, unless it has a throw to call.
ROOM: dict[Effect, float] = {"bugle": 2.4, "gates": 0.3, "roar": 1.4, "fanfare": 2.8}
# Seconds after the last entry at which all goes quiet, so that a table can leave for dinner.
_LEFT_RUNNING, _LEFT_WAITING = 60.0, 25.0


@dataclass(frozen=True)
class Ambience:
    """How loud each loop is, from 0 to 1, the voice's usual level, and the table's two volumes as gains."""

    loops: dict[Effect, float] = field(default_factory=dict)
    level: Level = "calm"
    voice: float = 1.0
    racecourse: float = 1.0


def gain(percent: int) -> float:
    """Squared, so that each step of a volume control sounds as large as the last."""
    return (percent / 100) ** 2


def racing(tense: float, gait: Effect) -> Ambience:
    loops: dict[Effect, float] = {"crowd": 0.5 + tense / 2, "cheering": tense, gait: 0.6 + 0.4 * tense}
    return Ambience(loops, level_at(tense))


def ambience(snapshot: Snapshot, now: float) -> Ambience:
    quiet, preferences = now - snapshot.recent[-1].at, snapshot.preferences
    if snapshot.status == "running":
        scene = racing(tension(snapshot.track), snapshot.game.speech.gait) if quiet < _LEFT_RUNNING else Ambience()
    else:
        scene = Ambience({"crowd": 0.4} if quiet < _LEFT_WAITING else {})
    return replace(scene, voice=gain(preferences.voice_volume), racecourse=gain(preferences.racecourse_volume))


def effects(before: Snapshot, after: Snapshot) -> tuple[Effect, ...]:
    """What the entries between two snapshots set off."""
    news = [happening.moments for happening in after.recent if happening.seq > before.seq]
    heard = [effect for moments in news for effect in _set_off(moments, after)]
    same_race = (before.play.number, before.state.number) == (after.play.number, after.state.number)
    if same_race and after.track.winner not in (None, before.track.winner) and not any(map(_takes_back, news)):
        heard.append("roar")
    return tuple(dict.fromkeys(heard))


def at_the_gate(snapshot: Snapshot) -> bool:
    return snapshot.status == "waiting" and bool(snapshot.track.runners)


def _takes_back(moments: Moments) -> bool:
    return any(moment.kind == Kind.UNDO for moment in moments)


def _set_off(moments: Moments, snapshot: Snapshot) -> list[Effect]:
    kinds = {moment.kind for moment in moments}
    fresh = Kind.ROLL in kinds or Kind.ANSWERED in kinds
    home = sum(runner.space >= snapshot.track.finish for runner in snapshot.track.runners)
    wanted: dict[Effect, bool] = {
        "bugle": Kind.LINE_UP in kinds and at_the_gate(snapshot),
        "gates": Kind.START in kinds,
        "gasp": fresh and any(moment.bonus > 0 for moment in moments) and not snapshot.track.winner,
        "bets-closed": Kind.ALERT in kinds,
        "roar": Kind.HOME in kinds and home == 1,
        "fanfare": Kind.GAME_OVER in kinds,
    }
    return [] if _takes_back(moments) else [effect for effect, due in wanted.items() if due]
