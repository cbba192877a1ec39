"""The bank's facts: who plays in each race, their tokens, and the cards on the table and in their hands."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.final_totals import FinalTotals
from companion.games.ready_set_bet.bank.board import token_set
from companion.games.ready_set_bet.bank.vip_cards import KNOWN, Effect, ExtraToken, OnPlaces, VipCard, effects
from companion.games.ready_set_bet.commands import CardKind, Outcome, Player, Rules
from companion.games.ready_set_bet.race.bets import EXOTICS, PROPS
from companion.games.ready_set_bet.race.horses import RACES


class Token(Struct, frozen=True):
    """An `extra` one is from outside the player's set: by the host's word, or from that VIP `card`."""

    race: int
    player: str
    bet: str
    square: int
    value: int
    overruled: bool
    extra: bool = False
    card: str | None = None
    late: bool = False  # entered after the game was over

    @property
    def marked(self) -> bool:
        """Whether it needed the host."""
        return self.overruled or self.late


class Adjustment(Struct, frozen=True):
    number: int
    race: int
    player: str
    amount: int
    note: str


class Holding(Struct, frozen=True):
    """A VIP card in a player's hand, from `race` to `last`."""

    race: int
    player: str
    card: str
    last: int = RACES
    waits_through: int = 0  # it was entered too late to count in the races up to this one

    def counts_in(self, race: int) -> bool:
        return self.race <= race <= self.last and race > self.waits_through


class SideBet(Struct, frozen=True):
    race: int
    player: str
    card: str
    horse: str


class InRace(Struct, frozen=True):
    race: int
    player: str


