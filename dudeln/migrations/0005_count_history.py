"""Counts the games that are over. `storage.activity` counts the others when their time comes."""

from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import Count


def count_history(apps: Any, schema_editor: Any) -> None:
    finished = apps.get_model("dudeln", "Game").objects.filter(finished_at__isnull=False)
    day_of, games, rounds = {}, Counter[Any](), Counter[Any]()
    for pk, started_at, played in finished.values_list("pk", "started_at").annotate(
        Count("rounds")
    ):
        day = day_of[pk] = started_at.date()
        games[day] += 1
        rounds[day] += played
    people = set()
    for name in ("Answer", "Vote"):
        moves = apps.get_model("dudeln", name).objects.filter(
            round__game__in=finished, player__is_bot=False
        )
        people |= {
            (day_of[game], player)
            for game, player in moves.values_list("round__game", "player").distinct().iterator()
        }
    players = Counter(day for day, _ in people)

    daily = apps.get_model("dudeln", "DailyCount")
    daily.objects.bulk_create(
        daily(day=day, games=games[day], players=players[day], rounds=rounds[day]) for day in games
    )
    finished.update(is_counted=True)


class Migration(migrations.Migration):
    dependencies = [("dudeln", "0004_counts_and_reports")]
    operations = [migrations.RunPython(count_history, migrations.RunPython.noop)]
