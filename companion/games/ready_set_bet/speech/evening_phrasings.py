"""The caller's phrasings for each story of the evening and its players."""

from companion.errors import N_
from companion.games.speech import plural
from companion.games.stories import Phrasings

PHRASINGS: Phrasings = {
    "field": (N_("Our runners, from the lowest number to the highest: {horses}."),),
    "welcome": (
        N_("Good evening, {player}!"),
        N_("A warm welcome to {player}!"),
        N_("{player} is here, so hide your wallets!"),
        N_("Make room at the rail for {player}!"),
        N_("The bookies tremble, for here comes {player}!"),
        N_("Best of luck, {player}!"),
        N_("A round of applause for {player}!"),
        N_("{player} joins us, with the look of a winner."),
        N_("Good to see you, {player}!"),
        N_("May the dice be kind to {player}!"),
    ),
    "get-ready": (
        N_("Have your tokens ready."),
        N_("Tokens in hand, and eyes on the track."),
        N_("The starter is waiting for you."),
    ),
    "enter-tokens": (
        N_("Enter your tokens, and let's see the damage."),
        N_("Tokens in, please: who has won what?"),
        N_("The pay window is open for your tokens."),
        N_("Time to own up to those tokens."),
    ),
    "tokens-missing": (
        N_("The standings are waiting for some tokens: {players}."),
        N_("Still to own up to their tokens: {players}."),
        N_("The bank would like a word about tokens: {players}."),
    ),
    "wins-again": (
        plural("That's win number {count} tonight for {horse}!", "That's win number {count} tonight for {horse}!"),
        N_("{horse} is making a habit of this!"),
        N_("{horse} has done it again!"),
    ),
    "so-far-winner": (
        N_("{horse} took the opener, but can lightning strike twice?"),
        N_("{horse} has one win, and eight rivals want revenge."),
    ),
    "so-far-winners": (N_("Tonight's winners so far: {horses}."), N_("{horses} have a win each.")),
    "so-far-best-horse": (
        plural("{horse} has won {count} race tonight.", "{horse} has won {count} races tonight."),
        N_("The horse of the night so far is {horse}."),
    ),
    "goes-top": (
        N_("{player} has knocked {other} off the top!"),
        N_("{other} had the lead, and {player} has taken it!"),
    ),
    "stays-top": (N_("Nobody has shifted {player} from the top."), N_("{player} is getting comfortable up there.")),
    "runner-up": (
        plural("{player} is {count} dollar behind.", "{player} is {count} dollars behind."),
        plural("Next comes {player}, {count} dollar back.", "Next comes {player}, {count} dollars back."),
        plural(
            "{player} is second, with {count} dollar to make up.",
            "{player} is second, with {count} dollars to make up.",
        ),
    ),
    "bottom": (
        N_("{player} is last, and no doubt has a plan."),
        N_("{player} is holding up the rest of the table."),
        N_("From last place, {player} can only climb."),
    ),
    "broke": (
        N_("{player} has nothing, and so nothing to lose."),
        N_("{player} could do with a winner."),
        N_("Empty pockets for {player}, for now."),
    ),
    "stake": (
        plural(
            "To pass {other}, {player} must do {count} dollar better in this race.",
            "To pass {other}, {player} must do {count} dollars better in this race.",
        ),
    ),
    "stake-in-reach": (N_("One good token could do it, so {player} is not safe!"),),
    "stake-far": (N_("It will take something special to catch {player}!"),),
    "stake-level": (N_("{players} are level at the top, with one race to settle it!"),),
    "last-race": (N_("Whoever is richest after this one takes the night!"),),
    "holder-leads": (
        N_("{horse} wants another win!"),
        N_("Last race's winner leads again!"),
        N_("{horse} has a taste for winning."),
    ),
    "holder-trails": (
        N_("{horse} is still celebrating that win."),
        N_("Last race took it out of {horse}."),
        N_("{horse} is resting on those laurels."),
    ),
}
