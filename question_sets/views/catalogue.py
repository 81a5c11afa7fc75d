from typing import Any

from django.core.paginator import Paginator
from django.db.models import OuterRef, Prefetch, Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from question_sets.lists import keyring, own_lists
from question_sets.models import Question, QuestionSet

SETS_PER_PAGE = 24
SAMPLED_LINES = 12  # A set's box shows the first three of these that are in play.


@require_safe
def published(request: HttpRequest) -> HttpResponse:
    sets = QuestionSet.objects.playable().alias(is_foreign=~Q(language=get_language()))
    ordered = sets.order_by("is_foreign", "language", "-is_default", "slug")
    live = Question.objects.live().order_by("position")
    first = live.filter(question_set=OuterRef("pk")).values("position")[:1]
    paginator: Paginator[Any] = Paginator(ordered.annotate(first=first), SETS_PER_PAGE)
    page, openings = paginator.get_page(request.GET.get("page")), Q(pk=0)
    for each in page:
        openings |= Q(question_set=each, position__lt=(each.first or 0) + SAMPLED_LINES)
    prefetch_related_objects(list(page), Prefetch("questions", live.filter(openings), "samples"))
    context = {
        "page": page,
        "own_count": own_lists.opened_by(keyring.keys_of(request)).count(),
    }
    return keyring.remember(request, render(request, "question_sets/list.html", context))
