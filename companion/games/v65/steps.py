"""The course of a game: how it begins, and how each step leads to the next."""

from itertools import zip_longest

from msgspec.structs import replace

from companion.errors import N_, BadInput, Overrulable, Refused, joined
from companion.games import final_totals
from companion.games.commands import Command, Doubt
from companion.games.moments import Kind, Moment, Moments
from companion.games.v65.bank import auction, banker, learnt_odds, limits, line_up, losses, mending, players, training
from companion.games.v65.bank.dues import dues
from companion.games.v65.bank.facts import Auction, Posting, Round, Training
from companion.games.v65.bank.mending import reconciled
from companion.games.v65.bank.moments import about
from companion.games.v65.box import copying
from companion.games.v65.box.box import RACES, Box
from companion.games.v65.commands import (
    BankCommand,
    Copy,
    Copying,
    GoOn,
    Home,
    NewEvening,
    OnBoard,
    PlayerCommand,
    Reinstate,
    Roll,
    SetBox,
)
from companion.games.v65.evening import Evening
from companion.games.v65.race import race_log
from companion.games.v65.race.race_log import RaceLog

MAX_QUICK_RACES = 100
_NEEDS_A_LENGTH = N_("To follow the throws, first enter the length of the race.")

Outcome = tuple[Evening, Moments]


def begin(command: NewEvening) -> Evening:
    evening = Evening("line-up", command.box or Box(), command.rules, command.quick, seed=command.seed)
    if command.quick and not command.quick.length and not command.rules.on_board:
        raise BadInput(_NEEDS_A_LENGTH)
    if command.quick and not command.players:
        return reconciled(line_up.with_guests(evening, command.quick))
    if command.quick or (len(command.players) == 1 and not command.lobby):
        raise BadInput(N_("V65 needs either two to six players, or the horses of a quick race."))
    if command.colours and not len(set(command.colours)) == len(command.colours) == len(command.players):
        raise BadInput(N_("Give each player a colour of their own."))
    evening = reconciled(replace(evening, step="set-up", round=Round(true_tote=command.rules.true_tote)))
    for name, colour in zip_longest(command.players, command.colours):
        evening = players.joined(evening, name, colour)
    return _next_step(evening, overrule=False) if command.players and not command.lobby else evening


def apply(evening: Evening, command: Command) -> Outcome:
    try:
        after, moments = _apply(evening, command)
    except Overrulable as limit:
        # One answer sets all aside, so the question also names what would be lost.
        if isinstance(command, BankCommand | GoOn):
            lost = losses.loses(evening, command, _apply(evening, replace(command, overrule=True))[0])
            if lost:
                both = joined(limit.message, lost)
                raise Overrulable(both) from None
        raise
    return learnt_odds.offered(after), moments


def _apply(evening: Evening, command: Command) -> Outcome:
    if isinstance(command, SetBox):
        taught = mending.with_learnt_box(evening, command.learnt) if command.learnt else evening
        after = mending.with_corrected_box(taught, command.box)
        return after, _consequences(evening, after)
    if isinstance(command, Copy):
        box = copying.box_with(evening.box, command)
        return _apply(copying.signed(evening, box, command.player), SetBox(box))
    if isinstance(command, Copying):
        return copying.announced(evening, command), ()
    if isinstance(command, PlayerCommand):
        after = players.apply(evening, command)
        return after, changes(evening, after)
    if isinstance(command, BankCommand):
        after, moments = banker.apply(evening, command)
        return after, (*moments, *_consequences(evening, after))
    if isinstance(command, final_totals.Total | final_totals.OtherPlayers):
        after = replace(evening, totals=final_totals.apply(evening.totals, evening.count, command))
        return after, final_totals.changes(evening.count, after.count)
    if isinstance(command, OnBoard):
        return _raced_from_now(evening, command)
    if isinstance(command, GoOn) and evening.status != "running":
        after = _next_step(evening, overrule=command.overrule)
        return after, changes(evening, after)
    if isinstance(command, Roll | Doubt) and evening.step == "line-up":
        started, moments = apply(_next_step(evening, overrule=False), command)
        return started, (Moment(Kind.START), *moments)
    if command.race and (number := banker.race_of(evening, command)) <= evening.paid:
        after = _in_a_paid_race(evening, number, command)
        return after, (Moment("mended"), *_verdict(evening, after))
    if (log := evening.log) is None:
        raise Refused(N_("No race is being run just now."))
    if isinstance(command, GoOn):
        if not log.race.arriving:
            raise Refused(N_("Race {number} is still running."), number=evening.number)
        command = Home(log.race.trotters[log.race.arriving[0]].name)
    mended, moments = race_log.apply(log, command)
    return evening.with_round(evening.number, log=mended), moments


def changes(before: Evening, after: Evening) -> Moments:
    if (before.step, before.number) == (after.step, after.number):
        in_the_race = race_log.changes(before.race, after.race) if before.race and after.race else ()
        return *in_the_race, *_within_the_step(before, after), *_verdict(before, after)
    if after.log:
        begun = before.step == "line-up" and before.number == after.number
        return (Moment(Kind.START), *race_log.next_thrower(after.log.race)) if begun else ()
    if after.step == "game-over":
        return (Moment("odds-wanted" if after.unread else Kind.GAME_OVER),)
    return (Moment(Kind.LINE_UP),)


