"""A site with one published set, and a room in which Ann hosts Ben and Cleo."""

import pytest

from dudeln import clock
from dudeln.storage import thread
from tests.dudeln.games import all_answer, all_fall_for_the_first
from tests.dudeln.site import Site
from tests.question_sets.factories import make_set


@pytest.fixture
def question_set(transactional_db):
    return make_set()


@pytest.fixture
def site(question_set, monkeypatch):
    site = Site()
    monkeypatch.setattr(clock, "now", lambda: site.now)
    monkeypatch.setattr(thread, "up_since", 0)
    yield site
    site.close()


@pytest.fixture
def rate_limits(settings):
    settings.RATE_LIMITS = True


@pytest.fixture
def players(site):
    return site.room("Ann", "Ben", "Cleo")


@pytest.fixture
def ann(players):
    return players[0]


@pytest.fixture
def ben(players):
    return players[1]


@pytest.fixture
def cleo(players):
    return players[2]


@pytest.fixture
def writing(ann):
    ann.does("start")


@pytest.fixture
def voting(writing, players):
    all_answer(players)


@pytest.fixture
def reveal(voting, players):
    """Ann has found the truth, and fooled both others."""
    all_fall_for_the_first(players)
