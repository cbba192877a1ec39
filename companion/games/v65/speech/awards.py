"""V65's awards, and who has earned each."""

from collections import Counter
from collections.abc import Iterator

from companion.games.awards import Award, clear_best, shared_out
from companion.games.speech import Phrase, Wording
from companion.games.v65.evening import Evening


def awards(evening: Evening, wording: Wording) -> list[Award]:
    if evening.step != "game-over" or evening.mode == "race" or not evening.champions:
        return []
    return shared_out((*_for_players(evening, wording), *_for_horses(evening, wording)), evening.standings)


def _for_players(evening: Evening, wording: Wording) -> Iterator[Award]:
    """The grandest first."""
    say, players = wording.say, evening.players

    def sums(*kinds: str) -> dict[str, list[int]]:
        return {who: [int(p.amount) for p in evening.ledger if p.player == who and p.kind in kinds] for who in players}

    for name, score in clear_best({who: max(won, default=0) for who, won in sums("winnings").items()}):
        deed = say("for winning {money} at the tote in one race", money=score)
        yield Award.to_player(name, "horseshoe", say("The Golden Horseshoe"), deed, score)
    for name, score in clear_best({who: evening.ticks.get(who, 0) for who in players}, 2):
        deed = wording.ngettext("for picking {count} winner", "for picking {count} winners", score)
        yield Award.to_player(name, "crystal-ball", say("The Crystal Ball"), deed, score)
    for name, score in clear_best({who: sum(won) for who, won in sums("prize").items()}):
        deed = say("for {money} in prize money", money=score)
        yield Award.to_player(name, "harness", say("The Silver Harness"), deed, score)
    for name, score in clear_best({who: -min(paid, default=0) for who, paid in sums("purchase").items()}):
        deed = say("for paying {money} for one horse", money=score)
        yield Award.to_player(name, "hammer", say("The Auctioneer's Hammer"), deed, score)
    for name, score in clear_best({who: -sum(bets) for who, bets in sums("stake", "winnings").items()}):
        deed = say("for leaving {money} at the tote", money=score)
        yield Award.to_player(name, "bookies-friend", say("The Bookies' Bouquet"), deed, score)
    for name, score in clear_best({who: -sum(paid) for who, paid in sums("interest").items()}):
        deed = say("for paying {money} in interest", money=score)
        yield Award.to_player(name, "bankers-pen", say("The Banker's Pen"), deed, score)


def _for_horses(evening: Evening, wording: Wording) -> Iterator[Award]:
    say = wording.say
    races = [one.log.race for one in evening.rounds if one.log]
    for horse, wins in clear_best(Counter(race.trotters[race.order[0]].name for race in races if race.order), 2):
        deed = wording.ngettext("for winning {count} race", "for winning {count} races", wins)
        yield Award("carrot", say("The Golden Carrot"), deed, Phrase(horse, horse), wins)
    cards = Counter(move.horse for race in races for move in race.moves if move.dice.card and move.dice.card[0] < 0)
    for horse, gallops in clear_best(cards, 3):
        deed = wording.ngettext(
            "for {count} gallop at a trotting track", "for {count} gallops at a trotting track", gallops
        )
        yield Award("dancing-shoe", say("The Dancing Shoe"), deed, Phrase(horse, horse), gallops)
