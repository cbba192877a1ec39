"""The caller's phrasings for the last strides of a race."""

from companion.errors import N_
from companion.games.stories import Phrasings

PHRASINGS: Phrasings = {
    "brink": (
        N_("{horse} needs one!"),
        N_("{horse} is one roll from winning!"),
        N_("One more for {horse}, and it's all over!"),
        N_("{horse} can smell the finish!"),
        N_("Match point, {horse}!"),
        N_("{horse} is nearly there!"),
        N_("{horse} could win it right now!"),
        N_("The next roll could crown {horse}!"),
        N_("{horse} reaches for the line!"),
        N_("Hold your breath for {horse}!"),
    ),
    "brink-together": (
        N_("{horses} are each one roll from winning!"),
        N_("It's {horses}, and the next stride could win it!"),
        N_("{horses} throw everything at the line!"),
        N_("On a knife edge!"),
        N_("{horses} each need just one!"),
        N_("{horses}! One roll could settle it!"),
        N_("Next roll could win it!"),
        N_("I can't look!"),
    ),
    "brink-by-bonus": (
        N_("Same again, and {horse} wins it!"),
        N_("A bonus now, and {horse} is home!"),
        N_("{horse} could leap to the line from there!"),
        N_("Watch {horse}! One more of those ends it!"),
    ),
    "late-lead": (
        N_("{horse} hits the front, with the post in sight!"),
        N_("{horse} gets a nose ahead, right at the death!"),
        N_("It's {horse} now! Has {horse} timed it right?"),
        N_("{horse} finds one more effort, and leads!"),
    ),
    "late-level": (
        N_("{horse} has caught {rival}, and the line is coming!"),
        N_("{horse} and {rival}, locked together!"),
        N_("{horse} is level! It's head to head with {rival}!"),
        N_("{rival} is joined by {horse}! What a finish this is!"),
    ),
    "late-charge": (
        N_("{horse} is coming! The gap is just {margin}!"),
        N_("{horse} is flying home, and {rival} needs the line!"),
        N_("Here's the challenge from {horse}! Can {rival} hang on?"),
        N_("{horse} is closing with every stride!"),
        N_("{horse} won't go away! It's down to {margin}!"),
        N_("{horse} is storming up on {rival}!"),
    ),
    "not-yet": (
        N_("Not this time! {rival} still needs one more!"),
        N_("That one goes to {horse}, and {rival} must wait!"),
        N_("The post just won't come for {rival}!"),
        N_("{horse} moves, and the race is still alive!"),
        N_("{rival} is stretching for that line!"),
        N_("No, it's {horse}! {rival} is kept waiting!"),
        N_("So near for {rival}, and still not home!"),
    ),
    "still-level": (
        N_("Still nobody home! {rivals}, who will it be?"),
        N_("That's only {horse}! The leaders are still locked together!"),
        N_("{rivals}, and you still can't split them!"),
        N_("Not yet! The whole race hangs on one roll!"),
        N_("The noses are down, and the line won't come!"),
    ),
    "close-run": (
        N_("{horse} moves, but all eyes are on {rival} and {third}!"),
        N_("{rival} and {third} are flat out for the line!"),
        N_("Is it {rival}? Is it {third}? This is going to be close!"),
        N_("The crowd is on its feet for {rival} and {third}!"),
        N_("The last few strides, and it's {rival} or {third} for my money!"),
    ),
}
