import pytest

from vision.dice.reader import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()
