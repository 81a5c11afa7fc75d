"""How much was played each day. The counts outlive the rooms, and name nobody.

Playing adds nothing to them. They are worked out from the history: hourly for finished games, and
for any others as their room is deleted. Each game is marked in the transaction that counts it.
"""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from dudeln.models import Answer, DailyCount, Game, Room, Round, Vote

MEASURES = ("games", "players", "rounds")
ROOMS_PER_TRANSACTION = 50

ByDay = defaultdict[date, Counter[str]]


def between(first: date, last: date) -> dict[date, Counter[str]]:
    """Every day's counts, including those of games that have not been counted yet."""
    recent = Game.objects.filter(started_at__gte=datetime.combine(first, time.min, UTC))
    counts = _not_yet_counted(
        recent.filter(room__in=recent.filter(is_counted=False).values("room"))
    )
    for row in DailyCount.objects.filter(day__range=(first, last)):
        counts[row.day].update({measure: getattr(row, measure) for measure in MEASURES})
    days = (first + timedelta(days=number) for number in range((last - first).days + 1))
    return {day: counts[day] for day in days}


def count_finished_games() -> None:
    finished = Game.objects.filter(finished_at__isnull=False)
    rooms = sorted(set(finished.filter(is_counted=False).values_list("room", flat=True)))
    for start in range(0, len(rooms), ROOMS_PER_TRANSACTION):
        _count(finished.filter(room__in=rooms[start : start + ROOMS_PER_TRANSACTION]))


@receiver(pre_delete, sender=Room)
def count_before_deletion(instance: Room, **kwargs: object) -> None:
    _count(Game.objects.filter(room=instance))


@transaction.atomic
def _count(games: QuerySet[Game]) -> None:
    """A process that comes second waits for the locks, and then finds nothing left to count."""
    locked = games.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)
    games = Game.objects.filter(pk__in=list(locked))
    for day, counts in sorted(_not_yet_counted(games).items()):
        DailyCount.objects.get_or_create(day=day)
        sums = {measure: F(measure) + counts[measure] for measure in MEASURES}
        DailyCount.objects.filter(day=day).update(**sums)
    games.filter(is_counted=False).update(is_counted=True)


def _not_yet_counted(games: QuerySet[Game]) -> ByDay:
    """All of a game belongs to the day on which it started.

    A person counts once in each room and day, so `games` includes their room's counted ones.
    """
    rows = list(games.values_list("pk", "started_at", "is_counted"))
    day_of = {pk: started_at.date() for pk, started_at, _ in rows}
    new = {pk for pk, _, is_counted in rows if not is_counted}
    rounds = dict(Round.objects.filter(game__in=games).values_list("game").annotate(Count("pk")))
    answers, votes = (
        model.objects.filter(round__game__in=games, player__is_bot=False).values_list(
            "round__game", "player"
        )
        for model in (Answer, Vote)
    )
    moves = list(answers.union(votes))
    people = {(day_of[game], player) for game, player in moves if game in new}
    known = {(day_of.get(game), player) for game, player in moves if game not in new}

    counts: ByDay = defaultdict(Counter)
    for game in new:
        counts[day_of[game]].update(games=1, rounds=rounds.get(game, 0))
    for day, _ in people - known:
        counts[day]["players"] += 1
    return counts
