"""Two processes agree on the site's name, on who sends a mail, and on what has been counted."""

import re
import secrets
from contextlib import suppress

import httpx
import pytest
from websockets import ConnectionClosed

from tests.conftest import skip_unless_installed
from tests.processes import table
from tests.processes.test_several_processes import started_at_once
from tests.support.mail import MailServer
from tests.support.services import Redis
from tests.support.site import Site, manage_after
from tests.support.waiting import wait_until

HURRIED = manage_after("""
import datetime, django
django.setup()
from config import chores
from dudeln.live import heartbeat
chores.POLL_SECONDS, chores.sending.RETRY_AFTER = 0.1, datetime.timedelta(seconds=1)
heartbeat.HEAL_SECONDS = 3600
""")
PASSWORD = "correct horse"
# Eight threads count and delete at once, each on a connection of its own.
RACE = """
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from dudeln.storage import activity
barrier = Barrier(8)
def race(number):
    room = Room.objects.get(code=%r)
    barrier.wait(60)
    room.delete() if number %% 2 else activity.count_games()
def totals():
    return [sum(DailyCount.objects.values_list(each, flat=True)) for each in activity.MEASURES]
with ThreadPoolExecutor(8) as threads:
    list(threads.map(race, range(8)))
print(totals())
"""


@pytest.fixture(scope="module")
def smtp():
    with MailServer() as server:
        yield server


@pytest.fixture(scope="module")
def sites(tmp_path_factory, postgresql, smtp):
    with skip_unless_installed(), Redis() as redis:
        shared = {
            "DATABASE_URL": postgresql.create_database(),
            "REDIS_URL": redis.url,
            "SECRET_KEY": secrets.token_urlsafe(50),
            "EMAIL_URL": smtp.url,
        }
        both = [Site(tmp_path_factory.mktemp("site"), program=HURRIED, **shared) for _ in range(2)]
        with started_at_once(both):
            both[0].shell(f"User.objects.create_superuser('ada', 'ada@example.org', {PASSWORD!r})")
            yield both


@pytest.fixture
def ada(sites, new_player):
    ada = new_player(sites[0].url, "ada")
    ada.http.get(f"{ada.url}/moderation/login/")
    assert ada.post("/moderation/login/", username="ada", password=PASSWORD).is_redirect
    return ada


def test_a_report_is_mailed_once_after_an_outage_and_closing_reaches_every_process(
    sites, smtp, ada, new_table
):
    players = new_table(*(site.url for site in sites))
    smtp.stop()
    assert players[1].post(f"/dudeln/{players[1].code}/report/", reason="Insults").is_redirect
    wait_until(lambda: any("Mail could not be sent" in site.log for site in sites), "a try")
    smtp.start()
    wait_until(lambda: smtp.messages, "the mail")
    assert "Reported rooms: 1" in smtp.messages[0].get_content()

    page = re.search(r"/moderation/rooms/\d+/", ada.http.get(f"{ada.url}/moderation/").text)[0]
    assert ada.post(page, decision="close", seen=0).is_redirect

    for player in players:
        with suppress(ConnectionClosed):
            player.wait_for("a phase that never comes")
        assert player.socket.close_code == 4404
    assert len(smtp.messages) == 1


def test_a_new_name_reaches_the_other_process_and_the_first_page_after_a_restart(sites, smtp, ada):
    first, second = sites

    def cup(site):
        return httpx.get(f"{site.url}/dudo/", trust_env=False).text

    ada.post("/admin/config/siteprofile/1/change/", name="The Old Oak", imprint="Kim")
    assert "The Old Oak" in cup(first)
    wait_until(lambda: "The Old Oak" in cup(second), "the other process")
    second.stop()
    assert "/imprint/" in cup(second.start())


def test_a_game_is_counted_once_however_many_count_and_delete_it_at_once(sites, new_table):
    sites[0].shell("Room.objects.all().delete(); DailyCount.objects.all().delete()")
    players = new_table(*(site.url for site in sites))
    table.play_round(players)
    assert players[0].act("end") is None
    assert sites[0].shell(RACE % players[0].code).strip() == "[1, 5, 1]"


def test_a_bad_mail_setting_is_explained_in_one_line(tmp_path):
    result = Site(tmp_path).run("serve", EMAIL_URL="mail.example.org")
    assert result.returncode == 1
    assert result.stderr.startswith("EMAIL_URL must look like")
