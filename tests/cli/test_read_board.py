import json
import subprocess
import sys

import cv2
import numpy as np
from PIL import Image

from companion.cli.main import main
from tools.board.render import Laid, render


def test_one_line_for_each_photo_and_a_bad_file_does_not_stop_the_rest(tmp_path, capfd):
    laid = [Laid("prop-slot:4", 0, "purple", 3), Laid("win:5", 1, "black", 4)]
    board, table, notes = (str(tmp_path / name) for name in ("board.jpg", "table.png", "notes.jpg"))
    mirrored = Image.Exif()
    mirrored[0x0112] = 5
    Image.fromarray(render(laid, seed=1, size=(900, 1200)).picture.transpose(1, 0, 2)[..., ::-1]).save(
        board, exif=mirrored
    )
    cv2.imwrite(table, np.full((60, 80, 3), 90, np.uint8))
    (tmp_path / "notes.jpg").write_text("no picture")

    assert main(["read-board", "--json", board, notes, table]) == 2
    output, error = capfd.readouterr()
    tokens = [
        {"bet": "prop-slot:4", "square": 0, "colour": "purple", "value": 3, "sure": True},
        {"bet": "win:5", "square": 1, "colour": "black", "value": 4, "sure": False, "doubts": ["extra"]},
    ]
    assert [json.loads(line) for line in output.splitlines()] == [
        {"file": board, "found": True, "tokens": tokens, "unseen": []},
        {"file": table, "found": False, "tokens": [], "why": "no-board"},
    ]
    assert error.count("\n") == 1 and "notes.jpg" in error

    assert main(["read-board", board, table]) == 0
    assert capfd.readouterr().out.splitlines() == [
        f"{board}: purple 3 on prop-slot:4, square 0",
        f"{board}: black 4 on win:5, square 1 (not sure: extra)",
        f"{table}: no betting board is seen",
    ]


def test_without_opencv_it_says_what_is_missing():
    script = "import sys; sys.modules['cv2'] = None; import companion.__main__"
    done = subprocess.run([sys.executable, "-c", script, "read-board", "a.jpg"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "needs OpenCV" in done.stderr
