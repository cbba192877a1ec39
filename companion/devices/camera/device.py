"""The camera as a supervised device. OpenCV is loaded only once there is a camera to read."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion import settings
from companion.devices.camera.discovery import find_camera
from companion.devices.camera.kept_pictures import KeptPictures
from companion.devices.camera.newest_frame import NewestFrame
from companion.errors import N_, Refused
from companion.health import DeviceAbsent, DeviceFault, Report, working
from companion.table.table import Table

if TYPE_CHECKING:
    from companion.devices.camera.throw_reporter import ThrowReporter

NEEDS_OPENCV = N_("Reading dice needs OpenCV. Install the camera extra, or run make setup.")

# Seconds. A camera takes a while to give its first frame.
FIRST_FRAME = 8.0
NEXT_FRAME = 3.0
# Starting rpicam-vid only to hear that there is no camera is too much work to do every second.
ASK_PI_AGAIN = 10.0


class Camera:
    def __init__(self, table: Table, wanted: Callable[[], settings.Camera], folder: Path) -> None:
        self.kept_pictures = KeptPictures(folder / "kept")
        self._reporter: ThrowReporter | None = None
        self._table, self._wanted = table, wanted
        self._drainer: threading.Thread | None = None
        self._pi_absent: tuple[float, DeviceAbsent] | None = None

    def run(self, stop: threading.Event, report: Report) -> None:
        (kind, name), clock = find_camera(self._wanted().source), self._table.clock
        if kind == "pi" and self._pi_absent and clock() - self._pi_absent[0] < ASK_PI_AGAIN:
            raise self._pi_absent[1].with_traceback(None)
        try:
            self._watch(kind, name, stop, report)
        except DeviceAbsent as absent:
            self._pi_absent = (clock(), absent)
            raise

    def preview(self) -> dict[str, Any]:
        return {**(self._reporter.preview() if self._reporter else {}), "kept": len(self.kept_pictures.kept())}

    def learn_marked_die(self) -> None:
        if self._reporter is None:
            raise Refused(N_("No camera is plugged in."))
        self._reporter.learn_marked_die()

    def _watch(self, kind: str, name: str, stop: threading.Event, report: Report) -> None:
        try:
            from companion.devices.camera.sources import LazyPicture, no_frames, open_source
            from companion.devices.camera.throw_reporter import ThrowReporter
            from companion.vision.reader import Reader
        except ImportError:
            raise (DeviceAbsent if self._wanted().source == "auto" else DeviceFault)(NEEDS_OPENCV) from None
        if self._drainer and self._drainer.is_alive():
            raise no_frames()  # still stuck in the driver, and a second thread would only join it there
        reporter = self._reporter = self._reporter or ThrowReporter(self._table, Reader(), self.kept_pictures)
        clock, done = self._table.clock, threading.Event()
        frames: NewestFrame[LazyPicture] = NewestFrame(clock)
        source = open_source(kind, name, self._wanted(), done)
        self._drainer = threading.Thread(target=frames.drain, args=(source,), name="frames", daemon=True)
        self._drainer.start()
        deadline = clock() + FIRST_FRAME
        try:
            while not stop.is_set():
                ended = frames.ended
                taken = frames.take(0.2)
                if taken and (picture := taken[0]()) is not None:
                    report(working(N_("Watching {source}."), source=Path(name).name))
                    reporter.look(picture, taken[1])
                    deadline = clock() + NEXT_FRAME
                elif ended and not taken:
                    return  # a video has ended, and is played again
                elif clock() > deadline:
                    raise no_frames()
        finally:
            done.set()
            reporter.forget()
            self._drainer.join(timeout=0.5)
