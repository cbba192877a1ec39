"""Makes a command act on what its sender saw, or refuses it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.errors import N_, Overtaken
from companion.games.commands import Command, Doubt, NewGame, Next, Strike, Throw
from companion.table.commands import Auto, Choose, Practice, Redo, Resume, Split, Undo
from companion.table.play import Play
from companion.table.snapshot import Snapshot
from companion.table.trail import Sender, Step, since

# Seconds. Two people who react to the same thing may be this far apart, whatever their screens show by then.
AT_ONCE = 2.0
_CHANGED = N_("That has changed since you looked. Look again, and enter it if it still holds.")
_OTHER_RACE = N_("That was meant for race {number}, and the table has gone on.")


class TooSoon(Overtaken):
    """The command would repeat or reverse what somebody else has only just done. Given once more, it is taken."""


class Outlook(Struct, frozen=True):
    """What a sender knew. `known` is what was `shown`, and then their own entries up to anybody else's."""

    shown: Step
    known: Step
    own: tuple[Step, ...]  # after that
    others: tuple[Step, ...]

    @property
    def question(self) -> int | None:
        """The id of the roll that the sender saw in doubt, and so would be answering."""
        questions = () if self.own else self.known.play.state.questions
        return self.known.play.rolls[questions[0].roll - 1] if questions else None


def outlook(trail: Sequence[Step], sender: Sender, *, any_game: bool) -> Outlook | None:
    """None for a sender who does not say what they saw."""
    if (seen := sender.seen) is None:
        return None
    unseen = list(since(trail, seen))[::-1]
    if len(unseen) == len(trail) or (shown := trail[-1 - len(unseen)]).seq != seen:
        if any_game:
            return None
        raise Overtaken(_CHANGED)
    own = [step for step in unseen if sender.had_given(step)]
    known = [shown, *takewhile(lambda step: step in own, unseen)][-1]
    if known.play.number != trail[-1].play.number and not any_game:
        raise Overtaken(N_("Another game is on the table now."))
    later = tuple(step for step in own if step.seq > known.seq)
    return Outlook(shown, known, later, tuple(step for step in unseen if step not in own))


def act_of(command: Command, snapshot: Snapshot) -> tuple[type, dict[str, object]]:
    """What makes two commands one act: the same words, about the same roll wherever it now stands."""
    if isinstance(command, Choose):
        was = asdict(snapshot.preferences)
        changed = {name: value for name, value in asdict(command.preferences).items() if value != was[name]}
        return Choose, {name: None if isinstance(value, bool) else value for name, value in changed.items()}
    roll = _present_roll(command, play := snapshot.play)
    fields = asdict(command) | ({"roll": play.rolls[roll - 1]} if roll and roll <= len(play.rolls) else {})
    return type(command), fields | ({"race": fields["race"] or play.state.number} if "race" in fields else {})


def as_meant(command: Command, view: Outlook, now: Snapshot) -> Command:
    """The command that does now what the sender's would have done then. Raises Overtaken if there is none."""
    if isinstance(command, Undo):
        meant = _undo(view, now.play)
    elif isinstance(command, Choose):
        wanted, then, present = (asdict(one) for one in (command.preferences, view.known.preferences, now.preferences))
        if any(wanted[name] != present[name] != then[name] for name in wanted):
            raise Overtaken(_CHANGED)
        return command
    elif isinstance(command, Redo):
        if _redoes(view.known.play) != _redoes(now.play):
            raise Overtaken(_CHANGED)
        meant = command
    else:
        # A roll beyond those that were shown is one that the sender had entered, and not yet seen saved.
        was_shown = command.roll and (command.race or command.roll <= view.shown.play.state.throws)
        meant = _carried_over(command, (view.shown if was_shown else view.known).play, now.play)
    # Undo and redo have each found their own entry, and which throws are one is for the judge of throws.
    if not isinstance(meant, Undo | Redo | Throw) and act_of(meant, now) in (step.act for step in view.others):
        raise Overtaken(N_("That has just been entered, and counts once."))
    return meant


