import json
import subprocess
import sys

import cv2

from companion.cli.main import main
from tests.support.footage import SEED, write_video
from tools.dice.footage import film


def test_one_line_for_each_file_and_a_bad_one_does_not_stop_the_rest(tmp_path, capfd):
    frames = list(film([(5, 2), (5, 2)], seed=SEED))
    photo, video, notes = (str(tmp_path / name) for name in ("dice.jpg", "dice.avi", "notes.jpg"))
    cv2.imwrite(photo, frames[-1].picture)
    write_video(video, frames)
    (tmp_path / "notes.jpg").write_text("no picture")

    assert main(["read-dice", "--json", photo, notes, video]) == 2
    output, error = capfd.readouterr()
    first, second = map(json.loads, output.splitlines())
    assert (first["file"], first["faces"], first["sure"]) == (photo, [2, 5], True)
    assert [(throw["faces"], throw["sure"]) for throw in second["throws"]] == [([2, 5], True)] * 2
    assert error.count("\n") == 1 and "notes.jpg" in error

    assert main(["read-dice", photo]) == 0
    assert capfd.readouterr().out == f"{photo}: 2 5\n"


def test_without_opencv_the_daemon_loads_and_read_dice_says_what_is_missing():
    script = "import sys; sys.modules['cv2'] = None; import companion.daemon, companion.__main__"
    done = subprocess.run([sys.executable, "-c", script, "read-dice", "a.jpg"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "needs OpenCV" in done.stderr
