import pytest

from tests.referee import Referee


@pytest.fixture
def referee():
    return Referee()
