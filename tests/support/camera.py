"""The real reader and reporter in front of rendered film, at a table whose clock is the film's."""

from companion.devices.camera.lens import Lens
from companion.vision.dice.counting.kept_pictures import KeptPictures
from companion.vision.dice.counting.throw_reporter import ThrowReporter


class TableCamera(ThrowReporter):
    def __init__(self, table, folder):
        self.table, self.pictures, self.said = table, KeptPictures(folder / "kept"), []
        self.lens = Lens(folder / "focus")
        parts = folder / "camera", self.pictures, self.lens
        super().__init__(table, *parts, lambda words: self.said.append(words.text()))

    def watch(self, *films):
        for picture, seconds in (frame for frames in films for frame in frames):
            self.table.clock.now = 1000 + seconds
            self.look(picture, seconds)

    def kept(self):
        return [path.name[9:] for path in self.pictures.kept()]

    def set_up(self, rig):
        """Does as the voice says, and presses Next where that is not enough. Returns the verdict."""
        self.teach()
        while teacher := self.teaching:
            asked, before = self.said[-1], teacher.progress
            face = next((int(word) for word in asked.split() if word.isdigit()), None)
            self.watch(rig.show([face] * (0 if face is None else 1 if asked.startswith("Only") else 2)))
            if teacher.progress == before:
                teacher.confirm()
                self.watch(rig.wait(0.1))
            assert teacher.progress > before, asked
        return self.said[-1]
