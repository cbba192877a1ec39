"""The course of a game: how it begins, and how each step leads to the next."""

from msgspec.structs import replace

from companion.errors import N_, BadInput, Overrulable, Refused
from companion.games.commands import Command, Doubt
from companion.games.moments import Kind, Moment, Moments
from companion.games.people import new_name
from companion.games.v65 import auction, banker, limits, line_up, race_log, training
from companion.games.v65.box import RACES, Box
from companion.games.v65.commands import BankCommand, GoOn, Home, NewMeeting, Reinstate, Roll, SetBox
from companion.games.v65.dues import dues
from companion.games.v65.facts import Auction, Posting, Round, Training
from companion.games.v65.meeting import Meeting
from companion.games.v65.mending import afresh, missing_cards, told, with_box
from companion.games.v65.moments import about
from companion.games.v65.race import Race
from companion.games.v65.race_log import RaceLog
from companion.games.v65.tote import winnings

MAX_QUICK_RACES = 100
_NEEDS_PLAYERS = N_("V65 needs either two to six players, or the horses of a quick race.")

Outcome = tuple[Meeting, Moments]


def begin(command: NewMeeting) -> Meeting:
    meeting = Meeting("line-up", command.box or Box(), command.rules, command.quick, seed=command.seed)
    if command.quick and not command.players:
        return afresh(line_up.with_guests(meeting, command.quick))
    if not command.quick and not command.players:
        return afresh(replace(meeting, step="set-up"))  # nothing to play yet, but the box can be filled
    if command.quick or len(command.players) < 2:
        raise BadInput(_NEEDS_PLAYERS)
    players: list[str] = []
    for name in command.players:
        players.append(new_name(name, players))
    meeting = replace(meeting, step="auction", players=tuple(players), round=Round(true_tote=command.rules.true_tote))
    return afresh(meeting.post(*(Posting(player, "start", meeting.limits.cash, 1) for player in players)))


def apply(meeting: Meeting, command: Command) -> Outcome:
    if isinstance(command, SetBox):
        taught = with_box(meeting, command.learnt, anew=False) if command.learnt else meeting
        after = line_up.in_order(with_box(taught, command.box, anew=command.afresh))
        return after, _consequences(meeting, after)
    if isinstance(command, BankCommand):
        after, moments = banker.apply(meeting, command)
        return after, (*moments, *_consequences(meeting, after))
    if isinstance(command, GoOn) and meeting.status != "running":
        after = _next_step(meeting, overrule=command.overrule)
        return after, changes(meeting, after)
    if isinstance(command, Roll | Doubt) and meeting.step == "line-up":
        started, moments = apply(_next_step(meeting, overrule=False), command)
        return started, (Moment(Kind.START), *moments)
    if getattr(command, "race", None) and (number := banker.race_of(meeting, command)) <= meeting.paid:
        return _in_a_paid_race(meeting, number, command), (Moment("mended"),)
    if (log := meeting.log) is None:
        raise Refused(N_("No race is being run just now."))
    if isinstance(command, GoOn):
        if not log.race.arriving:
            raise Refused(N_("Race {number} is still running."), number=meeting.number)
        command = Home(log.race.trotters[log.race.arriving[0]].name)
    mended, moments = race_log.apply(log, command)
    return meeting.with_round(meeting.number, log=mended), moments


def changes(before: Meeting, after: Meeting) -> Moments:
    if (before.step, before.number) == (after.step, after.number):
        in_the_race = race_log.changes(before.log.race, after.log.race) if before.log and after.log else ()
        return *in_the_race, *_within_the_step(before, after)
    if after.log:
        begun = before.step == "line-up" and before.number == after.number
        return (Moment(Kind.START), *race_log.next_thrower(after.log.race)) if begun else ()
    return (Moment(Kind.GAME_OVER if after.step == "game-over" else Kind.LINE_UP),)


