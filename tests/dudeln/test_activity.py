from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from dudeln.models import DailyCount, Game, Room
from dudeln.storage import activity
from tests.dudeln.games import play_round
from tests.dudeln.site import html


def totals(days_ago=0):
    """Since that day. The margin is for a test that runs across midnight."""
    today = timezone.now().date()
    days = activity.between(today - timedelta(days_ago + 1), today).values()
    return tuple(sum(day[measure] for day in days) for measure in activity.MEASURES)


def play(players, rounds, *, end=True):
    players[0].does("start")
    for _ in range(rounds):
        play_round(players)
        players[0].does("next")
    if end:
        players[0].does("end")


def by_pruning(admin_client):
    Room.objects.update(active_at=timezone.now() - timedelta(days=31))
    call_command("prune")


def in_the_admin(admin_client):
    chosen = list(Room.objects.values_list("pk", flat=True))
    fields = {"action": "delete_selected", "_selected_action": chosen, "post": "yes"}
    admin_client.post("/admin/dudeln/room/", fields)


def twice_at_once(admin_client):
    for room in [*Room.objects.all(), *Room.objects.all()]:
        room.delete()


@pytest.mark.parametrize("delete", [by_pruning, in_the_admin, twice_at_once])
def test_counts_are_the_same_before_and_after_counting_and_deleting(players, admin_client, delete):
    play(players, rounds=2)
    assert totals() == (1, 3, 2)
    call_command("prune")
    call_command("prune")
    assert list(DailyCount.objects.values_list(*activity.MEASURES)) == [(1, 3, 2)]
    play(players, rounds=1, end=False)
    assert totals() == (2, 3, 3)

    delete(admin_client)

    assert not Game.objects.exists()
    assert totals() == (2, 3, 3)


def test_people_count_again_on_another_day_and_bots_never(site, players, ann):
    play(players, rounds=1)
    Game.objects.update(started_at=F("started_at") - timedelta(days=5))
    ann.does("add_bot")
    ann.does("start")
    ann.answer("Only Ann plays")
    site.wait(100)
    assert (totals(), totals(days_ago=5)) == ((1, 1, 1), (2, 4, 2))


def test_a_game_that_goes_on_after_it_was_counted_adds_only_what_is_new(site, players, ann):
    def stored():
        activity.count_games()
        return DailyCount.objects.values_list(*activity.MEASURES).get()

    ann.does("start")
    assert stored() == (1, 0, 0)
    ann.answer("Only Ann plays")
    site.wait(100)
    assert stored() == (1, 1, 1)
    ann.does("next")
    play_round(players[::-1])  # The others are away until they answer.
    assert totals() == stored() == totals() == (1, 3, 2)


def test_playing_writes_no_count(site, players):
    statements = []

    def note(execute, sql, *arguments):
        statements.append(sql)
        return execute(sql, *arguments)

    with site.around_room_queries(note):
        play(players, rounds=1)
    assert statements
    assert not [sql for sql in statements if "dailycount" in sql]


def test_the_admins_front_page_draws_the_chosen_period(admin_client):
    def chart(query=""):
        return html(admin_client.get(f"/admin/{query}")).select_one(".activity")

    assert "Nobody has played" in chart().text
    today = timezone.now().date()
    for days_ago, games in {1: 1000, 2: 500, 100: 7}.items():
        DailyCount.objects.create(day=today - timedelta(days_ago), games=games, players=3, rounds=9)

    assert [bar["height"] for bar in chart().select_one("svg").select("rect")] == ["50", "100"]
    assert [total.text for total in chart().select("figcaption b")] == ["1,500", "6", "18"]
    assert [cell.text for cell in chart("?days=365").select("tbody td")][-3:] == ["7", "3", "9"]
    assert chart("?days=nonsense") == chart()
    assert not chart().select("[style]")