def rewind(evening: Evening, earlier: Evening) -> Evening:
    """Undo leaves the players and their totals. It leaves the box too, unless that lacks an earlier horse."""
    earlier = players.carried_over(evening, earlier)
    earlier = replace(earlier, totals=evening.totals, copied=evening.copied, copying=evening.copying)
    if earlier.box == evening.box or mending.missing_cards(earlier, evening.box):
        return earlier
    if (learnt := evening.learnt) and learnt is not earlier.learnt and not mending.missing_cards(earlier, learnt):
        earlier = mending.with_learnt_box(earlier, learnt)
    return learnt_odds.offered(
        earlier if earlier.box == evening.box else mending.with_corrected_box(earlier, evening.box)
    )


def _raced_from_now(evening: Evening, command: OnBoard) -> Outcome:
    after, log = replace(evening, rules=replace(evening.rules, on_board=command.on)), evening.log
    if not log or log.race.finished or log.race.on_board == command.on:
        return after, ()
    if not command.on:
        log = race_log.run_again(log, replace(log.start, length=_length_to_follow(evening)))
    log, moments = race_log.apply(log, command)
    return after.with_round(evening.number, log=log), moments


def _length_to_follow(evening: Evening) -> int:
    length = evening.round.length if evening.quick else evening.box.length(evening.number)
    if not length:
        raise Refused(_NEEDS_A_LENGTH)
    return length


def _consequences(before: Evening, after: Evening) -> Moments:
    moments = changes(before, after)
    moved = any(moment.kind == Kind.MOVE for moment in moments)
    return (Moment(Kind.CORRECTED), *moments) if moved else moments


def _verdict(before: Evening, after: Evening) -> Moments:
    """A mend may leave a race without odds, or give the game other champions than those who were called."""
    if set(after.unread) - set(before.unread):
        return (Moment("odds-wanted"),)
    was, now = ({standing.name for standing in one.champions} for one in (before, after))
    return (Moment(Kind.GAME_OVER),) if now and now != was else ()


def _within_the_step(before: Evening, after: Evening) -> Moments:
    # A lot is called again when its card has been copied.
    if after.step == "auction" and ((lot := auction.lot(after)) != auction.lot(before) or _is_new(before, after, lot)):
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


def _is_new(before: Evening, after: Evening, horse: int | None) -> bool:
    return bool(after.name(horse) and not before.name(horse))


def _in_a_paid_race(evening: Evening, number: int, command: Command) -> Evening:
    log = evening.rounds[number - 1].log
    assert log
    mended, _ = race_log.apply(log, command)
    if isinstance(command, Reinstate) and not mended.race.finished:
        mended, _ = race_log.apply(log, Home(command.horse))  # last, until the table gives it its place
    if not mended.race.finished:
        raise Refused(N_("That would leave race {number} unfinished. Mend its order instead."), number=number)
    after = learnt_odds.after_a_change(evening, evening.with_round(number, log=mended), number)
    return mending.told(evening, reconciled(after))


def _next_step(evening: Evening, *, overrule: bool) -> Evening:
    if questions := evening.questions:
        raise Refused(N_("Roll {roll} is still in doubt. Give its total, or strike it."), roll=questions[0].roll)
    if evening.step == "line-up" and not evening.quick:
        if len(evening.entered) < 2:
            raise Refused(N_("A race needs at least two horses."))
        evening.box.programme(evening.number)
    if evening.step == "line-up" and not evening.rules.on_board:
        _length_to_follow(evening)
    postings = dues(evening)
    if not overrule:
        _check_leaving(evening, postings)
    match evening.step:
        case "set-up":
            return players.require_two(replace(evening, step="auction", founders=evening.players))
        case "auction":
            return replace(evening, step="training", auction=Auction(), training=Training())
        case "training":
            return line_up.usual_entries(replace(evening, step="line-up"))
        case "line-up":
            started = evening.with_round(evening.number, log=RaceLog.lined_up(line_up.at_the_start(evening)))
            return reconciled(replace(started, step="race", pointed=None))
        case "race":
            return mending.put_off(evening, _after_the_race(replace(evening, paid=evening.number)))
        case "sell-back":
            return reconciled(replace(_next_round(evening), step="auction"))
        case "pools":
            return reconciled(replace(evening, step="game-over"))
    raise Refused(N_("The game is over. Start a new game."))


def _check_leaving(evening: Evening, postings: tuple[Posting, ...]) -> None:
    match evening.stage:
        case "auction":
            limits.check_auction(evening)
        case "line-up" if not evening.quick:
            limits.check_entries(evening)
        case "sell-back":
            limits.check_stables(evening)
        case "payout":
            if unpaid := evening.awaiting(evening.number):
                raise Overrulable(
                    N_("{name} has a bet that may have won. Enter the odds, or the amount won."), name=unpaid[0]
                )
    # At the end, what cannot be repaid simply counts against the player.
    if evening.step != "pools":
        limits.check_cash(evening, postings)


def _after_the_race(evening: Evening) -> Evening:
    number = evening.number
    if number >= MAX_QUICK_RACES:
        raise Refused(N_("The game is over. Start a new game."))
    if evening.mode != "race" and number == RACES:
        return reconciled(replace(evening, step="game-over" if evening.quick else "pools"))
    if evening.quick or number % 2:
        return line_up.usual_entries(replace(reconciled(_next_round(evening)), step="line-up"))
    return reconciled(replace(evening, step="sell-back"))


def _next_round(evening: Evening) -> Evening:
    last = evening.round
    fresh = Round(pawns=last.pawns if evening.quick else {}, length=last.length, true_tote=last.true_tote)
    return replace(evening, number=evening.number + 1, earlier=evening.rounds, round=fresh)