def require_time_to_see(command: Command, sender: Sender, at: float, steps: Iterable[Step], now: Snapshot) -> None:
    """Of the `steps` on the sender's screen, newest first. A script's are left out: it reacts to nothing."""
    if isinstance(command, Throw | Practice):  # practice is begun and ended in different places
        return
    own = act_of(command, now)
    for step in takewhile(lambda step: at - step.at < AT_ONCE, steps):
        if isinstance(command, Next) and step.play.entry != now.play.entry:
            return  # play has gone on since that one
        if step.act and step.sender.name != sender.name and step.sender.seen is not None and _clash(own, sender, step):
            raise TooSoon(N_("Somebody else has just seen to that. If it is still needed, press again."))


def _clash(own: tuple[type, dict[str, object]], sender: Sender, step: Step) -> bool:
    """The same act or its opposite; or taking a roll away, when the one that was meant may have gone already."""
    assert step.act
    (kind, fields), (other, its) = own, step.act
    if issubclass(kind, Undo | Strike) and issubclass(other, Undo | Strike):
        return True
    if kind is Undo:
        return step.play.entry == step.seq and its.get("roll") is not None
    if kind is not other or not issubclass(kind, Command):
        return False
    # Two players each have keys for their own things, so one's tap puts nothing else under the other's finger.
    spot = Command.spot if sender.seated and step.sender.seated else kind.spot
    return spot(fields) == spot(its)


def _undo(view: Outlook, now: Play) -> Command:
    """A roll that others have followed is struck, unless each throw belongs to a turn that the strike would shift."""
    then = view.own[-1].play if view.own else view.known.play
    if view.own and then.entry != view.own[-1].seq:
        raise Overtaken(_CHANGED)
    if then.entry == now.entry:
        return Undo()
    if not now.place_of(then.entry) and not any(earlier.entry == then.entry for earlier in _undoable(now)):
        raise Overtaken(N_("That has been taken back already."))
    takes_turns = then.game.views.track(then.state).turn or now.game.views.track(now.state).turn
    if isinstance(then.command, Throw | Doubt) and not takes_turns and (place := then.place_of(then.entry)):
        strike = next(kind for kind in now.game.rules.commands if issubclass(kind, Strike))
        return _carried_over(strike(place), then, now)
    raise Overtaken(N_("Something else has been entered since, so nothing was taken back."))


def _undoable(play: Play | None) -> Iterator[Play]:
    while play:
        yield play
        play = play.before


def _redoes(play: Play) -> int | None:
    return play.undone.entry if play.undone else None


def _present_roll(command: Command, play: Play) -> int | None:
    return command.roll if command.race in (None, play.state.number) else None


def _carried_over(command: Command, then: Play, now: Play) -> Command:
    if isinstance(command, NewGame | Resume | Practice | Split) or then is now:
        return command
    rules = now.game.rules
    aimed = moved = rules.aim(then.state, command)
    roll, same_race = _present_roll(aimed, then), then.state.number == now.state.number
    if not same_race and not aimed.race and (roll or isinstance(aimed, Throw | Doubt | Next | Auto)):
        raise Overtaken(_OTHER_RACE, number=then.state.number)
    if isinstance(aimed, Next) and then.state.status != now.state.status:
        raise Overtaken(N_("The table has gone on already."))
    if roll and same_race:
        place = now.place_of(then.rolls[roll - 1]) if roll <= then.state.throws else None
        if place is None:
            raise Overtaken(N_("That roll is no longer in the race."))
        if then.state.thrown(roll) != now.state.thrown(place):
            raise Overtaken(N_("Somebody has corrected that roll since you looked."))
        moved = replace(aimed, roll=place)
    if not isinstance(aimed, Auto) and rules.subject(then.state, aimed) != rules.subject(now.state, moved):
        raise Overtaken(_CHANGED)
    return moved
