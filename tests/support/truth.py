"""For the tests that every story is true: a check for each kind, and the checks of the kinds that games share.

A check is given the facts, which the test has worked out by itself, and what the story claims.
"""

from dataclasses import dataclass

from companion.games.past import Past, Result


class Claim:
    """A story under the names that its phrasings use."""

    def __init__(self, story):
        self.story, self.lanes, self.players, self.count = story, story.lanes, story.players, story.count
        self.horse, self.rival, self.third = (*story.lanes, None, None, None)[:3]
        self.player, self.other = (*story.players, None, None)[:2]

    def __getattr__(self, name):
        value = self.story.values[name]
        return getattr(value, "shown", value)


def assert_all_true(kinds, checks, samples, rare=()):
    """Of pairs of facts and stories. A kind fails too if it has no check, or never comes up and is not `rare`."""
    assert set(kinds) == set(checks), f"A kind without a check, or the reverse: {set(kinds) ^ set(checks)}"
    seen = set()
    for facts, stories in samples:
        for story in stories:
            seen.add(story.kind)
            assert checks[story.kind](facts, Claim(story)), (story, facts)
    unseen = set(kinds) - seen - set(rare)
    assert not unseen, f"These never came up: {unseen}"


@dataclass
class EarlierGames:
    """Oldest first, each as its players and its winner."""

    games: list
    whole: bool

    @classmethod
    def made_up(cls, names, dice):
        regulars = [name for name in names if dice.random() < 0.85] + ["Zed", "Yan"]
        favourite = dice.choice(regulars)
        tables = (
            [name for name in regulars if name == favourite or dice.random() < 0.9] for _ in range(dice.randrange(7))
        )
        return cls([(table, dice.choice([favourite, dice.choice(table)])) for table in tables], dice.random() < 0.8)

    @property
    def past(self):
        results = [
            Result(frozenset(map(str.lower, table)), frozenset([winner.lower()])) for table, winner in self.games
        ]
        return Past(1, tuple(reversed(results)), self.whole)

    def form(self, name):
        """A letter for each game: won, lost or absent."""
        return "".join("W" if name == winner else "L" if name in table else "-" for table, winner in self.games)

    def holds_title(self, name):
        return self.form(name).endswith("W")

    def wins_running(self, name):
        return len(self.form(name)) - len(self.form(name).rstrip("W"))

    def losses_running(self, name):
        return self.form(name).rpartition("W")[2].count("L")

    def never_won(self, name):
        return self.whole and "L" in self.form(name) and "W" not in self.form(name)


def alone_on_top(scores, who):
    return all(scores[who] > score for other, score in scores.items() if other != who)


# The facts have `earlier`, `over`, `leader` (None unless one is sure), and `earned`, which checks an award.
PAST_CHECKS = {
    "debut": lambda f, s: f.earlier.whole and not f.earlier.form(s.player).strip("-"),
    "never-won": lambda f, s: f.earlier.never_won(s.player) and f.earlier.losses_running(s.player) == s.count,
    "drought": lambda f, s: f.earlier.losses_running(s.player) == s.count >= 3,
    "defends": lambda f, s: f.earlier.holds_title(s.player),
    "reigns": lambda f, s: f.earlier.wins_running(s.player) == s.count > 1,
    "title-in-hand": lambda f, s: f.earlier.holds_title(s.player) and f.leader == s.player,
    "first-title-in-sight": lambda f, s: f.earlier.never_won(s.player) and f.leader == s.player,
    "title-in-danger": lambda f, s: f.earlier.holds_title(s.player) and f.leader == s.other != s.player,
    "title-kept": lambda f, s: f.over and f.leader == s.player and f.earlier.wins_running(s.player) == s.count - 1 > 0,
    "first-title": lambda f, s: f.over and f.leader == s.player and f.earlier.never_won(s.player),
    "drought-ends": lambda f, s: f.over and f.leader == s.player and f.earlier.losses_running(s.player) == s.count,
    "title-taken": lambda f, s: f.over and f.leader == s.player != s.other and f.earlier.holds_title(s.other),
}
SHARED_CHECKS = {
    **PAST_CHECKS,
    "awards-open": lambda f, s: f.over,
    "award": lambda f, s: f.over and f.earned(s.story.unveils.removeprefix("award:"), s.winner, s.deed),
    "good-night": lambda f, s: f.over,
}