class Bank(Struct, frozen=True):
    players: tuple[Player, ...] = ()
    rules: Rules = Rules()
    tokens: tuple[Token, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    holdings: tuple[Holding, ...] = ()
    side_bets: tuple[SideBet, ...] = ()
    absent: tuple[InRace, ...] = ()
    done: tuple[InRace, ...] = ()
    described: tuple[VipCard, ...] = ()
    retired: tuple[VipCard, ...] = ()  # no longer described, and still held in this game
    learnt: tuple[VipCard, ...] = ()  # those that were first described by being taken in this game
    cards: tuple[tuple[int, str], ...] = ()  # race, bet: each that has been picked
    deals: tuple[tuple[int, str, bool], ...] = ()  # race, bet, and whether it still lies there
    seed: int | None = None
    dealers: tuple[tuple[int, bool], ...] = ()  # from that race on, whether the companion deals
    drawn: tuple[
        tuple[int, tuple[str, ...]], ...
    ] = ()  # race, and all the cards that the companion has laid out for it
    switches: tuple[tuple[int, CardKind, bool], ...] = ()  # a kind of card is used from that race on, or left out
    verdicts: tuple[tuple[int, str, Outcome], ...] = ()  # race, bet, outcome
    adjusted: int = 0
    totals: FinalTotals = FinalTotals()  # of paper money
    given_up: tuple[tuple[str, str | None], ...] = ()  # a name, and its player's next, or None if they were removed

    def player(self, name: str) -> Player:
        found = next((player for player in self.players if player.name == name), None)
        if found is None:
            raise Refused(N_("Nobody called {name} is playing."), name=name)
        return found

    def identity(self, name: str) -> tuple[str, int]:
        """What stays through a player's renames: the name that they came with, and how many had it before them."""
        before = 0
        for old, new in reversed(self.given_up):
            if new == name and not before:
                name = old
            elif old == name:
                before += 1
        return name, before

    def player_in(self, race: int, name: str) -> Player:
        if (player := self.player(name)) not in self.playing(race):
            raise Refused(N_("{name} is not in race {number}."), name=name, number=race)
        return player

    def playing(self, race: int) -> tuple[Player, ...]:
        return tuple(player for player in self.players if InRace(race, player.name) not in self.absent)

    def bettors(self, race: int) -> int:
        return sum(not player.house for player in self.playing(race))

    def tokens_of(self, race: int, player: str) -> list[Token]:
        return [token for token in self.tokens if (token.race, token.player) == (race, player)]

    def rack(self, race: int, player: Player) -> list[int]:
        """The tokens of the set that are still in hand."""
        if player.house or player not in self.playing(race):
            return []
        placed = Counter(token.value for token in self.tokens_of(race, player.name) if not token.extra)
        return sorted((Counter(token_set(self.bettors(race))) - placed).elements())

    def extras(self, race: int, player: str) -> list[ExtraToken]:
        """The VIP cards whose tokens are still in hand."""
        placed = {token.card for token in self.tokens_of(race, player)}
        return [card for card in self.hand(race, player) if isinstance(card, ExtraToken) and card.id not in placed]

    def backed(self, race: int, player: str, card: OnPlaces) -> str | None:
        """The horse of a side bet."""
        named = (bet.horse for bet in self.side_bets if (bet.race, bet.player, bet.card) == (race, player, card.id))
        return card.horse or next(named, None)

    def waiting(self, race: int) -> list[str]:
        """Those who have something left to enter, and have not said that they are done."""
        if self.rules.paper_money:
            return []
        return [
            player.name
            for player in self.playing(race)
            if InRace(race, player.name) not in self.done and self._has_more(race, player)
        ]

    @property
    def vip_cards(self) -> tuple[VipCard, ...]:
        return (*KNOWN, *self.described, *self.retired)

    def held(self, race: int, player: str) -> Counter[str]:
        return Counter(h.card for h in self.holdings if h.player == player and h.counts_in(race))

    def taken_for(self, race: int, player: str) -> list[Holding]:
        return [holding for holding in self.holdings if (holding.race, holding.player) == (race, player)]

    def hand(self, race: int, player: str) -> list[Effect]:
        """What the VIP cards that count for a player do."""
        held = self.held(race, player) if self.rules_in(race).vip else Counter()
        return [effect for card in self.vip_cards if card.id in held for effect in effects(card, held[card.id])]

    def rules_in(self, race: int) -> Rules:
        return replace(self.rules, **self._switched(race))

    def companion_deals(self, race: int) -> bool:
        return next((deals for number, deals in reversed(self.dealers) if number <= race), False)

    def laid(self, race: int) -> tuple[str, ...]:
        """In the order of their slots. Props are dealt anew for each race, and exotic finishes stay."""
        since, drawn = self._last_drawn(race)
        cards = (*((since, bet) for bet in drawn), *(card for card in self.cards if card[0] > since))
        lying = (bet for number, bet in cards if _reaches(number, bet, race) and not self._taken_off(race, bet))
        return tuple(dict.fromkeys(lying))

    def dealt(self, race: int) -> tuple[str, ...]:
        """Those of them whose kind is in use."""
        return tuple(bet for bet in self.laid(race) if self._allows(race, bet))

    def in_play(self, race: int, bet: str) -> bool:
        """Until the table picks its cards of a kind, any of them may be lying there."""
        picked = [card for card in self.dealt(race) if _kind(card) == _kind(bet)]
        return self._allows(race, bet) and (not picked or bet in picked)

    def pays(self, race: int, bet: str) -> bool:
        """Whether tokens on it count. Only dealing a card of its kind, or leaving the kind out, makes them void."""
        kind = _kind(bet)
        since, drawn = self._last_drawn(race)
        deals = (*((since, card) for card in drawn), *(deal[:2] for deal in self.deals))
        redealt = any(_kind(card) == kind and _reaches(number, card, race) for number, card in deals)
        return not (redealt or kind in self._switched(race)) or self.in_play(race, bet)

    def _has_more(self, race: int, player: Player) -> bool:
        side_bets = (card for card in self.hand(race, player.name) if isinstance(card, OnPlaces))
        unnamed = any(not self.backed(race, player.name, card) for card in side_bets)
        return bool(self.rack(race, player) or self.extras(race, player.name) or unnamed)

    def _switched(self, race: int) -> dict[str, bool]:
        return {kind: used for number, kind, used in sorted(self.switches) if number <= race}

    def _allows(self, race: int, bet: str) -> bool:
        """Its kind is in use, and it has not been taken off the table."""
        kind = _kind(bet)
        return kind is None or (getattr(self.rules_in(race), kind) and not self._taken_off(race, bet))

    def _taken_off(self, race: int, bet: str) -> bool:
        deals = sorted(deal for deal in self.deals if deal[1] == bet and _reaches(deal[0], bet, race))
        return bool(deals) and not deals[-1][2] and deals[-1][0] > self._last_drawn(race)[0]

    def _last_drawn(self, race: int) -> tuple[int, tuple[str, ...]]:
        """The companion's latest deal. It takes the place of all that the table has picked up to that race."""
        return max((one for one in self.drawn if one[0] <= race and self.companion_deals(one[0])), default=(0, ()))


def _kind(bet: str) -> CardKind | None:
    return "props" if bet in PROPS else "exotics" if bet in EXOTICS else None


def _reaches(dealt_in: int, bet: str, race: int) -> bool:
    return dealt_in == race or (dealt_in < race and bet in EXOTICS)
