"""One reader for all the tests of vision."""

import pytest

from companion.vision.dice.finding.reader import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()
