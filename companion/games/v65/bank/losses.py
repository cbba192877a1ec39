"""What an entry would void, drop or delete besides what it says, so that its sender can be asked first."""

from collections.abc import Iterator

from companion.errors import N_, Message, joined
from companion.games import final_totals
from companion.games.commands import Command
from companion.games.v65 import commands as asked
from companion.games.v65.bank import tote
from companion.games.v65.bank.facts import Bid, Round
from companion.games.v65.box.amounts import LEAST_PRICE
from companion.games.v65.evening import Evening
from companion.games.v65.race.race import Word
from companion.games.v65.race.race_log import RaceLog

# Undo and redo name what they take, and are not asked about.
_OWN = (*asked.RACE_COMMANDS, asked.BankCommand, asked.SetBox, asked.Copy, asked.OnBoard, asked.GoOn)


def loses(before: Evening, command: Command, after: Evening) -> Message | None:
    if isinstance(command, asked.RemovePlayer):
        return None if before.step == "set-up" else joined(*_of_a_leaver(before, command.player))
    if isinstance(command, final_totals.OtherPlayers):
        return final_totals.loses(before.count, command)
    if not isinstance(command, _OWN):
        return None
    lost = [*_bid(before, command, after), *_entries(before, after), *_runners(before, command, after)]
    for number, (was, now) in enumerate(zip(before.rounds, after.rounds, strict=False), 1):
        struck = command.roll if isinstance(command, asked.NoMove) and number == (command.race or before.number) else 0
        lost += [*_readings(before, was, now, paid=number <= before.paid), *_in_the_race(command, was, now, struck)]
    if isinstance(command, asked.GoOn) and (question := chips_missing(before)):
        lost.append(question)
    if isinstance(command, asked.Copy) and (question := _unlikely_price(before, command)):
        lost.append(question)
    return joined(*lost) if lost else None


def _unlikely_price(evening: Evening, copy: asked.Copy) -> Message | None:
    """Less than a bid rises by, or more than anybody begins with. A bid on it would book the slip."""
    known = {(card.number, card.price) for card in evening.box.horses}
    card = copy.card
    if not card or (card.number, card.price) in known or LEAST_PRICE <= card.price <= evening.limits.cash:
        return None
    sentence = N_("{price} is an unlikely price for {horse}. Count the noughts on the card.")
    return Message(sentence, {"price": int(card.price), "horse": card.name})


def chips_missing(evening: Evening) -> Message | None:
    """Why the race should not be paid yet."""
    names = ", ".join(awaited(evening))
    return Message(N_("Not all chips are in for {names}."), {"names": names}) if names else None


def awaited(evening: Evening) -> list[str]:
    """The players whose chips may still be coming."""
    if evening.stage != "payout":
        return []
    race = evening.round
    # Once somebody has said "done", the table is using phones. The host lays the chips of those who never use one.
    laid_by_the_host = _staking(race).difference(*(one.on_phones for one in evening.earlier))
    expected = race.on_phones | (set(evening.players) - laid_by_the_host if race.done else set())
    return [name for name in evening.players if name in expected - race.done]


def _staking(race: Round) -> set[str]:
    return {wager.player for wager in race.stakes}


def _of_a_leaver(evening: Evening, name: str) -> Iterator[Message]:
    worth = evening.cash(name) - evening.debt(name)
    yield Message(N_("This takes {name} out of the game, with {money}."), {"name": name, "money": worth})
    if horses := ", ".join(evening.card(horse).name for horse in evening.stable(name)):
        yield Message(N_("The bank takes back {horses}."), {"horses": horses})
    if (bid := evening.auction.bid) and bid.player == name:
        values = {"name": name, "price": bid.price, "horse": evening.name(evening.auction.chosen)}
        yield Message(N_("This drops the bid of {price} that {name} has made for {horse}."), values)


