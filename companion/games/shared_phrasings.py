"""The caller's phrasings for the stories that any game can have: earlier games, and the awards."""

from companion.errors import N_
from companion.games.speech import plural
from companion.games.stories import Phrasings

PHRASINGS: Phrasings = {
    "debut": (
        N_("A new name in our books: welcome, {player}!"),
        N_("We have no form on {player}, and that is worrying."),
        N_("{player} is new to our records. Beware of beginner's luck!"),
    ),
    "never-won": (
        plural(
            "{player} has played {count} game here, and never won. Is tonight the night?",
            "{player} has played {count} games here, and never won. Is tonight the night?",
        ),
        N_("{player} has never won here, and keeps coming back. That is character."),
        N_("Still waiting for a first title: {player}. The shelf has been dusted."),
    ),
    "drought": (
        plural(
            "{player} has gone {count} game without a win, and has had enough.",
            "{player} has gone {count} games without a win, and has had enough.",
        ),
        N_("It has been a while since {player} saw the trophy up close."),
    ),
    "defends": (
        N_("And please rise for the defending champion: {player}!"),
        N_("{player} won last time, and may have mentioned it."),
        N_("{player} has a title to defend, and a target on the back."),
    ),
    "reigns": (
        plural(
            "{player} has won {count} game in a row. Will somebody please do something?",
            "{player} has won {count} games in a row. Will somebody please do something?",
        ),
        N_("{player} is on a winning run, and the trophy has put down roots."),
    ),
    "title-in-hand": (
        N_("The champion is on top again: {player}."),
        N_("{player} is on course to keep the title."),
        N_("{player} won't let go of that trophy."),
    ),
    "first-title-in-sight": (
        N_("{player} has never won, and leads tonight!"),
        N_("Is this a first title for {player}?"),
        N_("Whisper it: {player} could win at last."),
    ),
    "title-in-danger": (
        N_("The title is slipping, {player}!"),
        N_("{other} has a hand on your trophy, {player}."),
        N_("Our champion, {player}, trails {other}."),
    ),
    "title-kept": (
        plural(
            "That is {count} title in a row for {player}. There will be no living with it.",
            "That is {count} titles in a row for {player}. There will be no living with it.",
        ),
        N_("{player} keeps the title, and the trophy stays where it is!"),
    ),
    "first-title": (
        N_("A first title for {player}! Somebody phone the family!"),
        N_("{player} had never won here, until tonight!"),
    ),
    "drought-ends": (
        plural(
            "After {count} game without a win, the wait is over for {player}!",
            "After {count} games without a win, the wait is over for {player}!",
        ),
    ),
    "title-taken": (
        N_("Hand over the trophy, {other}. It belongs to {player} now."),
        N_("The reign of {other} is over. Long live {player}!"),
    ),
    "awards-open": (
        N_("But nobody leave. We have some awards!"),
        N_("And now, the prizes that money can't buy."),
        N_("The stewards have met, and there are awards."),
    ),
    "award": (
        N_("{title}, {deed}, goes to {winner}!"),
        N_("{title}, {deed}. Step forward, {winner}!"),
        N_("{title}, {deed}. The envelope, please. It's {winner}!"),
        N_("{title}, {deed}. No speeches, please, {winner}!"),
        N_("{title}, {deed}. Who else but {winner}?"),
    ),
    "good-night": (
        N_("That's all from the track. Get home safely, and tip your horse."),
        N_("The horses are going back in their box. Good night!"),
        N_("Good night from the track. Unless anybody wants revenge?"),
    ),
}
