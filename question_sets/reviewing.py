"""What waits for the moderators, and the sample that they read."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from django.db.models import Count, Min, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from question_sets.models import Question, QuestionSet, Report, State
from question_sets.models.sets import APPROVED

SAMPLE_SIZE = 12
MAX_TRIED = 3000


def waiting_sets() -> QuerySet[QuestionSet]:
    return QuestionSet.objects.waiting().order_by("changed_at")


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(is_open=True, question__question_set__status__in=APPROVED)


class Queue(NamedTuple):
    label: Promise
    ids: Callable[[], QuerySet[Any, int]]  # Of all that waits in it.


# Other apps add theirs.
QUEUES = {
    "sets": Queue(_("Submitted sets"), lambda: waiting_sets().values_list("pk", flat=True)),
    "questions": Queue(
        _("Reported questions"),
        lambda: open_reports().values_list("question", flat=True).distinct(),
    ),
}


def waiting_count() -> int:
    return sum(queue.ids().count() for queue in QUEUES.values())


def reported_ids() -> QuerySet[Report, int]:
    """The questions with the most reports come first, then those that have waited longest."""
    grouped = open_reports().values("question").annotate(count=Count("id"), first=Min("id"))
    return grouped.order_by("-count", "first").values_list("question", flat=True)


def sample(question_set: QuestionSet, number: int) -> list[Question]:
    """The same lines on every visit, but ones that the author cannot predict."""
    rng = Random(salted_hmac(__name__, f"{question_set.pk}/{number}").digest())
    positions = range(1, question_set.last_position + 1)
    # Enough of them to make up for gaps.
    count = 3 * SAMPLE_SIZE * len(positions) // max(question_set.size, 1)
    tried = rng.sample(positions, min(count, len(positions), MAX_TRIED))
    lines = Question.objects.of(question_set).filter(state__in=[State.LIVE, State.EXCLUDED])
    found = {line.position: line for line in lines.filter(position__in=tried)}
    return [found[position] for position in tried if position in found][:SAMPLE_SIZE]
