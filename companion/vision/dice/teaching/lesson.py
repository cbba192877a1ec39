"""Camera set-up, step by step: the empty tray, and then each face of the dice."""

from collections.abc import Sequence

from companion.errors import Message
from companion.vision.dice.finding.reader import Reader
from companion.vision.dice.pictures import Picture
from companion.vision.dice.teaching.bare_tray import BareTray, reduced
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.set_up import TOO_FEW, TOO_MANY, UNSURE
from companion.vision.dice.teaching.teaching import Showing, dice_shown, learn
from companion.vision.dice.watching.thumbnail import Thumbnail

_STILL = 0.4  # seconds
_RESTLESS = 20  # frames after which a confirmed picture is taken, though the view is never still


class Lesson:
    """`dice` has each die's faces. All the dice that have a face show it together, so no picture can be mislabelled."""

    def __init__(self, reader: Reader, dice: Sequence[Sequence[int]], *, marked: bool = False) -> None:
        faces = sorted({face for die in dice for face in die})
        self.steps = [(), *(tuple(face for die in dice if face in die) for face in faces)]
        self.showings: list[Showing] = []
        self.hitch: Message | None = None  # why the step is waiting
        self.touched = True  # since the last step
        # A face that the table said it was showing, and the other one that the networks were sure of.
        self.mistaken: tuple[int, int] | None = None
        self._reader, self._marked_faces = reader, dice[0] if marked else ()
        self._view: Thumbnail | None = None
        self._still_since, self._waited = 0.0, 0
        self._judged = self._confirmed = False

    @property
    def wanted(self) -> tuple[int, ...] | None:
        """The faces to show now. None once it is over."""
        return self.steps[len(self.showings)] if len(self.showings) < len(self.steps) else None

    def confirm(self) -> None:
        """The table says that the tray is as it was asked to be, whatever the networks make of it.

        That counts only once the tray has been touched, or a double press would teach the last face under a new name.
        """
        self._confirmed, self._judged = self.touched, False

    def feed(self, picture: Picture, at: float) -> None:
        thumbnail, wanted = Thumbnail(picture), self.wanted
        if not self._view or thumbnail.blank or not thumbnail.untouched_since(self._view):
            self._still_since, self._judged, self.hitch, self.touched = at, False, None, True
        self._view = thumbnail
        self._waited = self._waited + 1 if self._confirmed else 0
        if wanted is None or self._judged or (at - self._still_since < _STILL and self._waited < _RESTLESS):
            return
        confirmed, self._confirmed, self._judged = self._confirmed, False, True
        self.hitch = self._hitch(Showing(picture, wanted), confirmed=confirmed) if wanted else None
        if (wanted or confirmed) and not self.hitch:
            self.showings.append(Showing(picture.copy(), wanted))
            self.touched = False

    def knowledge(self) -> Knowledge | None:
        return learn(self.showings, self._reader, self._marked_faces)

    def _hitch(self, showing: Showing, *, confirmed: bool) -> Message | None:
        found = dice_shown(showing, self._reader, BareTray(reduced(self.showings[0].picture)))
        count, face = len(showing.faces), showing.faces[0]
        if len(found) < count:
            return TOO_FEW
        if len(found) > count and found[count].evident:
            return TOO_MANY
        agreed = all(die.evident and die.face == face for die in found[:count])
        other = next((die.face for die in found[:count] if die.evident and die.face != face), None)
        if confirmed and other:
            self.mistaken = self.mistaken or (face, other)
        return None if agreed or confirmed else UNSURE
