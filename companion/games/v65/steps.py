"""The course of a game: how it begins, and how each step leads to the next."""

from msgspec.structs import replace

from companion.errors import N_, BadInput, Overrulable, Refused
from companion.games.commands import Command, Doubt
from companion.games.moments import Kind, Moment, Moments
from companion.games.people import new_name
from companion.games.v65 import banker, limits, line_up, race_log
from companion.games.v65.box import RACES, Box
from companion.games.v65.commands import BankCommand, GoOn, Home, NewMeeting, Roll, SetBox
from companion.games.v65.dues import dues, form_changes, on_the_winner, winnings
from companion.games.v65.meeting import Meeting, Posting
from companion.games.v65.race import Race
from companion.games.v65.race_log import RaceLog

MAX_QUICK_RACES = 100
_NEEDS_PLAYERS = N_("V65 needs either two to six players, or the horses of a quick race.")

Outcome = tuple[Meeting, Moments]


def begin(command: NewMeeting) -> Meeting:
    meeting = Meeting("line-up", command.box or Box(), command.rules, command.quick)
    if command.quick and not command.players:
        line_up.trotters(meeting)  # refuses a name or a colour that is used twice
        return meeting
    if not command.quick and not command.players:
        return replace(meeting, step="set-up")  # nothing to play yet, but the box can be filled
    if command.quick or len(command.players) < 2:
        raise BadInput(_NEEDS_PLAYERS)
    players: list[str] = []
    for name in command.players:
        players.append(new_name(name, players))
    meeting = replace(meeting, step="auction", players=tuple(players))
    return meeting.post(*(Posting(player, "start", meeting.limits.cash, 1) for player in players))


def apply(meeting: Meeting, command: Command) -> Outcome:
    if isinstance(command, SetBox):
        return _with_box(meeting, command.box), ()
    if isinstance(command, BankCommand):
        return banker.apply(meeting, command), ()
    if isinstance(command, GoOn) and meeting.status != "running":
        after = _next_step(meeting, overrule=command.overrule)
        return after, changes(meeting, after)
    if isinstance(command, Roll | Doubt) and meeting.step == "line-up":
        started, moments = apply(_next_step(meeting, overrule=False), command)
        return started, (Moment(Kind.START), *moments)
    if meeting.step != "race" or meeting.log is None:
        raise Refused(N_("No race is being run just now."))
    race = meeting.log.race
    if isinstance(command, GoOn):
        if not race.arriving:
            raise Refused(N_("Race {number} is still running."), number=meeting.number)
        command = Home(race.trotters[race.arriving[0]].name)
    mended, moments = race_log.apply(meeting.log, command)
    return replace(meeting, log=mended), moments


def changes(before: Meeting, after: Meeting) -> Moments:
    if (before.step, before.number) == (after.step, after.number):
        return race_log.changes(before.log.race, after.log.race) if before.log and after.log else ()
    if after.step == "race":
        return (Moment(Kind.START),) if before.step == "line-up" and before.number == after.number else ()
    return (Moment(Kind.GAME_OVER if after.step == "game-over" else Kind.LINE_UP),)


def _with_box(meeting: Meeting, box: Box) -> Meeting:
    if gone := sorted(set(meeting.forms) - {card.number for card in box.horses}):
        raise Refused(N_("Horse {number} has been bought in this game, so its card must stay."), number=gone[0])
    meeting = replace(meeting, box=box)
    return line_up.with_entries(meeting, meeting.entered) if meeting.step == "line-up" else meeting


def _next_step(meeting: Meeting, *, overrule: bool) -> Meeting:
    if questions := meeting.questions:
        raise Refused(N_("Roll {roll} is still in doubt. Give its total, or strike it."), roll=questions[0].roll)
    if meeting.step == "line-up" and not meeting.quick:
        if len(meeting.entered) < 2:
            raise Refused(N_("A race needs at least two horses."))
        meeting.box.length(meeting.number)
    postings = dues(meeting)
    if not overrule:
        _check_leaving(meeting, postings)
    meeting = meeting.post(*postings)
    match meeting.step:
        case "set-up":
            raise Refused(_NEEDS_PLAYERS)
        case "auction":
            return replace(meeting, step="training")
        case "training":
            return line_up.usual_entries(replace(meeting, step="line-up"))
        case "line-up":
            length = meeting.quick.length if meeting.quick else meeting.box.length(meeting.number)
            race = Race(length, line_up.trotters(meeting), meeting.rules.equal_throws)
            return replace(
                meeting,
                step="race",
                log=RaceLog.lined_up(race),
                owing_interest=tuple(loan.player for loan in meeting.loans),
            )
        case "race":
            return _after_the_race(meeting)
        case "sell-back":
            kept = {horse: owner for horse, owner in meeting.owners.items() if horse not in meeting.selling}
            meeting = replace(meeting, owners=kept, sold=meeting.sold | meeting.selling, selling=frozenset())
            return replace(meeting, step="auction", number=meeting.number + 1)
        case "pools":
            return replace(meeting, step="game-over", loans=())
    raise Refused(N_("The game is over. Start a new game."))


def _check_leaving(meeting: Meeting, postings: tuple[Posting, ...]) -> None:
    match meeting.stage:
        case "auction":
            limits.check_auction(meeting)
        case "line-up":
            limits.check_entries(meeting)
        case "sell-back":
            limits.check_stables(meeting)
        case "payout":
            if unpaid := next((player for player in meeting.players if winnings(meeting, player) is None), None):
                raise Overrulable(
                    N_("{name} has a bet that may have won. Enter the odds, or the amount won."), name=unpaid
                )
    # At the end, what cannot be repaid simply counts against the player.
    if meeting.step != "pools":
        limits.check_cash(meeting, postings)


def _after_the_race(meeting: Meeting) -> Meeting:
    assert meeting.log
    number, past_logs = meeting.number, (*meeting.past_logs, meeting.log)
    if meeting.quick:
        if number >= MAX_QUICK_RACES:
            raise Refused(N_("The game is over. Start a new game."))
        return replace(meeting, step="line-up", number=number + 1, log=None, past_logs=past_logs)
    settled = replace(
        meeting,
        forms={
            **meeting.forms,
            **{horse: meeting.form(horse, steps) for horse, steps in form_changes(meeting).items()},
        },
        ticks={p: min(RACES, meeting.ticks.get(p, 0) + bool(on_the_winner(meeting, p))) for p in meeting.players},
        log=None,
        past_logs=past_logs,
        entered=(),
        ran=meeting.entered if number % 2 else (),
        stakes={},
        odds=None,
        payouts={},
    )
    if number % 2:
        return line_up.usual_entries(replace(settled, step="line-up", number=number + 1))
    return replace(settled, step="pools" if number == RACES else "sell-back")
