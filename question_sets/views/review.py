"""Reviewing a submitted set, or the changes that are proposed for a published one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from config.lib.htmx import HtmxRequest
from config.lib.limits import heavy
from config.lib.moderators import moderators_only
from question_sets.forms.review import DecisionForm
from question_sets.lists import browsing, editing, history
from question_sets.models import Event, EventAction, QuestionSet, SetStatus
from question_sets.models.sets import MIN_QUESTIONS
from question_sets.review import curation, sampling
from question_sets.views.access import showing_refusal, signed_in_user
from question_sets.views.lines import change_line, filters_of, lines_context


@moderators_only
def review(request: HttpRequest, pk: int) -> HttpResponse:
    """The review page. A POST is the decision, so that a refused one keeps its message."""
    if not (question_set := QuestionSet.objects.curated().filter(pk=pk).first()):
        messages.error(request, _("This set has been withdrawn or deleted."))
        return redirect("moderation:queue")
    user = signed_in_user(request)
    form = DecisionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(request):
            outcome = curation.decide(pk, user, **form.cleaned_data)
            messages.success(request, f"{question_set.name}: {outcome.label}")
            return redirect("moderation:queue")

    filters = filters_of(request)
    seen = (form.cleaned_data if form.is_bound else filters).get("seen") or question_set.version
    context = lines_context(request, question_set, is_staff=True)
    # Every link keeps `seen`, so that a change by someone else is noticed on any later page.
    context["state"]["seen"] = seen
    number = filters["sample"] or 0
    context |= {
        "address": request.path,
        "minimum": MIN_QUESTIONS,
        "seen": seen,
        "has_changed": history.changed_by_others(question_set, user, seen),
        "last_decision": history.last_decision(question_set),
        "last_event": question_set.events.select_related("question").first(),
        "sample": [] if question_set.is_approved else sampling.sample(question_set, number),
        "next_sample": number + 1,
        "shown": [line.pk for line, _twin in context["pairs"] if context["show"] == "proposed"],
        "form": form,
    }
    return render(request, "question_sets/review.html", context)


@moderators_only
@require_POST
def line(request: HtmxRequest, pk: int) -> HttpResponse:
    question_set = get_object_or_404(QuestionSet.objects.curated(), questions__pk=pk)
    found = get_object_or_404(browsing.lines_of(question_set, is_staff=True), pk=pk)
    back = _review_url(request, question_set.pk)
    if "seen" not in request.GET:  # Only a review page has that.
        back = reverse("moderation:queue", fragment="reports")
    return change_line(request, found, signed_in_user(request), back)


@heavy
@moderators_only
@require_POST
def exclude_matching(request: HttpRequest, pk: int) -> HttpResponse:
    question_set = get_object_or_404(QuestionSet.objects.curated(), pk=pk)
    filters, user = filters_of(request), signed_in_user(request)
    if filters["show"] not in browsing.TABS:
        return HttpResponseBadRequest()
    with showing_refusal(request):
        curation.refuse_if_changed(question_set, user, filters["seen"] or 0)
        lines = browsing.tab(question_set, filters["show"], is_staff=True)
        chosen = editing.sparing_one_of_each(question_set, browsing.search(lines, filters["q"]))
        if not editing.set_excluded(question_set, chosen, user, True):
            messages.info(request, _("No line was taken out."))
    return redirect(_review_url(request, pk))


@heavy
@moderators_only
@require_POST
def undo_exclusion(request: HttpRequest, pk: int) -> HttpResponse:
    """Restores the lines that the event took out, and that nobody has touched since."""
    event = get_object_or_404(Event, pk=pk, action=EventAction.RETIRED)
    question_set = event.question_set
    lines = question_set.questions.filter(
        version=event.version, question_set__status=SetStatus.SUBMITTED
    )
    with showing_refusal(request):
        if not editing.set_excluded(question_set, lines, signed_in_user(request), False):
            messages.info(request, _("No line was restored."))
    return redirect(_review_url(request, event.question_set_id))


def _review_url(request: HttpRequest, set_id: int) -> str:
    return reverse("question_sets:review", args=[set_id], query=request.GET, fragment="lines")