def _bid(before: Evening, command: Command, after: Evening) -> Iterator[Message]:
    bid, horse = before.auction.bid, before.auction.chosen
    # Leaving the auction is held up by a limit of its own.
    if not bid or not horse or after.auction.bid or isinstance(command, asked.Hammer | asked.Pass | asked.GoOn):
        return
    if isinstance(command, asked.Buy) and (command.price > bid.price or Bid(command.player, command.price) == bid):
        return
    values = {"name": bid.player, "price": bid.price, "horse": before.card(horse).name}
    yield Message(N_("This drops the bid of {price} that {name} has made for {horse}."), values)


def _entries(before: Evening, after: Evening) -> Iterator[Message]:
    if after.ledger is before.ledger:
        return
    kept = {posting.entry for posting in after.ledger}
    for gone in (posting for posting in before.ledger if posting.entry not in kept):
        values: dict[str, object] = {"name": gone.player, "money": abs(gone.amount)}
        if gone.kind == "purchase" and gone.horse:
            values["horse"] = before.card(gone.horse).name
            yield Message(N_("This deletes the sale of {horse} to {name}, for {money}."), values)
        elif gone.kind == "loan":
            yield Message(N_("This deletes a loan of {money} to {name}, with its interest and repayment."), values)


def _runners(before: Evening, command: Command, after: Evening) -> Iterator[Message]:
    if before.step == after.step == "line-up" and not isinstance(command, asked.Enter | asked.Substitute):
        for horse in sorted(set(before.entered) - set(after.entered)):
            yield Message(N_("This takes {horse} out of the line-up."), {"horse": before.card(horse).name})


def _readings(evening: Evening, was: Round, now: Round, *, paid: bool) -> Iterator[Message]:
    """Until a race is paid, remembered odds come and go with its chips, and nothing is lost."""
    if was.stakes == now.stakes or now.is_read:
        return
    if (times := tote.odds(was) if paid else tote.typed_odds(was)) is not None and not was.true_tote:
        sentence = N_("The odds of {odds} were looked up for other totals. The banker must then look them up again.")
        if tote.odds(now) is not None:
            sentence = N_("The odds of {odds} were looked up for other totals. Remembered ones will take their place.")
        yield Message(sentence, {"odds": f"{times:g}"})
    amounts = (tote.typed_winnings, tote.remembered_winnings) if paid else (tote.typed_winnings,)
    if names := [player for player in evening.players if any(won(was, player) is not None for won in amounts)]:
        sentence = N_("The winnings of {names} were looked up for other totals, and must then be entered again.")
        yield Message(sentence, {"names": ", ".join(names)})


def _in_the_race(command: Command, was: Round, now: Round, struck: int) -> Iterator[Message]:
    """`struck` is the roll that the command takes out of this race, or 0."""
    if not was.log or not now.log or was.log is now.log:
        return
    old, new = was.log.race, now.log.race
    if struck and _has_a_card(was.log, struck):
        sentence = N_("The trot card for {horse} goes with this throw.")
        yield Message(sentence, {"horse": old.moves[struck - 1].horse})
    if (dropped := len(old.moves) - len(new.moves) - bool(struck)) > 0:
        yield Message(N_("Later throws that would no longer count: {count}."), {"count": dropped})
    if old.on_board and not new.on_board:
        yield Message(N_("The throws on the board are not known. Put each horse on its field with −1 and +1."))
    for lane in () if isinstance(command, asked.NotHome) else old.home:
        if lane not in new.order and not new.trotters[lane].out:
            yield Message(N_("This takes back the finish of {horse}."), {"horse": old.trotters[lane].name})


def _has_a_card(log: RaceLog, roll: int) -> bool:
    """One that does something. The box's keys enter a card as fields that belong to the throw."""
    dice = log.race.throws[roll - 1]
    fields = sum(event.value for event in log.events if isinstance(event, Word) and event.throw == dice.serial)
    return bool(fields or (dice.card and dice.card[1]))
