"""Every story is true whenever it is found. Each check states what the kind's phrasings claim between them."""

import random
from dataclasses import replace

from companion.games.commands import Next
from companion.games.ready_set_bet import commands as asked
from companion.games.ready_set_bet import steps
from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.speech.commentary import COMMENTARY
from companion.games.speech import Phrase, Wording
from tests.support.rsb_facts import BONUS, COLOUR, HORSES, LANES, Bet, Facts, Run
from tests.support.truth import PAST_CHECKS, SHARED_CHECKS, EarlierGames, alone_on_top, assert_all_true

EVENINGS = 22
BOARD = [(bet, square) for bet in SQUARES for square in range(len(SQUARES[bet])) if not bet.startswith(("pr", "ex"))]
PROP = "prop:6>5,9"
SEVEN = 4
WORDS = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
ORDINALS = ["", "first", "second", "third", "fourth", "fifth", "sixth"]


def by_stage(ending, check):
    return {
        f"{stage}-{ending}": lambda r, s, spaces=spaces: r.spaces[0] in spaces and check(r, s)
        for stage, spaces in {"early": range(1, 7), "halfway": range(6, 11), "stretch": range(11, 15)}.items()
    }


def has_just_taken_the_lead(r, lane):
    return r.lead(lane) > 0 and min(r.before.lead(lane), r.before.before.lead(lane) if r.before.totals else 0) <= 0


def earlier_leaders(r):
    return [frame.index(max(frame)) for frame in r.frames if frame.count(max(frame)) == 1]


def is_favourite(r, s):
    return alone_on_top(r.chances, s.horse) and round(100 * r.chances[s.horse]) == s.count


def is_outsider(lane):
    return COLOUR[lane] == "blue"


def leapt(r, lane):
    return r.moved(lane) == 1 + BONUS[lane] > 1


def says_margin(s, lengths):
    return s.margin.split()[0] in (str(lengths), *WORDS[lengths : lengths + 1], *["a"] * (lengths == 1))


def says_place(r, s):
    return s.place.startswith(ORDINALS[r.place(s.horse)])


def says_number(s):
    return s.number == HORSES[s.horse]


def next_roll_wins(r):
    return {lane for lane in LANES if r.reaches(lane, 15)}


def near_the_end(r):
    return r.spaces[0] >= 12


