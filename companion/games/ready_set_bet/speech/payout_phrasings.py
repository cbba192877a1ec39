"""The caller's phrasings for the payout show. A player's `money` is what the whole race won or cost them."""

from companion.errors import N_
from companion.games.speech import plural
from companion.games.stories import Phrasings

PHRASINGS: Phrasings = {
    "payout-opens": (
        N_("The tokens are in. Let's start at the bottom."),
        N_("The pay window is open, and the short straws go first."),
        N_("Payout time! We save the best for last."),
        N_("The bank has done its sums. Brace yourselves."),
        N_("Form a queue, please: smallest winnings first."),
    ),
    "pays-loss": (
        plural("That one costs {player} {count} dollar.", "That one costs {player} {count} dollars."),
        plural("Ouch, {player} is {count} dollar poorer.", "Ouch, {player} is {count} dollars poorer."),
        plural("{player} hands {count} dollar back to the bank.", "{player} hands {count} dollars back to the bank."),
        N_("{player} donates {money} to the upkeep of the track."),
        N_("{player} loses {money}, but gains experience."),
        N_("{player} is down {money}. The horses eat well tonight."),
        N_("{player} pays {money} for the pleasure of watching."),
        N_("A moment's silence for {player}, who drops {money}."),
        N_("{player} is down {money}, and blames the dice."),
    ),
    "pays-nothing": (
        N_("{player} came with nothing, and still has all of it."),
        N_("Nothing for {player}, and nothing left to lose."),
        N_("{player} stays on zero. A nice round number."),
        N_("The bank looks in the pockets of {player}, and finds fluff."),
        N_("Not a cent for {player}, who is travelling light."),
        N_("{player} is still on nothing, and taking it bravely."),
    ),
    "pays-even": (
        N_("{player} breaks even. All that shouting for nothing."),
        N_("{player} is no richer and no poorer, only older."),
        N_("No change for {player}. The bank calls it a draw."),
    ),
    "pays-little": (
        N_("{player} makes {money}. Don't spend it all at once."),
        N_("{player} is up {money}. That's a sandwich."),
        N_("{player} scrapes together {money}."),
        N_("{player} gains {money}. A profit is a profit."),
        N_("{player} pockets {money}. Keep the day job."),
        N_("{player} takes {money}, in small coins."),
        N_("{player} makes {money}. The bank barely notices."),
        N_("{player} is up {money}. That's the bus home."),
    ),
    "pays-well": (
        N_("{player} collects a tidy {money}."),
        N_("{player} makes {money}, and calls it skill."),
        N_("{player} is up {money}, and trying to look modest."),
        N_("{player} takes {money}. Now we're talking."),
        N_("{player} banks {money}, thank you very much."),
        N_("{player} gains {money}. The system works!"),
    ),
    "pays-by-horse": (
        N_("{player} is up {money}, with thanks to {horse}."),
        N_("{player} makes {money}, and {horse} did the running."),
        N_("{player} takes {money}, and {horse} wants a cut."),
        N_("{player} gains {money}, and has always liked {horse}."),
        N_("{horse} carries {player} to a profit of {money}."),
        N_("{player} clears {money}. Send {horse} some flowers."),
        N_("{player} is {money} richer, and {horse} is family now."),
        N_("{player} collects {money}. Good horse, {horse}."),
    ),
    "pays-most": (
        N_("And the biggest win of the race, {money}, goes to {player}!"),
        N_("And top of the pile, fetch a wheelbarrow: {player} makes {money}!"),
        N_("Which leaves {player}, with {money}! The drinks are on you!"),
        N_("And the bank is in tears: {player} beats you all, with {money}!"),
        N_("Drum roll, please. Best of all, with {money}: {player}!"),
    ),
    "pays-joint-most": (
        N_("Sharing the top spot, with {money}: {player}!"),
        N_("Nobody beats {player}, who makes {money}!"),
        N_("A dead heat at the pay window: {money} for {player}!"),
    ),
    "big-win": (
        plural(
            "One token on {horse} brings {player} {count} dollar!",
            "One token on {horse} brings {player} {count} dollars!",
        ),
        plural(
            "{player} got {count} dollar out of one token on {horse}.",
            "{player} got {count} dollars out of one token on {horse}.",
        ),
        N_("Frame that token on {horse}, {player}."),
        N_("No token paid more than the one that {player} put on {horse}."),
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
    "wipe-out": (
        N_("Not one winning token for {player}."),
        N_("{player} would like to forget that race."),
        N_("Every token lost, so be kind to {player}."),
        N_("{player} missed with every token. That takes talent."),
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
}