def rewind(meeting: Meeting, earlier: Meeting) -> Meeting:
    """Undo leaves the box as it is, unless the earlier game has a horse that the box has lost."""
    if earlier.box == meeting.box or missing_cards(earlier, meeting.box):
        return earlier
    if (learnt := meeting.learnt) and learnt is not earlier.learnt and not missing_cards(earlier, learnt):
        earlier = with_box(earlier, learnt, anew=False)
    return earlier if earlier.box == meeting.box else with_box(earlier, meeting.box, anew=True)


def _consequences(before: Meeting, after: Meeting) -> Moments:
    moments = changes(before, after)
    moved = any(moment.kind == Kind.MOVE for moment in moments)
    return (Moment(Kind.CORRECTED), *moments) if moved else moments


def _within_the_step(before: Meeting, after: Meeting) -> Moments:
    if after.step == "auction" and (lot := auction.lot(after)) != auction.lot(before):
        return (about(after, "lot", lot) if lot else Moment("auction-over"),)
    if after.step == "training" and (horse := training.turn(after)) != training.turn(before):
        if horse:
            return (about(after, "training-turn", horse, after.owners[horse]),)
        return (Moment("training-over"),) if after.training.finished else ()
    if after.step == "line-up":
        paraded = line_up.trotters(before)
        field = zip(after.entered, line_up.trotters(after), strict=True)
        return tuple(about(after, "changed", horse) for horse, trotter in field if trotter not in paraded)
    return ()


def _in_a_paid_race(meeting: Meeting, number: int, command: Command) -> Meeting:
    log = meeting.rounds[number - 1].log
    assert log
    mended, _ = race_log.apply(log, command)
    if isinstance(command, Reinstate) and not mended.race.finished:
        mended, _ = race_log.apply(log, Home(command.horse))  # last, until the table gives it its place
    if not mended.race.finished:
        raise Refused(N_("That would leave race {number} unfinished. Mend its order instead."), number=number)
    return told(meeting, afresh(meeting.with_round(number, log=mended)))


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
    match meeting.step:
        case "set-up":
            raise Refused(_NEEDS_PLAYERS)
        case "auction":
            return replace(meeting, step="training", auction=Auction(), training=Training())
        case "training":
            return line_up.usual_entries(replace(meeting, step="line-up"))
        case "line-up":
            race = Race(meeting.length(meeting.number) or 0, line_up.trotters(meeting), meeting.rules.equal_throws)
            started = meeting.with_round(meeting.number, log=RaceLog.lined_up(race))
            return afresh(replace(started, step="race", pointed=None))
        case "race":
            return _after_the_race(replace(meeting, paid=meeting.number))
        case "sell-back":
            return afresh(replace(_next_round(meeting), step="auction"))
        case "pools":
            return afresh(replace(meeting, step="game-over"))
    raise Refused(N_("The game is over. Start a new game."))


def _check_leaving(meeting: Meeting, postings: tuple[Posting, ...]) -> None:
    match meeting.stage:
        case "auction":
            limits.check_auction(meeting)
        case "line-up" if not meeting.quick:
            limits.check_entries(meeting)
        case "sell-back":
            limits.check_stables(meeting)
        case "payout":
            if unpaid := next((name for name in meeting.players if winnings(meeting.round, name) is None), None):
                raise Overrulable(
                    N_("{name} has a bet that may have won. Enter the odds, or the amount won."), name=unpaid
                )
    # At the end, what cannot be repaid simply counts against the player.
    if meeting.step != "pools":
        limits.check_cash(meeting, postings)


def _after_the_race(meeting: Meeting) -> Meeting:
    number = meeting.number
    if number >= MAX_QUICK_RACES:
        raise Refused(N_("The game is over. Start a new game."))
    if meeting.mode != "race" and number == RACES:
        return afresh(replace(meeting, step="game-over" if meeting.quick else "pools"))
    if meeting.quick or number % 2:
        return line_up.usual_entries(replace(afresh(_next_round(meeting)), step="line-up"))
    return afresh(replace(meeting, step="sell-back"))


def _next_round(meeting: Meeting) -> Meeting:
    last = meeting.round
    fresh = Round(pawns=last.pawns if meeting.quick else {}, length=last.length, true_tote=last.true_tote)
    return replace(meeting, number=meeting.number + 1, earlier=meeting.rounds, round=fresh)
