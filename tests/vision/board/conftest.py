"""One reader, and one photo of a race's bets, for all the tests of the board."""

import numpy as np
import pytest

from companion.vision.board.reader import BoardReader
from tools.board.render import random_bets, render


@pytest.fixture(scope="session")
def reader():
    return BoardReader()


@pytest.fixture(scope="session")
def laid():
    return random_bets(np.random.default_rng(1), 20)


@pytest.fixture(scope="session")
def photo(laid):
    return render(laid, seed=1, size=(900, 1200))
