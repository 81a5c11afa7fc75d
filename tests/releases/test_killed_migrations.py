import lzma
import sys
from pathlib import Path

import psycopg
import pytest
from django.conf import settings

from tests.support.site import CHECKOUT, Site

OLDEST = Path(__file__).parent / "fa4307c"


@pytest.mark.parametrize("is_upgrade", [False, True], ids=["first start", "upgrade"])
def test_a_kill_after_any_commit_leaves_a_database_that_migrates(request, tmp_path, is_upgrade):
    environment = {"PYTHONPATH": str(CHECKOUT)}
    if settings.ON_POSTGRESQL:
        url = environment["DATABASE_URL"] = request.getfixturevalue("postgresql").create_database()
        if is_upgrade:
            with psycopg.connect(url) as connection:
                connection.execute(lzma.decompress((OLDEST / "postgresql.sql.xz").read_bytes()))
    elif is_upgrade:
        (tmp_path / "db.sqlite3").write_bytes(
            lzma.decompress((OLDEST / "db.sqlite3.xz").read_bytes())
        )
    program = [sys.executable, "-m", "tests.support.killed_migrations"]

    kills = Site(tmp_path, program=program, **environment).manage()

    assert int(kills) > 10
