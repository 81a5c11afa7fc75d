import pytest

from config import profile
from question_sets import limits


@pytest.fixture(autouse=True)
def _nothing_is_remembered():
    """These live in the process, which the next test shares."""
    yield
    profile.current = profile.Profile()
    limits.counters.clear()
