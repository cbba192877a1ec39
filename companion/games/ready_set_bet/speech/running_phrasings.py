"""The whole sentences of a running commentary, for automatic dice and for a table that throws slowly."""

from companion.errors import N_
from companion.games.stories import Phrasings

# {margin} is so many lengths, {place} is "second place" or the like, and {number} is the horse's.
PHRASINGS: Phrasings = {
    "order-of-three": (
        N_("It's {horse} by {margin} from {rival}, with {third} third."),
        N_("{horse} leads by {margin}, then {rival}, and then {third}."),
        N_("{horse} shows the way, from {rival}, and {third} is next."),
        N_("{horse} has {margin} on {rival}, and {third} sits third."),
        N_("{horse} is in front, {rival} is second, and {third} holds third."),
    ),
    "order-two-chase": (
        N_("{horse} leads by {margin}, with {rival} and {third} together."),
        N_("It's {horse} out in front, and {rival} and {third} dispute second."),
        N_("{horse} has {margin} in hand over {rival} and {third}."),
    ),
    "order-pack-chases": (
        N_("{horse} is {margin} up, and the pack is all together behind."),
        N_("It's {horse} by {margin}, and a real scramble for second."),
    ),
    "order-of-two": (
        N_("It's {horse} by {margin}, and {rival} leads the chase."),
        N_("{horse} bowls along in front, {margin} ahead of {rival}."),
        N_("{horse} is the one to catch, and {rival} is {margin} down."),
    ),
    "order-two-lead": (
        N_("{horse} and {rival} match strides, {margin} ahead of the rest."),
        N_("Nothing to choose between {horse} and {rival} up front."),
        N_("{horse} and {rival} take each other on, and the rest can only watch."),
    ),
    "leader": (N_("{horse} ahead!"), N_("{horse} on top!"), N_("The leader is {horse}.")),
    "in-second": (N_("{horse} second."), N_("{horse} chases.")),
    "further-back": (
        N_("Further back it's {horse}, with {margin} to make up."),
        N_("Back in fourth, {horse} is {margin} off the lead."),
        N_("Just outside the places, {horse} is waiting for a chance."),
    ),
    "strung-out": (
        N_("They're strung out now, with {margin} from first to last."),
        N_("There are {margin} between the front of this field and the back."),
    ),
    "breaks": (
        N_("{horse} is quickly into stride."),
        N_("{horse} comes out running too."),
        N_("{horse} is away, and looks keen."),
        N_("{horse} breaks well, with ears pricked."),
        N_("{horse} is among the early birds."),
        N_("And {horse} won't be left behind."),
    ),
    "leap": (
        N_("A bonus for {horse}, who flies {margin}!"),
        N_("{horse} doubles up, and gains {margin} in one go!"),
        N_("What a burst from {horse}, with the bonus!"),
        N_("{horse} takes the bonus and changes gear!"),
        N_("That's the bonus, and {horse} takes off!"),
        N_("Back to back for {horse}, and a leap of {margin}!"),
    ),
    "leap-up": (
        N_("A bonus, and {horse} shoots up into {place}!"),
        N_("{horse} cuts through the field, up into {place}!"),
        N_("Look at {horse} go! The bonus is worth {place}!"),
        N_("{horse} pounces with the bonus, and grabs {place}!"),
    ),
    "leap-lead": (
        N_("A bonus, and {horse} leaps into the lead!"),
        N_("{horse} takes the bonus, and takes the lead with it!"),
        N_("Here's {horse} with a tremendous run, right to the front!"),
        N_("{horse} goes by the lot of them in one bound!"),
    ),
    "leap-clear": (
        N_("A bonus for the leader, and {horse} is {margin} clear!"),
        N_("{horse} kicks again with the bonus, and leads by {margin}!"),
        N_("As if {horse} needed a bonus! The lead is {margin}!"),
    ),
    "extends": (
        N_("{horse} goes on again, and it's {margin} back to {rival}."),
        N_("{horse} stretches the lead over {rival} to {margin}."),
        N_("{horse} is travelling sweetly, and {rival} has to respond."),
        N_("Another stride for {horse}, and {rival} is under pressure."),
    ),
    "trims": (
        N_("{horse} cuts it to {margin}, and {rival} has been warned."),
        N_("{horse} sets off after {rival}, with {margin} to find."),
        N_("{horse} is reeling in {rival}, bit by bit."),
        N_("The gap is down to {margin}, as {horse} keeps coming."),
    ),
    "passes": (
        N_("{horse} goes past {rival} into {place}."),
        N_("{horse} shakes off {rival}, and has {place} alone."),
        N_("{horse} gets the better of {rival} for {place}."),
        N_("{rival} gives way, and {horse} takes {place}."),
        N_("{horse} edges ahead of {rival}, and that's {place}."),
    ),
    "joins": (
        N_("{horse} ranges up alongside {rival}."),
        N_("{horse} joins {rival} in the fight for {place}."),
        N_("{horse} and {rival} now share {place}."),
        N_("{rival} looks across, and there's {horse}."),
        N_("{horse} has caught {rival}, and wants more."),
    ),
    "in-the-pack": (
        N_("{horse} is in the thick of it, with no room to breathe."),
        N_("It's getting crowded around {horse}."),
        N_("{horse} joins the scramble for {place}."),
        N_("{horse} is up with the group, and looking for a way through."),
    ),
    "number": (
        N_("{horse} is number {number}."),
        N_("That's {horse}, wearing number {number}."),
        N_("On goes number {number}, {horse}."),
        N_("A stride for {horse}, our number {number}."),
    ),
    "runner": (
        N_("Number {number} is {horse}."),
        N_("{horse} wears number {number}."),
        N_("With number {number}, it's {horse}."),
        N_("For number {number}, shout {horse}!"),
    ),
}
