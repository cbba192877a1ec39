"""Finds the players' stories in a running race: who has backed what, who needs what, and who has most to lose."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.games.past_stories import title_race
from companion.games.people import Standing, sole_leader
from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.bank.facts import Token
from companion.games.ready_set_bet.bank.settlement import Account, accounts, ranking
from companion.games.ready_set_bet.bank.vip_cards import OnTotal
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bets import WORST_RANK
from companion.games.ready_set_bet.race.horses import HORSES, NAMES, RACES
from companion.games.ready_set_bet.race.race import Race, advance, lanes_ranked
from companion.games.ready_set_bet.speech.money import backed_lane, dollars, spaces_short
from companion.games.speech import Wording
from companion.games.stories import Story

# Spaces.
_WITHIN_REACH = 2
_ADRIFT = 6
_WORTH_REMEMBERING = 10  # dollars


def player_stories(
    evening: Evening, table: Sequence[Standing], last_book: Sequence[Account], wording: Wording
) -> Iterator[Story]:
    """`table` is empty while the standings are not sure. Most tables enter no token until the race is over."""
    race, bank = evening.race, evening.bank
    if not race.moves or not bank.playing(evening.number):
        return
    yield from _vip_money(evening)
    if max(race.positions) < 3:
        return
    leaders = lanes_ranked(race.positions, 1)
    leader = leaders[0] if len(leaders) == 1 else None
    # A VIP card's token is void if the card turns out not to be held.
    known = [token for token in bank.tokens if token.race == evening.number and not bank.rules.paper_money]
    tokens = [token for token in known if not token.card and backed_lane(token.bet) is not None]
    yield from _needs(race, tokens)
    yield from _on_the_brink(evening, tokens, wording)
    if leader is not None:
        all_in = bool(known) and not race.bets_open and not bank.waiting(evening.number)
        yield from _backers(leader, known, all_in=all_in)
        yield from _last_race(leader, last_book, wording)
    yield from _standings(evening, table, wording)
    yield from _banter(evening, leader, {token.player for token in known})


def _vip_money(evening: Evening) -> Iterator[Story]:
    bank, number, move = evening.bank, evening.number, evening.race.moves[-1]
    if bank.rules.paper_money:
        return
    for player in bank.playing(number):
        cards = (card for card in bank.hand(number, player.name) if isinstance(card, OnTotal))
        if sum(card.amount for card in cards if move.total in card.totals) > 0:
            yield Story("vip-pays", 6.4, players=(player.name,), topic="vip", occasion=max(evening.race.positions) // 8)


def _needs(race: Race, tokens: Sequence[Token]) -> Iterator[Story]:
    """Of each player one story in each third of the race, about a horse that has just moved or is far behind."""
    move, lead = race.moves[-1], max(race.positions)
    if lead < 6:
        return
    for token in tokens:
        lane, kind = backed_lane(token.bet) or 0, token.bet.partition(":")[0]
        short, players, topic = spaces_short(race, token.bet), (token.player,), f"needs {token.player}"
        ahead_before = sum(space > move.origin for other, space in enumerate(race.positions) if other != lane)
        if lane == move.lane and not short and kind != "win" and ahead_before >= WORST_RANK[kind]:
            yield Story("in-the-money", 6.3, (lane,), 0, lead // 5, players, topic=topic)
        elif lane == move.lane and 0 < short <= _WITHIN_REACH:
            yield Story(f"needs-{kind}", 6.1, (lane,), short, lead // 5, players, topic=topic)
        elif short >= _ADRIFT and token.value >= 4:
            yield Story("sinking", 4.4, (lane,), lead - race.positions[lane], lead // 8, players, topic="sinking")


def _on_the_brink(evening: Evening, tokens: Sequence[Token], wording: Wording) -> Iterator[Story]:
    """What a win on the very next roll would bring."""
    for lane, horse in enumerate(HORSES):
        if evening.race.positions[lane] < 10 or not advance(evening.race, horse.totals[0]).finished:
            continue
        worth = Counter[str]()
        for token in tokens:
            if token.bet == f"win:{horse.name}":
                worth[token.player] += token.value * SQUARES[token.bet][token.square].times
        for player, money in worth.most_common(1):
            values = {"money": dollars(money, wording)}
            yield Story("cashes-in", 8.8, (lane,), money, players=(player,), values=values)
        if champion := _champion_after(evening, horse.totals):
            yield Story("for-the-night", 9.1, (lane,), players=(champion,))


def _champion_after(evening: Evening, totals: Sequence[int]) -> str | None:
    """If each of these totals would end the last race with the same one, and no more tokens can come."""
    bank = evening.bank
    if evening.number < RACES or evening.race.bets_open or evening.not_entered or bank.waiting(RACES):
        return None
    endings = ((*evening.races[:-1], advance(evening.race, total)) for total in totals)
    champions = {sole_leader(ranking(bank, accounts(bank, races)[-1])) for races in endings}
    return champions.pop() if len(champions) == 1 else None


def _backers(leader: int, tokens: Sequence[Token], *, all_in: bool) -> Iterator[Story]:
    to_win = [token for token in tokens if token.bet == f"win:{NAMES[leader]}"]
    backers = tuple(dict.fromkeys(token.player for token in to_win if not token.card))
    if backers:
        kind = "backed" if len(backers) == 1 else "backed-by-several"
        yield Story(kind, 6.6, (leader,), players=backers, topic=f"backed {leader}")
    elif all_in and not to_win:
        yield Story("unbacked", 6.6, (leader,))


def _last_race(leader: int, book: Sequence[Account], wording: Wording) -> Iterator[Story]:
    """What the horse that now leads did for its backers last time."""
    on_it = {one.player: [line for line in one.lines if backed_lane(line.bet) == leader] for one in book}
    won = Counter({player: sum(line.amount for line in lines if line.kind == "won") for player, lines in on_it.items()})
    for player, money in won.most_common(1):
        if money >= _WORTH_REMEMBERING:
            values = {"money": dollars(money, wording)}
            yield Story("old-flame", 5.6, (leader,), money, players=(player,), values=values, topic="last race")
    for player, lines in on_it.items():
        if lines and all(line.kind == "lost" for line in lines):
            yield Story("a-race-late", 5.6, (leader,), players=(player,), topic="last race")


def _standings(evening: Evening, table: Sequence[Standing], wording: Wording) -> Iterator[Story]:
    if not (richest := sole_leader(table)):
        return
    lead, last = max(evening.race.positions), evening.number == RACES
    yield Story("richest", 4.6 if last else 3.8, players=(richest,))
    if lead >= 6 and evening.race.bets_open and table[-1].rank == len(table):
        yield Story("poorest", 3.9, players=(table[-1].name,))
    if lead >= 9 and table[1].money and evening.number > 2:
        gap = table[0].money - table[1].money
        players, values = (table[1].name, richest), {"money": dollars(gap, wording)}
        yield Story("chaser", 5.8 if last else 4.2, count=gap, players=players, values=values)
    if lead >= 7 and evening.number in (2, RACES):
        yield from title_race(wording.past, table, 4.7)


def _banter(evening: Evening, leader: int | None, entered: set[str]) -> Iterator[Story]:
    """Questions, which claim nothing. They go round the table, so that each player hears their name."""
    race, players = evening.race, evening.bank.playing(evening.number)
    turn = min(max(race.positions) // 4, 2) if race.bets_open else 3
    name = players[(4 * (evening.number - 1) + turn) % len(players)].name
    if name in entered:
        return
    if not race.bets_open:
        yield Story("nerves", 5.3, players=(name,), topic="banter", occasion=turn)
    elif leader is not None and turn:
        yield Story("tempted", 5.3, (leader,), players=(name,), topic="banter", occasion=turn)
    else:
        yield Story("what-plan", 4.3, players=(name,), topic="banter", occasion=turn)
