"""The page of one list, and the changes that are made on it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from config.lib.errors import OutdatedError, RefusedError
from config.lib.htmx import HtmxRequest
from config.lib.limits import CORRECTIONS, SUBMISSIONS, heavy, limited_by, takes_files
from question_sets.forms.details import ChangeDetailsForm
from question_sets.forms.lines import LineForm
from question_sets.forms.source import LayoutForm, MoreLinesForm
from question_sets.imports import importing
from question_sets.imports.difference import compare
from question_sets.imports.reading.results import MAX_LINES
from question_sets.lists import details, editing, keyring, naming, own_lists
from question_sets.lists.history import last_decision
from question_sets.models import Question, QuestionSet, Upload
from question_sets.models.sets import MIN_QUESTIONS, NEARLY_ENOUGH
from question_sets.views.access import not_here, owners_only, showing_refusal, upload_of
from question_sets.views.lines import change_line, lines_context, posted_number
from question_sets.views.pictures import take_sent_picture


@require_safe
@owners_only
def own_list(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    if (upload := upload_of(question_set)) and upload.is_import:
        return redirect(f"{upload.get_absolute_url()}?{request.GET.urlencode()}")
    key = keyring.key_to(request, question_set.pk) or ""
    return keyring.remember(request, page(request, question_set), key)


@takes_files
@limited_by(CORRECTIONS)
@require_POST
@owners_only
def line(request: HtmxRequest, question_set: QuestionSet, line_pk: int) -> HttpResponse:
    if not (found := Question.objects.of(question_set).filter(pk=line_pk).first()):
        return not_here(request)
    back = reverse(
        "question_sets:own_list", args=[question_set.pk], query=request.GET, fragment="lines"
    )
    return change_line(request, found, None, back)


@takes_files
@limited_by(CORRECTIONS)
@require_POST
@owners_only
def add_line(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    try:
        take_sent_picture(request, question_set.pk)
        editing.add(question_set.pk, LineForm(request.POST).content())
    except RefusedError as refusal:
        return page(request, question_set, new_line=request.POST, new_line_error=str(refusal))
    query = {"show": "all", "page": MAX_LINES, "adding": "on"}
    return redirect(reverse("question_sets:own_list", args=[question_set.pk], query=query))


@heavy
@limited_by(CORRECTIONS)
@require_POST
@owners_only
def leave_out_faults(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    with showing_refusal(request):
        editing.leave_out_faults(question_set.pk)
    return redirect(question_set)


@takes_files
@limited_by(SUBMISSIONS)
@require_POST
@owners_only
def add_file(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    if not keyring.key_to(request, question_set.pk):
        return not_here(request)
    form = MoreLinesForm(request.POST, request.FILES, initial={"kind": question_set.kind})
    if form.is_valid():
        upload = Upload(target=question_set, replaces=form.cleaned_data["mode"] == "replace")
        try:
            with importing.new_list(question_set.details(), form.content, form.reading, upload):
                return redirect(upload)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return page(request, question_set, more_form=form)


@heavy
@limited_by(SUBMISSIONS)
@require_POST
@owners_only
def change_layout(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    if not (upload := upload_of(question_set)) or not upload.found:
        return redirect(question_set)
    form = _layout_form(request.POST, question_set, upload)
    if not form.is_valid():
        return page(request, question_set, layout_form=form)
    question_set.version = posted_number(request, "version")
    with showing_refusal(request):
        importing.read_again(upload, question_set, form.cleaned_data["layout"])
    return redirect(question_set)


@heavy
@limited_by(CORRECTIONS)
@require_POST
@owners_only
def change_details(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    if (upload := upload_of(question_set)) and upload.target_id:
        return not_here(request)
    form = ChangeDetailsForm(request.POST)
    if form.is_valid():
        try:
            details.change(question_set.pk, None, form.details(), form.cleaned_data["seen"])
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, OutdatedError):
                form.see(question_set)
        else:
            messages.success(request, _("Your changes have been saved."))
            return redirect(question_set)
    return page(request, question_set, details_form=form)


def page(request: HttpRequest, question_set: QuestionSet, **bound: object) -> HttpResponse:
    upload = upload_of(question_set)
    target = upload.target if upload else None
    context: dict[str, Any] = {"upload": upload, "target": target}
    changes = {}
    if upload and target:
        stored = list(Question.objects.of(target))
        context["difference"] = difference = compare(upload, question_set, stored)
        changes = {
            "overwrites": (_("Edited since"), difference.overwrites),
            "changes": (_("To change or remove"), difference.changes),
        }
    elif not question_set.is_approved and naming.is_taken(question_set.name, question_set.pk):
        context["name_problem"] = naming.taken_message(question_set.name)
    if upload and upload.found:
        context["layout_form"] = _layout_form(None, question_set, upload)
    if not (upload and upload.is_import):
        waiting = question_set.uploads.filter(user=None).exclude(question_set=None)
        context |= {
            "is_owner": True,
            "link": keyring.private_link(request, question_set),
            "decision": last_decision(question_set),
            "drafts": question_set.is_approved and own_lists.drafts(question_set).count(),
            "waiting_uploads": waiting.select_related("question_set").defer("file"),
            "more_form": MoreLinesForm(),
        }
    context |= lines_context(request, question_set, changes)
    context |= {
        "address": (upload if upload and upload.is_import else question_set).get_absolute_url(),
        "minimum": MIN_QUESTIONS,
        "is_adding": "adding" in request.GET or "new_line" in bound,
        "missing": max(MIN_QUESTIONS - question_set.size, 0),
        "is_nearly_enough": question_set.size >= NEARLY_ENOUGH or not question_set.is_owners_alone,
        "details_form": ChangeDetailsForm(instance=question_set),
    }
    return render(request, "question_sets/own_list.html", context | bound)


def _layout_form(data: Any, question_set: QuestionSet, upload: Upload) -> LayoutForm:
    return LayoutForm(data, upload.shape, question_set.questions.filter(version__gt=0).exists())
