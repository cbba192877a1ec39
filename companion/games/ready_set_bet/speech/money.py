"""What the stories about money share: sums in words, and the horse that a token rides on."""

from companion.games.ready_set_bet.bank.settlement import Account, Line
from companion.games.ready_set_bet.race.bets import WORST_RANK
from companion.games.ready_set_bet.race.horses import LANE
from companion.games.ready_set_bet.race.race import Race
from companion.games.speech import Phrase, Wording


def dollars(money: int, wording: Wording) -> Phrase:
    """As the object of a verb, which is not the plain form in every language."""
    text = wording.language.npgettext("won or lost", "{count} dollar", "{count} dollars", money).format(count=money)
    return Phrase(text, text)


def bets_in(account: Account) -> list[Line]:
    return [line for line in account.lines if line.bet]


def backed_lane(bet: str | None) -> int | None:
    """For a bet to win, place or show."""
    kind, _, horse = str(bet).partition(":")
    return LANE[horse] if kind in WORST_RANK else None


def spaces_short(race: Race, bet: str) -> int:
    """How far the horse of a bet to win, place or show is behind the last place that pays."""
    kind, _, horse = bet.partition(":")
    return max(0, sorted(race.positions, reverse=True)[WORST_RANK[kind] - 1] - race.positions[LANE[horse]])


def near_misses(account: Account, race: Race) -> list[Line]:
    """The tokens that lost by one length."""
    lost = (line for line in account.lines if line.kind == "lost" and backed_lane(line.bet) is not None)
    return [line for line in lost if spaces_short(race, str(line.bet)) == 1]
