import tracemalloc

import cv2
import numpy as np
import pytest

from companion.vision.photos import Undecodable, decode_photo


def test_a_large_jpeg_is_never_held_at_its_full_size():
    jpeg = cv2.imencode(".jpg", np.zeros((1500, 2000, 3), np.uint8))[1].tobytes()
    decode_photo(jpeg, 450)  # which loads Pillow's plug-ins
    tracemalloc.start()
    shape, (_, most) = decode_photo(jpeg, 450).shape, tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert shape == (338, 450, 3) and most < 1500 * 2000


@pytest.mark.parametrize("data", [b"", b"no picture", b"\xff\xd8\xff\xe0 cut short"])
def test_bytes_that_are_no_whole_photo_are_refused(data):
    with pytest.raises(Undecodable):
        decode_photo(data)
