"""Which bets pay and which cards lie on the table, in words."""

from collections.abc import Iterator, Sequence

from companion.errors import N_
from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.bank.dealer import slots
from companion.games.ready_set_bet.bank.settlement import doubles, outcomes
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bet_names import EXOTIC_NAMES, EXOTIC_RULES, KIND_NAMES, SPECIAL_NAMES
from companion.games.ready_set_bet.race.bets import PROPS
from companion.games.ready_set_bet.race.horses import LANE, NAMES
from companion.games.ready_set_bet.race.race import lanes_ranked, ranks
from companion.games.ready_set_bet.speech.names import horse_name, horse_names
from companion.games.speech import Phrase, Wording

_SETTLED = {
    "won": N_("{bet} pays {times} times."),
    "lost": N_("{bet} costs {penalty}."),
    "void": N_("{bet} is void."),
}
_SPECIALS = {
    "colour:blue": N_("Blue pays."),
    "colour:orange": N_("Orange pays."),
    "colour:red": N_("Red pays."),
    "seven-fifth": N_("Seven is fifth or worse, and that pays."),
}


def side_bets_that_pay(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    """Beyond win, place and show. Of the cards, only those that are known to be lying there."""
    say, won = wording.say, _with_outcome(evening, "won")
    yield from (say(text) for bet, text in _SPECIALS.items() if bet in won)
    for bet in evening.bank.dealt(evening.number):
        if bet in won and bet in EXOTIC_NAMES:
            yield say("{card} pays!", card=say(EXOTIC_NAMES[bet]))
        elif bet in won:
            yield say("{prop} pays.", prop=_name(bet, wording))


def all_that_pays(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    """All that a table needs to settle a race by itself."""
    say, bank, number, won = wording.say, evening.bank, evening.number, _with_outcome(evening, "won")
    for kind, name in KIND_NAMES.items():
        if lanes := [LANE[horse] for horse in NAMES if f"{kind}:{horse}" in won]:
            yield say("{bet}: {horses}.", bet=say(name), horses=horse_names(lanes, wording))
    if bank.companion_deals(number):
        yield from (say(text) for bet, text in _SPECIALS.items() if bet in won)
        yield from _settled_slots(evening, wording)
    else:
        yield from side_bets_that_pay(evening, wording)
        yield from _other_cards(evening, wording)
    if bank.rules_in(number).vip and number > 1 and not evening.standings and (count := sum(doubles(evening.race))):
        yield say("Rolls of two or twelve: {count}.", count=count)  # a VIP card pays on each


def dealt_cards(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    """All that the real cards would say, because they stay in the box."""
    say = wording.say
    for bet, slot in _slots(evening, wording):
        yield say("{slot}: {card}.", slot=slot, card=_name(bet, wording))
        if bet in EXOTIC_RULES:
            yield _sentence(say(EXOTIC_RULES[bet]))
        yield say("{times} times, or minus {penalty}.", times=SQUARES[bet][0].times, penalty=SQUARES[bet][0].penalty)


def _slots(evening: Evening, wording: Wording) -> Iterator[tuple[str, Phrase]]:
    for kind, name in ((PROPS, N_("Prop {number}")), (EXOTIC_NAMES, N_("Exotic finish {number}"))):
        for bet, number in slots(evening.bank, evening.number, kind).items():
            yield bet, wording.say(name, number=number)


def _settled_slots(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    results = outcomes(evening.bank, evening.number, evening.race)
    for bet, slot in _slots(evening, wording):
        square = SQUARES[bet][0]
        yield wording.say(_SETTLED[results[bet]], bet=slot, times=square.times, penalty=square.penalty)


def _other_cards(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    """Of a table that deals for itself: what else it must know than which of the picked cards pay."""
    say, bank, number, won = wording.say, evening.bank, evening.number, _with_outcome(evening, "won")
    rules, dealt, exotics = bank.rules_in(number), set(bank.dealt(number)), [bet for bet in won if bet in EXOTIC_NAMES]
    if rules.exotics and not exotics:
        yield say("No exotic finish pays.")
    elif exotics and dealt.isdisjoint(EXOTIC_NAMES):
        yield say("These pay if they are on the table: {cards}.", cards=_listing(exotics, wording))
    if rules.props and dealt.isdisjoint(PROPS):
        yield from _whole_order(evening, wording)
    elif rules.props and PROPS.keys().isdisjoint(won):
        yield say("No prop pays.")
    void = (bet for bet in _with_outcome(evening, "void") if bet in dealt or bet not in PROPS)
    yield from (say(_SETTLED["void"], bet=_name(bet, wording)) for bet in void)


def _with_outcome(evening: Evening, wanted: str) -> list[str]:
    bank, number = evening.bank, evening.number
    results = outcomes(bank, number, evening.race)
    return [bet for bet, outcome in results.items() if outcome == wanted and bank.in_play(number, bet)]


def _whole_order(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    """It settles any of the 28 props, in nine words."""
    positions = evening.race.positions
    yield wording.say("For the props, the order was:")
    for rank in sorted(set(ranks(positions))):
        lanes = lanes_ranked(positions, rank)
        horses = horse_names(lanes, wording)
        yield wording.say("{horses}, level.", horses=horses) if len(lanes) > 1 else _sentence(horses)


def _name(bet: str, wording: Wording) -> Phrase:
    say = wording.say
    if bet in PROPS:
        lane, rivals = PROPS[bet]
        beaten = say("the blue horses") if len(rivals) > 2 else horse_names(rivals, wording)
        return say("{horse} against {rivals}", horse=horse_name(lane, wording), rivals=beaten)
    if name := EXOTIC_NAMES.get(bet) or SPECIAL_NAMES.get(bet):
        return say(name)
    kind, horse = bet.split(":")
    return say("{bet} on {horse}", bet=say(KIND_NAMES[kind]), horse=horse_name(LANE[horse], wording))


def _listing(bets: Sequence[str], wording: Wording) -> Phrase:
    return wording.listing([_name(bet, wording) for bet in bets])


def _sentence(words: Phrase) -> Phrase:
    return Phrase(f"{words.shown}.", f"{words.spoken}.")
