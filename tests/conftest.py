import asyncio
import gc
from contextlib import contextmanager

import pytest
from django import db
from django.conf import settings
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from config.lib import limits
from dudeln.storage import thread
from tests.support import site  # noqa: F401  Before pytest starts the workers that share its folder.
from tests.support.services import NotInstalledError, PostgreSQL, Redis

COMPUTING = ("tests/dudeln/", "tests/question_sets/")
FIRST = [
    COMPUTING,
    "tests/releases/",
    "tests/processes/",
    "tests/browser/engines/",
    "tests/browser/",
]

gc.set_threshold(100_000)
pytest.register_assert_rewrite("tests.processes.table", "tests.support.players")

hypothesis_settings.register_profile(
    "steady",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("steady")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")
    parser.addoption("--evenings", type=int, default=15, help="For the test of what always holds.")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """No core is idle: one worker computes, while the others share out the files that wait."""
    for item in items:
        group = "computing" if item.nodeid.startswith(COMPUTING) else item.module.__name__
        item.add_marker(pytest.mark.xdist_group(group))
    yield  # Plugins read the groups, and sort in their own ways.
    items.sort(key=lambda item: [not item.nodeid.startswith(each) for each in FIRST])


def pytest_collection_finish():
    """Parsed pages are full of cycles, and each search for them would walk every module again."""
    gc.freeze()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _nothing_is_inherited():
    """Requests leave these in the process, which the next test shares."""
    yield
    translation.deactivate()
    limits.counters.clear()


@pytest.fixture(scope="session")
def postgresql():
    with skip_unless_installed(), PostgreSQL(durable=False) as server:
        yield server


@pytest.fixture
def redis():
    with skip_unless_installed(), Redis() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if settings.ON_POSTGRESQL:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgresql").port


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Rooms keep their connection open, and PostgreSQL drops no database that is in use."""
    yield
    for worker in [thread.reader, *thread.writers]:
        asyncio.run(worker.run(db.connections.close_all))


@contextmanager
def skip_unless_installed():
    try:
        yield
    except NotInstalledError as error:
        pytest.skip(str(error))
