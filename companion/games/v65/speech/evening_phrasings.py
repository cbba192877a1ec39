"""The caller's phrasings for each story of the evening. They are rationed over three races, so most come in threes."""

from companion.errors import N_
from companion.games.stories import Phrasings

PHRASINGS: Phrasings = {
    "lane-1": (
        N_("On the inside, {runner}."),
        N_("Against the rail, {runner}."),
        N_("Leading the parade, {runner}."),
    ),
    "lane-2": (
        N_("In lane two, {runner}."),
        N_("Next along, {runner}."),
        N_("Second in line, {runner}."),
    ),
    "lane-3": (
        N_("In lane three, {runner}."),
        N_("Then comes {runner}."),
        N_("Drawn three, {runner}."),
    ),
    "lane-4": (
        N_("In lane four, {runner}."),
        N_("And here is {runner}."),
        N_("Drawn four, {runner}."),
    ),
    "lane-5": (
        N_("In lane five, {runner}."),
        N_("Further out, {runner}."),
        N_("Drawn five, {runner}."),
    ),
    "outside": (
        N_("And on the outside, {runner}."),
        N_("Widest of all, {runner}."),
        N_("And last to the gate, {runner}."),
    ),
    "owner": (
        N_("{player} leads in the winner!"),
        N_("A win for the stable of {player}!"),
        N_("Flowers for the owner, {player}!"),
    ),
    "form-up": (
        N_("That lifts {horse} to form {form}."),
        N_("{horse} is now on form {form}."),
        N_("Move {horse} up to form {form}."),
    ),
    "form-down": (
        N_("{horse} slips to form {form}."),
        N_("Last place costs {horse} a step: form {form}."),
        N_("Move {horse} down to form {form}."),
    ),
    "tote": (
        N_("{player} collects {money} at the tote for race {number}!"),
        N_("The tote for race {number} pays {money}, and {player} is smiling."),
        N_("Nobody beats {player} at the tote for race {number}: {money}."),
    ),
    "bank": (
        N_("Nobody had the winner of race {number}, and the bank says thank you."),
        N_("Not a chip on the winner of race {number}!"),
        N_("The winner of race {number} fooled the whole table."),
    ),
    "six": (
        N_("Still alive for all six: {players}."),
        N_("Not a miss yet: {players}."),
        N_("Still dreaming of the big pool: {players}."),
    ),
    "one-to-go": (N_("One winner away from all six: {players}!"),),
    "five": (
        N_("Still in with a chance of five: {players}."),
        N_("One miss, and no more to spare: {players}."),
        N_("Playing for the small pool: {players}."),
    ),
    "no-pools": (N_("Nobody can reach the V65 pools now."),),
    "richest": (
        N_("{name} is the richest, by {lead}."),
        N_("In the standings, {name} leads by {lead}."),
        N_("{name} is {lead} ahead of the table."),
    ),
    "stake": (N_("One race left, and {player} is {money} behind {other}."),),
    "points": (
        N_("{name} leads the series."),
        N_("{name} is on top in the points."),
        N_("{name} is the horse to beat."),
    ),
}
