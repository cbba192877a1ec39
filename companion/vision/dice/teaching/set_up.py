"""Camera set-up in words: what to lay in the tray, and the verdict at the end."""

from companion.errors import N_, Message, joined

# Why a step is waiting: for the table to say that all is as it was asked, or for another number of dice.
UNSURE = Message(N_("When they lie so, press Next."))
TOO_FEW = Message(N_("I see too few dice. Lay them apart, in the middle."))
TOO_MANY = Message(N_("I see too many dice."))

OTHER_DICE = Message(N_("These are not the dice that the camera was taught. Teach it again."))
MOVED = Message(N_("The camera or the tray has moved. The camera has learnt the new view."))
OTHER_LIGHT = Message(N_("The light has changed. The camera has learnt the new view."))

CANCELLED = Message(N_("Camera set-up is cancelled."))
NO_DICE = Message(N_("The camera found no dice. Use a plain tray of another colour than the dice."))
NOT_KEPT = Message(N_("The disk is full, so the camera will forget this at the next start."))


def prompt(faces: tuple[int, ...], dice: int) -> Message:
    if not faces:
        return Message(N_("Empty the tray, and press Next."))
    if len(faces) == dice:
        return Message(N_("Lay both dice with {face} on top."), {"face": faces[0]})
    return Message(N_("Only the plain die, with {face} on top."), {"face": faces[0]})


def verdict(
    faults: list[Message], twins: tuple[int, int] | None, mistaken: tuple[int, int] | None, misread: float
) -> Message:
    """`misread` is the share of the faces shown that the networks could not read by themselves."""
    changes = list(faults)
    if twins:
        text = N_("The {one} and the {other} look the same. Teach the camera again, or use other dice.")
        changes.append(Message(text, {"one": twins[0], "other": twins[1]}))
    elif mistaken:
        text = N_("The {one} looked like a {other}. If it was, teach the camera again.")
        changes.append(Message(text, {"one": mistaken[0], "other": mistaken[1]}))
    elif misread > 1 / 3 and not faults:
        changes.append(Message(N_("These dice are hard to read, so expect some questions. A plain tray helps.")))
    if changes:
        return joined(Message(N_("The camera has learnt the dice, but:")), *changes)
    return Message(N_("Good. The camera has learnt the dice and the tray."))
