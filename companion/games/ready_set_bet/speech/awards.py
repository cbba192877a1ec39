"""Ready Set Bet's awards, and who has earned each."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from companion.games.awards import Award, clear_best, shared_out
from companion.games.ready_set_bet.bank.settlement import Line, accounts, ranking
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import HORSES
from companion.games.ready_set_bet.speech.money import backed_lane, bets_in, dollars, near_misses
from companion.games.ready_set_bet.speech.names import horse_name
from companion.games.speech import Wording


def awards(evening: Evening, wording: Wording) -> list[Award]:
    """None while a token or a total of paper money is still to come."""
    count = evening.count
    counting = count and count.players and count.missing
    if not evening.over or counting or (evening.not_entered and evening.bank.tokens):
        return []
    return shared_out((*_for_players(evening, wording), *_for_horses(evening, wording)), evening.standings)


def _for_players(evening: Evening, wording: Wording) -> Iterator[Award]:
    """The grandest first."""
    say, books = wording.say, accounts(evening.bank, evening.races)
    bets: defaultdict[str, list[Line]] = defaultdict(list)
    missed = Counter[str]()
    for race, book in zip(evening.races, books, strict=True):
        for account in book:
            bets[account.player] += bets_in(account)
            missed[account.player] += len(near_misses(account, race))
    lanes = {name: [lane for line in own if (lane := backed_lane(line.bet)) is not None] for name, own in bets.items()}

    for name, score in clear_best({who: max((line.amount for line in own), default=0) for who, own in bets.items()}):
        deed = say("for winning {money} with one token", money=dollars(score, wording))
        yield Award.to_player(name, "horseshoe", say("The Golden Horseshoe"), deed, score)
    for name, score in clear_best({who: sum(line.kind == "won" for line in own) for who, own in bets.items()}, 3):
        deed = wording.ngettext("for {count} winning token", "for {count} winning tokens", score)
        yield Award.to_player(name, "crystal-ball", say("The Crystal Ball"), deed, score)
    halfway = {one.name: one.rank for one in ranking(evening.bank, books[1])}
    climbs = {one.name: halfway[one.name] - one.rank for one in evening.standings if one.name in halfway}
    for name, score in clear_best(climbs, 2):
        deed = wording.ngettext(
            "for climbing {count} place since half-time", "for climbing {count} places since half-time", score
        )
        yield Award.to_player(name, "rocket", say("The Rocket"), deed, score)
    for name, score in clear_best(missed, 2):
        deed = wording.ngettext(
            "for {count} token that lost by one length", "for {count} tokens that lost by one length", score
        )
        yield Award.to_player(name, "broken-heart", say("The Broken Heart"), deed, score)
    for name, score in clear_best({who: max(Counter(own).values(), default=0) for who, own in lanes.items()}, 4):
        horse = horse_name(Counter(lanes[name]).most_common(1)[0][0], wording)
        deed = wording.ngettext(
            "for backing {horse} {count} time", "for backing {horse} {count} times", score, horse=horse
        )
        yield Award.to_player(name, "true-love", say("The True Love Trophy"), deed, score)
    long_shots = {who: sum(HORSES[lane].colour == "blue" for lane in own) for who, own in lanes.items()}
    for name, score in clear_best(long_shots, 3):
        deed = wording.ngettext("for {count} bet on long shots", "for {count} bets on long shots", score)
        yield Award.to_player(name, "daredevil", say("The Daredevil's Cup"), deed, score)
    for name, score in clear_best({who: sum(line.kind == "lost" for line in own) for who, own in bets.items()}, 3):
        deed = wording.ngettext("for {count} losing token", "for {count} losing tokens", score)
        yield Award.to_player(name, "bookies-friend", say("The Bookies' Bouquet"), deed, score)


def _for_horses(evening: Evening, wording: Wording) -> Iterator[Award]:
    say = wording.say
    covered = dict(enumerate(map(sum, zip(*(race.positions for race in evening.races), strict=True))))
    for lane, spaces in clear_best(covered):
        deed = wording.ngettext("for running {count} space tonight", "for running {count} spaces tonight", spaces)
        yield Award("carrot", say("The Golden Carrot"), deed, horse_name(lane, wording), spaces)
    least = min(covered.values())
    for lane, _ in clear_best({lane: int(spaces == least) for lane, spaces in covered.items()}):
        deed = wording.ngettext("for just {count} space all evening", "for just {count} spaces all evening", least)
        yield Award("deckchair", say("The Deckchair"), deed, horse_name(lane, wording), least)
