"""Today's code on the data of released versions, with one test module for each.

A release's folder holds one site as that commit stored it, on each database, and in `seen.json`
what its visitors held and saw. Never make these files again with later code.
"""

import lzma
import sqlite3
from contextlib import ExitStack, closing

import httpx
import psycopg
import pytest
from django.conf import settings

from tests.support.players import Player
from tests.support.site import Site

pytest.register_assert_rewrite("tests.releases.shared")

# Otherwise the site would rightly delete all of this as abandoned. Without `due_at`, a room waits
# for its test, and goes on from the first action.
USED_TODAY = """
    UPDATE dudeln_room SET active_at = CURRENT_TIMESTAMP, due_at = NULL;
    UPDATE question_sets_questionset SET changed_at = CURRENT_TIMESTAMP;
    UPDATE django_session SET expire_date = '2999-01-01 00:00:00';
"""


@pytest.fixture(scope="module")
def release(request):
    return request.module.RELEASE


@pytest.fixture(scope="module")
def site(request, release, tmp_path_factory):
    def unpacked(name):
        return lzma.decompress((release.folder / name).read_bytes())

    data_dir, environment = tmp_path_factory.mktemp("released"), {}
    (data_dir / "secret-key").write_text(release.seen["secret_key"])
    if settings.ON_POSTGRESQL:
        url = environment["DATABASE_URL"] = request.getfixturevalue("postgresql").create_database()
        for script in (unpacked("postgresql.sql.xz"), USED_TODAY + release.also_used_today):
            with psycopg.connect(url) as database:
                database.execute(script)
    else:
        (data_dir / "db.sqlite3").write_bytes(unpacked("db.sqlite3.xz"))
        with closing(sqlite3.connect(data_dir / "db.sqlite3")) as database:
            database.executescript(USED_TODAY + release.also_used_today)
    with Site(data_dir, **environment) as site:
        yield site
    assert "Traceback" not in site.log


@pytest.fixture
def visitor(site):
    with httpx.Client(base_url=site.url, follow_redirects=True, trust_env=False) as client:
        yield client


@pytest.fixture
def moderator(visitor, release):
    visitor.cookies["sessionid"] = release.seen["moderator"]["session"]
    return visitor


@pytest.fixture
def return_to(site, release):
    """A room's players, or the people with these names, with the cookies that they were given."""
    with ExitStack() as stack:

        def people_of(label, *names):
            room = release.seen["rooms"][label]
            for name in names or sorted(room["scores"].keys() & room["browsers"].keys()):
                cookies = {"dudeln_browser": room["browsers"][name]}
                player = stack.enter_context(Player(site.url, name, cookies=cookies))
                player.code = room["code"]
                yield player.connect()

        yield lambda *arguments: list(people_of(*arguments))
