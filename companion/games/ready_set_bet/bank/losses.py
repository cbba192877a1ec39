"""What a command would void or drop beside what it says, in words for the question that comes first."""

from collections.abc import Iterator

from companion.errors import N_, Message, joined
from companion.games import final_totals
from companion.games.commands import Command
from companion.games.ready_set_bet import commands as asked
from companion.games.ready_set_bet.bank.board import token_set
from companion.games.ready_set_bet.bank.facts import Token
from companion.games.ready_set_bet.bank.settlement import Line, accounts, outcomes
from companion.games.ready_set_bet.bank.vip_cards import ExtraToken
from companion.games.ready_set_bet.bank.vip_names import vip_name
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bet_names import bet_name

_ABOUT_PLAYERS = asked.Join | asked.Attend | asked.RemovePlayer
_ABOUT_CARDS = (
    asked.Deal | asked.ChooseDealer | asked.UseCards | asked.SetRules | asked.Hold | asked.SetVipCards | asked.TakeCard
)


def loses(before: Evening, command: Command, after: Evening) -> Message | None:
    if isinstance(command, final_totals.OtherPlayers):
        return final_totals.loses(before.count, command)
    if isinstance(command, asked.PaperMoney):
        return _change_of_money(before, after)
    if not isinstance(command, _ABOUT_PLAYERS | _ABOUT_CARDS):
        return None
    said = []
    if voided := list(_voided(before, after)):
        said.append(Message(N_("That makes these tokens void: {tokens}."), {"tokens": joined(*voided, by="; ")}))
        if isinstance(command, asked.Deal) and command.dealt:
            said.append(Message(N_("They count again when their cards are picked too.")))
    if dropped := list(_dropped_money(before, after)):
        said.append(Message(N_("That drops this money from VIP cards: {sums}."), {"sums": joined(*dropped, by="; ")}))
    elif isinstance(command, asked.RemovePlayer) and before.bank.holdings != after.bank.holdings:
        said.append(Message(N_("That drops the VIP cards of {name}."), {"name": command.player}))
    if isinstance(command, asked.RemovePlayer) and command.player in (totals := dict(before.bank.totals.amounts)):
        said.append(final_totals.dropping({command.player: totals[command.player]}))
    for race in range(1, before.number + before.started):
        if token_set(before.bank.bettors(race)) != token_set(after.bank.bettors(race)):
            said.append(Message(N_("That changes everyone's tokens in race {number}."), {"number": race}))
    return joined(*said) if said else None


def _change_of_money(before: Evening, after: Evening) -> Message | None:
    """Money does not pass between the bank and the table by itself."""
    if before.bank.rules.paper_money == after.bank.rules.paper_money or (before.count and after.count):
        return None
    if after.bank.rules.paper_money:
        return _hand_out(before)
    if after.not_entered:
        return Message(
            N_("The accounts lack what was paid in paper. Enter those races' tokens, or adjust each account.")
        )
    return None


def _hand_out(evening: Evening) -> Message | None:
    """A sum that still waits for tokens is not what that player is owed."""
    if not (owed := [f"{one.name} {one.money}" for one in evening.standings if one.money]):
        return None
    question = N_("The accounts are put aside until the bank is back. Hand out this money: {sums}.")
    said = [Message(question, {"sums": ", ".join(owed)})]
    if evening.not_entered:
        doubt = N_("That leaves out what {names} won or lost on tokens that are not entered.")
        said.append(Message(doubt, {"names": ", ".join(evening.not_entered)}))
    return joined(*said)


def _voided(before: Evening, after: Evening) -> Iterator[Message]:
    for token, was, now in zip(before.bank.tokens, _counting(before), _counting(after), strict=True):
        if was and not now:
            values = {"value": token.value, "name": token.player, "bet": bet_name(token.bet)}
            yield _in_race(Message(N_("the {value} of {name} on {bet}"), values), token.race, before)


def _counting(evening: Evening) -> list[bool]:
    """For each token, whether it can win or lose."""
    bank = evening.bank
    results = {number: outcomes(bank, number, race) for number, race in enumerate(evening.races, 1) if race.finished}

    def counts(token: Token) -> bool:
        held = (card.id for card in bank.hand(token.race, token.player) if isinstance(card, ExtraToken))
        void = results.get(token.race, {}).get(token.bet) == "void"
        return bank.pays(token.race, token.bet) and not void and (not token.card or token.card in held)

    return [counts(token) for token in bank.tokens]


def _dropped_money(before: Evening, after: Evening) -> Iterator[Message]:
    left = _vip_lines(after)
    for (race, player), lines in _vip_lines(before).items():
        kept = left.get((race, player), [])
        # A card whose name or figures are corrected has as many lines as before.
        for line in lines if len(kept) < len(lines) else ():
            if line.card and line not in kept:
                yield _in_race(joined(player, vip_name(line.card), f"{line.amount:+}", by=", "), race, before)


def _vip_lines(evening: Evening) -> dict[tuple[int, str], list[Line]]:
    return {
        (race, account.player): [line for line in account.lines if line.card and not line.bet]
        for race, book in enumerate(accounts(evening.bank, evening.races), 1)
        for account in book
    }


def _in_race(what: Message, race: int, evening: Evening) -> Message:
    if race == evening.number:
        return what
    return Message(N_("{what} in race {number}"), {"what": what, "number": race})