# Of a running race.
RUNNING = {
    **by_stage("three", lambda r, s: r.in_order(s.horse, s.rival, s.third)),
    **by_stage("two", lambda r, s: r.in_order(s.horse, s.rival)),
    **by_stage("short", lambda r, s: r.in_order(s.horse, s.rival)),
    **by_stage("one", lambda r, s: r.in_order(s.horse)),
    **by_stage("level", lambda r, s: r.level(1, s.horse, s.rival)),
    "first-away": lambda r, s: r.movers == [s.horse],
    "new-leader": lambda r, s: has_just_taken_the_lead(r, s.horse),
    "lead-again": lambda r, s: has_just_taken_the_lead(r, s.horse) and s.horse in earlier_leaders(r.before),
    "level": lambda r, s: r.moved(s.horse) and r.level(1, s.horse, s.rival),
    "shared-lead": lambda r, s: r.at.count(r.spaces[0]) == s.count > 2,
    "breakaway": lambda r, s: r.lead(s.horse) == s.count >= 3,
    "duel": lambda r, s: abs(r.at[s.horse] - r.at[s.rival]) <= 1 < min(r.at[s.horse], r.at[s.rival]) - r.spaces[2],
    "order": lambda r, s: r.in_order(s.horse, s.rival, s.third),
    "chase": lambda r, s: r.in_order(s.horse, s.rival) and r.lead(s.horse) == s.count,
    "comeback": lambda r, s: r.lead(s.horse) >= -2 and any(max(at) - at[s.horse] == s.count >= 5 for at in r.frames),
    "streak": lambda r, s: s.count >= 3 and r.movers[-s.count :] == [s.horse] * s.count,
    "awake": lambda r, s: r.moved(s.horse) == r.at[s.horse] > 0 and r.spaces[0] >= 5,
    "under-way": lambda r, s: r.moved(s.horse) == r.at[s.horse] > 0,
    "at-gate": lambda r, s: r.at[s.horse] == 0,
    "last": lambda r, s: r.alone_in(9, s.horse),
    "bunched": lambda r, s: sum(space >= r.spaces[0] - 2 for space in r.at) == s.count >= 5,
    "last-bets": lambda r, s: r.open and any(not r.rolled(lane + 3).open for lane in LANES),
    "two-over": lambda r, s: r.over_the_line == 2,
    "exotic:by-a-nose": lambda r, s: r.spaces[1] >= 13,
    "exotic:blow-out": lambda r, s: r.spaces[1] <= 9 and r.spaces[0] - r.spaces[1] >= 4,
    "exotic:tight-race": lambda r, s: r.spaces[-1] >= 5 and r.spaces[0] - r.spaces[-1] <= 5,
    "exotic:late-start": lambda r, s: near_the_end(r) and r.spaces[-2] <= 3,
    "exotic:photo-finish": lambda r, s: r.spaces[2] >= 11,
    "prop-ahead": lambda r, s: s.lanes == (3, 2, 6) and r.before.at[3] <= max(r.at[2], r.at[6]) < r.at[3],
    "favourite": is_favourite,
    "upset-brewing": lambda r, s: is_favourite(r, s) and is_outsider(s.horse),
    "pulls-away": lambda r, s: (r.before.lead(s.horse), r.lead(s.horse)) == (1, 2),
    "closing": lambda r, s: r.moved(s.horse) and r.lead(s.horse) == -1 and r.in_order(s.rival),
    "second": lambda r, s: r.alone_in(2, s.horse) and not r.before.alone_in(2, s.horse),
    "third": lambda r, s: r.alone_in(3, s.horse) and not r.before.alone_in(3, s.horse),
    "gaining": lambda r, s: r.place(s.horse) < r.before.place(s.horse),
    "plodding": lambda r, s: r.moved(s.horse) and -r.lead(s.horse) == s.count >= 5,
    "pair-open": lambda r, s: leapt(r.rolled(s.horse + 3), s.horse),
    "near-red-line": lambda r, s: r.at[s.horse] == 9 and r.open,
    "to-go": lambda r, s: r.in_order(s.horse) and 15 - r.at[s.horse] == s.count <= 4,
    "stalled": lambda r, s: r.movers[-s.count - 1] == s.horse and s.horse not in r.movers[-s.count :],
    **{
        f"{colour}-ahead": lambda r, s, colour=colour: {COLOUR[one] for one in LANES if r.place(one) == 1} == {colour}
        for colour in ("blue", "orange", "red")
    },
    "long-shot": lambda r, s: r.in_order(s.horse) and is_outsider(s.horse),
    "seven-behind": lambda r, s: s.horse == SEVEN and r.place(SEVEN) >= 5,
    "rolls": lambda r, s: len(r.totals) == s.count,
    "early-days": lambda r, s: r.spaces[0] <= 4,
    "bets-are-open": lambda r, s: r.open,
    "bets-are-closed": lambda r, s: not r.open,
    "racecourse": lambda r, s: bool(r.totals),
    "order-of-three": lambda r, s: r.in_order(*s.lanes[:3]) and says_margin(s, r.lead(s.horse)),
    "order-of-two": lambda r, s: r.in_order(s.horse, s.rival) and says_margin(s, r.lead(s.horse)),
    "order-two-chase": lambda r, s: (
        r.in_order(s.horse) and r.level(2, s.rival, s.third) and says_margin(s, r.lead(s.horse))
    ),
    "order-pack-chases": lambda r, s: r.at.count(r.spaces[1]) > 2 and says_margin(s, r.lead(s.horse)),
    "order-two-lead": lambda r, s: r.level(1, s.horse, s.rival) and says_margin(s, r.spaces[0] - r.spaces[2]),
    "leader": lambda r, s: r.in_order(s.horse),
    "in-second": lambda r, s: r.alone_in(2, s.horse),
    "further-back": lambda r, s: r.alone_in(4, s.horse) and says_margin(s, -r.lead(s.horse)),
    "strung-out": lambda r, s: says_margin(s, r.spaces[0] - r.spaces[-1]),
    "breaks": lambda r, s: r.moved(s.horse) == r.at[s.horse] > 0 and r.spaces[0] <= 3,
    "leap": lambda r, s: leapt(r, s.horse) and says_margin(s, r.moved(s.horse)),
    "leap-up": lambda r, s: leapt(r, s.horse) and r.place(s.horse) < r.before.place(s.horse) and says_place(r, s),
    "leap-lead": lambda r, s: leapt(r, s.horse) and r.before.lead(s.horse) < 0 < r.lead(s.horse),
    "leap-clear": lambda r, s: leapt(r, s.horse) and r.before.lead(s.horse) >= 0 and says_margin(s, r.lead(s.horse)),
    "extends": lambda r, s: r.moved(s.horse) and r.in_order(s.horse, s.rival) and says_margin(s, r.lead(s.horse)),
    "trims": lambda r, s: r.moved(s.horse) and r.in_order(s.rival, s.horse) and says_margin(s, r.lead(s.rival)),
    "passes": lambda r, s: (
        r.before.at[s.horse] <= r.at[s.rival] < r.at[s.horse] and says_place(r, s) and r.at.count(r.at[s.horse]) == 1
    ),
    "joins": lambda r, s: r.moved(s.horse) and r.level(r.place(s.horse), s.horse, s.rival) and says_place(r, s),
    "in-the-pack": lambda r, s: r.moved(s.horse) and r.at.count(r.at[s.horse]) > 2 and says_place(r, s),
    "number": lambda r, s: r.moved(s.horse) and says_number(s),
    "brink": lambda r, s: r.at[s.horse] == 14,
    "brink-by-bonus": lambda r, s: r.at[s.horse] < 14 and r.moved(s.horse) and s.horse in next_roll_wins(r),
    "brink-together": lambda r, s: set(s.lanes) == next_roll_wins(r) and len(s.lanes) > 1,
    "late-lead": lambda r, s: near_the_end(r) and r.before.lead(s.horse) <= 0 < r.lead(s.horse),
    "late-level": lambda r, s: near_the_end(r) and r.moved(s.horse) and r.level(1, s.horse, s.rival),
    "late-charge": lambda r, s: (
        near_the_end(r) and r.moved(s.horse) and r.place(s.rival) == 1 and says_margin(s, -r.lead(s.horse))
    ),
    "not-yet": lambda r, s: r.moved(s.horse) and r.at[s.rival] == 14 and r.in_order(s.rival),
    "still-level": lambda r, s: r.moved(s.horse) and r.spaces[0] == 14 and r.level(1, *s.lanes[1:]),
    "close-run": lambda r, s: (
        near_the_end(r)
        and r.moved(s.horse)
        and sorted([r.at[s.rival], r.at[s.third]], reverse=True) == r.spaces[:2]
        and r.lead(s.third) >= -2
    ),
    "backed": lambda r, s: r.in_order(s.horse) and r.of(s.player, s.horse, "win"),
    "backed-by-several": lambda r, s: (
        r.in_order(s.horse) and len(set(s.players)) > 1 and all(r.of(one, s.horse, "win") for one in s.players)
    ),
    **{
        f"needs-{kind}": lambda r, s, kind=kind, paid=paid: (
            r.moved(s.horse) and r.of(s.player, s.horse, kind) and 0 < r.spaces[paid - 1] - r.at[s.horse] <= 2
        )
        for paid, kind in enumerate(("win", "place", "show"), 1)
    },
    "in-the-money": lambda r, s: any(r.wins(bet) and not r.before.wins(bet) for bet in r.of(s.player, s.horse)),
    "sinking": lambda r, s: r.lead(s.horse) <= -6 and any(not r.wins(bet) for bet in r.of(s.player, s.horse)),
    "cashes-in": lambda r, s: (
        s.horse in next_roll_wins(r)
        and s.money == f"{sum(bet.prize for bet in r.of(s.player, s.horse, 'win'))} dollars"
    ),
    "what-plan": lambda r, s: r.open,
    "tempted": lambda r, s: r.open and r.in_order(s.horse),
    "nerves": lambda r, s: not r.open,
}
FINISHED = {
    "upset": lambda r, s: is_outsider(s.horse),
    "recovered": lambda r, s: (
        s.count <= 6
        and any(
            Run((), (at,), (pair,)).chances[s.horse] <= s.count / 100
            for at, pair in zip(r.frames, r.pairs, strict=True)
        )
    ),
    "won-by-a-nose": lambda r, s: r.lead(s.horse) == 1,
    "won-well": lambda r, s: r.lead(s.horse) == s.count > 1,
    "won-easily": lambda r, s: r.lead(s.horse) == s.count >= 4,
}


