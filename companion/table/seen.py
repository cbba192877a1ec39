"""Makes a command act on what its sender saw, or refuses it."""

import math
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.errors import N_, Overtaken
from companion.games.commands import Command, Doubt, NewGame, Next, Strike, Throw
from companion.table.commands import Auto, Choose, Practice, Redo, Resume, Undo
from companion.table.play import Play
from companion.table.preferences import Preferences

# Seconds. Whoever does the same as somebody else this soon after has not had time to see it done.
AT_ONCE = 0.7
_CHANGED = N_("That has changed since you looked. Look again, and enter it if it still holds.")
_OTHER_RACE = N_("That was meant for race {number}, and the table has gone on.")


class Sender(Struct, frozen=True):
    """Who gives a command. `seen` is the seq on their screen, and `named` says that the name is theirs alone."""

    name: str
    seen: int | None = None
    named: bool = False


class Step(Struct, frozen=True):
    """The table after one entry, and who did what to bring it there."""

    seq: int
    play: Play
    preferences: Preferences
    sender: str
    at: float = -math.inf
    act: object = None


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
    unseen = list(takewhile(lambda step: step.seq > seen, reversed(trail)))[::-1]
    if len(unseen) == len(trail) or (shown := trail[-1 - len(unseen)]).seq != seen:
        if any_game:
            return None
        raise Overtaken(_CHANGED)
    own = [step for step in unseen if sender.named and step.sender == sender.name]
    known = [shown, *takewhile(lambda step: step in own, unseen)][-1]
    if known.play.number != trail[-1].play.number and not any_game:
        raise Overtaken(N_("Another game is on the table now."))
    later = tuple(step for step in own if step.seq > known.seq)
    return Outlook(shown, known, later, tuple(step for step in unseen if step not in own))


def act_of(command: Command, play: Play) -> object:
    """What makes two commands one act: the same words, about the same roll wherever it now stands."""
    roll = _present_roll(command, play)
    fields = asdict(command) | ({"roll": play.rolls[roll - 1]} if roll and roll <= len(play.rolls) else {})
    return type(command), fields | ({"race": fields["race"] or play.state.number} if "race" in fields else {})


def as_meant(command: Command, sender: Sender, view: Outlook, trail: Sequence[Step], at: float) -> Command:
    """The command that does now what the sender's would have done then. Raises Overtaken if there is none."""
    now = trail[-1]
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
        meant = _carried_over(command, (view.shown if command.roll else view.known).play, now.play)
    just_now = (
        step for step in takewhile(lambda step: at - step.at < AT_ONCE, reversed(trail)) if step.sender != sender.name
    )
    # Undo and redo have each found their own entry, and which throws are one is for the judge of throws.
    unseen = () if isinstance(meant, Undo | Redo) else view.others
    if not isinstance(meant, Throw) and act_of(meant, now.play) in (step.act for step in (*unseen, *just_now)):
        raise Overtaken(N_("That has just been entered, and counts once."))
    return meant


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
    if isinstance(command, NewGame | Resume | Practice) or then is now:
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
