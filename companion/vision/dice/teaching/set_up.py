"""Camera set-up in words: what to lay in the tray, and the verdict at the end."""

from companion.errors import N_, Message, joined

_ADVICE = {
    "too-dark": N_("Too dark. Put a lamp beside the tray."),
    "too-bright": N_("Too bright. Turn the lamp away from the tray."),
    "blurred": N_("Blurred. Focus the lens, or move the camera further away."),
    "dice-too-small": N_("The dice are too small. Move the camera closer, or mark a smaller area."),
}
_HITCHES = {
    "unsure": N_("When they lie so, press Next."),
    "too-few": N_("I see too few dice. Lay them apart, in the middle."),
    "too-many": N_("I see too many dice."),
}
NOTICES = {
    "other-dice": Message(N_("These are not the dice that the camera was taught. Teach it again.")),
    "moved": Message(N_("The camera or the tray has moved. The camera has learnt the new view.")),
    "light": Message(N_("The light has changed. The camera has learnt the new view.")),
}
CANCELLED = Message(N_("Camera set-up is cancelled."))
NO_DICE = Message(N_("The camera found no dice. Use a plain tray of another colour than the dice."))
NOT_KEPT = Message(N_("The disk is full, so the camera will forget this at the next start."))


def prompt(faces: tuple[int, ...], dice: int) -> Message:
    if not faces:
        return Message(N_("Empty the tray, and press Next."))
    text = (
        N_("Lay both dice with {face} on top.") if len(faces) == dice else N_("Only the plain die, with {face} on top.")
    )
    return Message(text, {"face": faces[0]})


def hitch(name: str) -> Message:
    return Message(_HITCHES[name])


def advice(names: tuple[str, ...]) -> list[Message]:
    return [Message(_ADVICE[name]) for name in names]


def verdict(
    faults: tuple[str, ...], twins: tuple[int, int] | None, mistaken: tuple[int, int] | None, misread: float
) -> Message:
    """`misread` is the share of the faces shown that the networks could not read by themselves."""
    changes = advice(faults)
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
