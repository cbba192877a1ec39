"""Players join, leave and change their names."""

from typing import TypeVar

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.colours import PLAYER_COLOURS, TokenColour
from companion.games.people import new_name
from companion.games.ready_set_bet.bank.board import MAX_BETTORS
from companion.games.ready_set_bet.bank.facts import Adjustment, Bank, Holding, InRace, SideBet, Token
from companion.games.ready_set_bet.commands import MAX_PLAYERS, EditPlayer, Player
from companion.games.ready_set_bet.race.horses import RACES

Fact = TypeVar("Fact", Token, Adjustment, Holding, SideBet, InRace)
_STAYS = N_("{name} has bets or money in this game. To have them leave, untick the first race that they miss.")


def add(bank: Bank, player: Player, first: int = 1) -> Bank:
    name = new_name(player.name, (other.name for other in bank.players))
    if player.house and any(other.house for other in bank.players):
        raise Refused(N_("The house is playing already."))
    if len(bank.players) >= MAX_PLAYERS:
        raise Refused(N_("A game holds at most {limit} players."), limit=MAX_PLAYERS)
    new = Player(name, None, player.house)
    absent = (*bank.absent, *(InRace(race, name) for race in range(1, first)))
    _require_room(replace(bank, players=(*bank.players, new), absent=absent))
    return replace(bank, players=(*bank.players, replace(new, colour=_colour(bank, player))), absent=absent)


def attend(bank: Bank, name: str, first: int, *, present: bool) -> Bank:
    """From that race on. An absence ends at the next race in which the player has bets or money."""
    bank.player(name)
    staked = _races_staked(bank, name)
    if not present and first in staked:
        raise Refused(N_("{name} has bets or money in race {number}. Remove them first."), name=name, number=first)
    end = RACES + 1 if present else min((race for race in staked if race > first), default=RACES + 1)
    races = [InRace(race, name) for race in range(first, end)]
    others = tuple(absence for absence in bank.absent if absence not in races)
    return _require_room(replace(bank, absent=others if present else (*others, *races)))


def edit(bank: Bank, change: EditPlayer) -> Bank:
    """Taking a colour that somebody has swaps the two."""
    old = bank.player(change.player)
    others = tuple(other for other in bank.players if other != old)
    name = old.name if change.name is None else new_name(change.name, (other.name for other in others))
    new = Player(name, change.colour or old.colour, old.house)
    swapped = (replace(p, colour=old.colour) if p.colour == new.colour else p for p in bank.players)
    players = tuple(new if player.name == old.name else player for player in swapped)
    return _hand_over(replace(bank, players=players), old.name, name)


def remove(bank: Bank, name: str) -> Bank:
    player = bank.player(name)
    if _races_staked(bank, name):
        raise Refused(_STAYS, name=name)
    return _hand_over(replace(bank, players=tuple(other for other in bank.players if other != player)), name, None)


def staying(bank: Bank) -> tuple[Player, ...]:
    """Who would play another game. One who came back may have found their colour taken, and then all are dealt anew."""
    players = bank.playing(RACES)
    clash = len({player.colour for player in players}) < len(players)
    return tuple(replace(player, colour=None) if clash else player for player in players)


def _races_staked(bank: Bank, name: str) -> set[int]:
    facts: tuple[Token | Adjustment, ...] = (*bank.tokens, *bank.adjustments)
    return {fact.race for fact in facts if fact.player == name}


def _require_room(bank: Bank) -> Bank:
    if any(bank.bettors(race) > MAX_BETTORS for race in range(1, RACES + 1)):
        raise Refused(N_("The game has tokens for {limit} bettors."), limit=MAX_BETTORS)
    return bank


def _colour(bank: Bank, player: Player) -> TokenColour:
    """When every colour has been used, a newcomer takes over that of a leaver."""
    unused, free = (
        [colour for colour in PLAYER_COLOURS if all(other.colour != colour for other in others)]
        for others in (bank.players, bank.playing(RACES))
    )
    if player.colour and any(other.colour == player.colour for other in bank.playing(RACES)):
        raise Refused(N_("That colour is taken."))
    return player.colour or (unused or free)[-1 if player.house else 0]


def _hand_over(bank: Bank, old: str, new: str | None) -> Bank:
    """All that is booked under one name goes to another, or is dropped."""

    def moved(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
        if new is None:
            return tuple(fact for fact in facts if fact.player != old)
        return tuple(replace(fact, player=new) if fact.player == old else fact for fact in facts)

    return replace(
        bank,
        given_up=bank.given_up if new == old else (*bank.given_up, (old, new)),
        totals=bank.totals.renamed(old, new),
        tokens=moved(bank.tokens),
        adjustments=moved(bank.adjustments),
        holdings=moved(bank.holdings),
        side_bets=moved(bank.side_bets),
        absent=moved(bank.absent),
        done=moved(bank.done),
    )
