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
    "big-win": (
        plural("{player} lands {count} dollar on {horse}!", "{player} lands {count} dollars on {horse}!"),
        plural(
            "One token on {horse} brings {player} {count} dollar!",
            "One token on {horse} brings {player} {count} dollars!",
        ),
        plural(
            "{player} believed in {horse}, and collects {count} dollar!",
            "{player} believed in {horse}, and collects {count} dollars!",
        ),
        plural("{player} owes {horse} a carrot: {count} dollar!", "{player} owes {horse} a carrot: {count} dollars!"),
    ),
    "big-side-win": (
        plural("A clever bet brings {player} {count} dollar!", "A clever bet brings {player} {count} dollars!"),
        plural(
            "{player} makes {count} dollar from a single token!", "{player} makes {count} dollars from a single token!"
        ),
        plural("One square is worth {count} dollar to {player}!", "One square is worth {count} dollars to {player}!"),
        plural(
            "{player} saw it coming, and takes {count} dollar!", "{player} saw it coming, and takes {count} dollars!"
        ),
    ),
    "best-race": (
        plural("That race goes to {player}, up {count} dollar.", "That race goes to {player}, up {count} dollars."),
        plural(
            "Nobody did better than {player}, who gains {count} dollar.",
            "Nobody did better than {player}, who gains {count} dollars.",
        ),
        plural(
            "{player} walks away from that one {count} dollar richer.",
            "{player} walks away from that one {count} dollars richer.",
        ),
        plural(
            "The biggest haul is {count} dollar, for {player}.", "The biggest haul is {count} dollars, for {player}."
        ),
    ),
    "clean-sweep": (
        N_("Every token a winner for {player}!"),
        N_("A clean sweep for {player}!"),
        N_("{player} didn't miss once!"),
    ),
    "bad-beat": (
        plural(
            "Agony for {player}: {horse} was one length from paying {count} dollar.",
            "Agony for {player}: {horse} was one length from paying {count} dollars.",
        ),
        plural(
            "One more step from {horse}, and {player} would have had {count} dollar.",
            "One more step from {horse}, and {player} would have had {count} dollars.",
        ),
        plural(
            "So near, {player}: {horse} misses by a length, and there go {count} dollar.",
            "So near, {player}: {horse} misses by a length, and there go {count} dollars.",
        ),
        N_("{player} is not speaking to {horse}, after a one-length miss."),
    ),
    "wipe-out": (
        N_("Not one winning token for {player}."),
        N_("{player} would like to forget that race."),
        N_("Every token lost, so be kind to {player}."),
        N_("The bookies send their thanks to {player}."),
    ),
    "loses": (
        plural("That one costs {player} {count} dollar.", "That one costs {player} {count} dollars."),
        plural("Ouch, {player} is {count} dollar poorer.", "Ouch, {player} is {count} dollars poorer."),
        plural("{player} hands {count} dollar back to the bank.", "{player} hands {count} dollars back to the bank."),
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
    "backed": (
        N_("{player} has money on {horse}!"),
        N_("{player} likes the look of this!"),
        N_("{horse} is running for {player}!"),
        N_("Smile, {player}, your horse leads!"),
    ),
    "richest": (
        N_("{player} has a lead to defend."),
        N_("All eyes on {player}, the richest here."),
        N_("Who can catch {player} tonight?"),
    ),
    "poorest": (
        N_("{player} needs this one."),
        N_("Is this the race for {player}?"),
        N_("Time for a comeback, {player}!"),
    ),
}