def dollars(s):
    return int(s.money.split()[0])


def pays(check):
    return lambda f, s: (
        f.race.winner is not None and dollars(s) == s.count == abs(f.gains[s.player]) and check(f, s, f.gains[s.player])
    )


def is_the_best_token(f, s):
    best = max(prize for name in f.players for prize in f.settled.won(name))
    return s.count == best and best in f.settled.won(s.player, s.horse)


def decides_the_night(f, s):
    totals = {0: (2, 3), 8: (11, 12)}.get(s.horse, (s.horse + 3,))
    endings = [f.with_race(f.race.rolled(total)) for total in totals]
    return len(f.runs) == 4 and all(ending.race.winner == s.horse and ending.leader == s.player for ending in endings)


def is_second(f, name):
    return f.rank(name) == 2


def is_last(f, name):
    return f.sure and f.rank(name) == len(f.players)


EVENING = {
    "field": lambda f, s: s.lanes == tuple(LANES),
    "runner": lambda f, s: says_number(s),
    "welcome": lambda f, s: len(f.runs) == 1 and not f.started and s.player in f.players,
    "get-ready": lambda f, s: not f.started,
    "enter-tokens": lambda f, s: f.race.winner is not None and not f.race.bets,
    "tokens-missing": lambda f, s: set(s.players) == {name for run in f.runs[:-1] for name in f.missing(run)},
    "came-last": lambda f, s: f.race.winner is not None and f.race.alone_in(9, s.horse),
    "wins-again": lambda f, s: f.race.winner == s.horse and f.winners.count(s.horse) == s.count > 1,
    "so-far-winner": lambda f, s: f.winners == [s.horse],
    "so-far-winners": lambda f, s: f.winners == list(s.lanes) and len(set(s.lanes)) == len(s.lanes) > 1,
    "so-far-best-horse": lambda f, s: f.winners.count(s.horse) == s.count > len(f.winners) / 2,
    "holder-leads": lambda f, s: f.runs[-2].winner == s.horse and f.race.in_order(s.horse),
    "holder-trails": lambda f, s: f.runs[-2].winner == s.horse and f.race.place(s.horse) > 5,
    "goes-top": lambda f, s: f.leader == s.player != s.other == f.leader_after(-2),
    "stays-top": lambda f, s: f.leader == s.player == f.leader_after(-2),
    "runner-up": lambda f, s: is_second(f, s.player) and f.money[f.leader] - f.money[s.player] == s.count,
    "bottom": lambda f, s: is_last(f, s.player),
    "broke": lambda f, s: f.money[s.player] == 0,
    "richest": lambda f, s: f.leader == s.player,
    "poorest": lambda f, s: is_last(f, s.player),
    "chaser": lambda f, s: f.leader == s.other and f.money[s.other] - f.money[s.player] == dollars(s),
    "last-race": lambda f, s: len(f.runs) == 4,
    "stake": lambda f, s: len(f.runs) == 4 and f.money[s.player] + s.count == f.money[s.other] + 1,
    "stake-level": lambda f, s: (
        len(f.runs) == 4 and f.sure and len(s.players) > 1 and all(f.rank(one) == 1 for one in s.players)
    ),
    "stake-in-reach": lambda f, s: f.leader == s.player and sorted(f.money.values())[-2] + 5 * 9 > f.money[s.player],
    "stake-far": lambda f, s: f.leader == s.player and sorted(f.money.values())[-2] + 5 * 9 <= f.money[s.player],
    "unbacked": lambda f, s: (
        f.race.in_order(s.horse)
        and not f.missing(f.race)
        and not any(f.race.of(one, s.horse, "win") for one in f.players)
    ),
    "for-the-night": decides_the_night,
    "vip-pays": lambda f, s: s.player == f.vip and len(f.runs) > 1 and f.race.totals[-1] in (2, 12),
    "old-flame": lambda f, s: f.race.in_order(s.horse) and sum(f.runs[-2].won(s.player, s.horse)) == dollars(s),
    "a-race-late": lambda f, s: (
        f.race.in_order(s.horse) and f.runs[-2].of(s.player, s.horse) and not f.runs[-2].won(s.player, s.horse)
    ),
    "payout-opens": lambda f, s: f.race.winner is not None and not f.missing(f.race),
    "pays-loss": pays(lambda f, s, gain: gain < 0),
    "pays-nothing": pays(lambda f, s, gain: gain == 0 == f.purses[-1][s.player]),
    "pays-even": pays(lambda f, s, gain: gain == 0),
    "pays-little": pays(lambda f, s, gain: 0 < gain < 10),
    "pays-well": pays(lambda f, s, gain: gain >= 10),
    "pays-by-horse": pays(lambda f, s, gain: 0 < gain < 2 * sum(f.race.won(s.player, s.horse))),
    "pays-most": pays(lambda f, s, gain: gain > 0 and alone_on_top(f.gains, s.player)),
    "pays-joint-most": pays(lambda f, s, gain: sorted(f.gains.values())[-2:] == [gain, gain] and gain > 0),
    "best-race": lambda f, s: alone_on_top(f.gains, s.player) and f.gains[s.player] == s.count > 0,
    "big-win": is_the_best_token,
    "big-side-win": is_the_best_token,
    "clean-sweep": lambda f, s: len(f.race.won(s.player)) == len(f.race.of(s.player)) > 2,
    "wipe-out": lambda f, s: f.race.of(s.player) and not f.race.won(s.player),
    "bad-beat": lambda f, s: (
        s.count in [bet.prize for bet in f.settled.of(s.player, s.horse) if f.settled.missed_by_a_length(bet)]
    ),
}
CHECKS = {
    **{kind: lambda f, s, check=check: f.race.winner is None and check(f.race, s) for kind, check in RUNNING.items()},
    **{
        kind: lambda f, s, check=check: f.race.winner == s.horse and check(f.race, s)
        for kind, check in FINISHED.items()
    },
    **EVENING,
    **SHARED_CHECKS,
}


def bets(facts, dice):
    """Now and then a player holds tokens back, or never finishes entering them."""
    squares = dice.sample(BOARD, len(BOARD))
    for name in facts.players:
        for value in dice.sample([2, 3, 3, 4, 5], dice.choice([5, 5, 5, 3, 3, 1])):
            bet, square = squares.pop()
            yield asked.Place(name, bet, value, square)
        if dice.random() < 0.98:
            yield asked.Done(name)


def after(facts, command):
    race = facts.race
    match command:
        case asked.Roll(total):
            return facts.with_race(race.rolled(total))
        case asked.Place(name, bet, value, square):
            return facts.with_race(replace(race, bets=(*race.bets, Bet(name, bet, square, value))))
        case asked.Done(name):
            return facts.with_race(replace(race, done=race.done | {name}))
        case Next() if not facts.started:
            return replace(facts, started=True)
        case Next():
            return (
                replace(facts, over=True)
                if len(facts.runs) == 4
                else replace(facts, runs=(*facts.runs, Run()), started=False)
            )
    return facts


def evening_of(seed):
    """After a command, the facts and the stories. Tokens are entered before some races, and after the others."""
    dice, glance = random.Random(seed), random.Random(0)
    players = ("Ada", "Bo", "Cy", "Di", "Eli", "Flo")[: dice.choice([3, 4, 6])]
    facts = Facts(players, dice.choice(players), EarlierGames.made_up(players, dice))
    names = {"2/3": Phrase("Tiny Trio", "Tiny Trio")} if seed % 2 else {}
    wording = Wording(names=names, show_odds=seed % 4 == 0, past=facts.earlier.past)
    evening = steps.begin(asked.NewEvening("ready-set-bet", tuple(map(asked.Player, players))))

    def commands():
        for number in range(1, 5):
            early = dice.random() < 0.5
            yield asked.Deal(PROP)
            if number == 2:
                yield asked.Hold(facts.vip, "snake-eyes")
            yield Next()
            yield from bets(facts, dice) if early else ()
            even = dice.random() < 0.2  # for outsiders and tight races
            while facts.race.winner is None:
                yield asked.Roll(dice.randint(3, 11) if even else dice.randint(1, 6) + dice.randint(1, 6))
            yield from () if early else bets(facts, dice)
            yield Next()

    for command in commands():
        evening, facts = steps.apply(evening, command)[0], after(facts, command)
        # The later evenings are there for the rarer results, so few of their rolls are looked at.
        skipped = {asked.Place: 0.9, asked.Roll: 0.0 if seed < 5 else 0.8}.get(type(command), 0)
        if glance.random() >= skipped:
            yield facts, COMMENTARY.stories(evening, wording)


def test_every_story_is_true_and_has_a_check():
    assert_all_true(
        COMMENTARY.phrasings,
        CHECKS,
        (sample for seed in range(EVENINGS) for sample in evening_of(seed)),
        rare=PAST_CHECKS,
    )
