"""An author's pages: their lists, and one list from its first line until after publication."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from config.lib.errors import RefusedError
from config.lib.limits import CORRECTIONS, SUBMISSIONS, heavy, limited_by, takes_files
from question_sets.forms.details import NewListForm
from question_sets.imports.reading.results import MAX_MEGABYTES
from question_sets.lists import keyring, own_lists
from question_sets.models import Key, QuestionSet
from question_sets.models.sets import MIN_QUESTIONS
from question_sets.views import downloads
from question_sets.views.access import not_here, owners_only, showing_refusal, upload_of


@require_safe
@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    context = {"lists": own_lists.opened_by(keyring.keys_of(request))}
    return keyring.remember(request, render(request, "question_sets/mine.html", context))


@takes_files
@limited_by(SUBMISSIONS)
def new_list(request: HttpRequest, room_code: str = "") -> HttpResponse:
    """With `room_code`, the list goes when that room goes, unless its owner keeps it."""
    if request.method == "POST":
        form = NewListForm(request.POST, request.FILES)
    else:
        form = NewListForm(initial={"name": _("Our list") if room_code else ""})
    if form.is_valid():
        details = {**form.details(), "room_code": room_code}
        try:
            question_set, key = own_lists.create(details, form.content, form.reading)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            return keyring.remember(request, redirect(question_set), key)
    context = {
        "form": form,
        "room_code": room_code,
        "minimum": MIN_QUESTIONS,
        "megabytes": MAX_MEGABYTES,
    }
    return render(request, "question_sets/new_list.html", context)


@sensitive_post_parameters("link")
def open_link(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        key = request.POST.get("link", "").rpartition("#")[2].strip()
        if question_set := own_lists.opened_by([key]).first():
            return keyring.remember(request, redirect(question_set), key)
    return render(request, "question_sets/open.html", {"unknown": request.method == "POST"})


@require_safe
def bookmark(request: HttpRequest, pk: int) -> HttpResponse:
    """The first release's address of a submission."""
    keys = Key.objects.filter(pk=pk).values("question_set")
    question_set = own_lists.opened_by(keyring.keys_of(request)).filter(pk__in=keys).first()
    return redirect(question_set) if question_set else not_here(request)


@limited_by(CORRECTIONS)
@require_POST
@owners_only
def send(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    if not keyring.key_to(request, question_set.pk):
        return not_here(request)
    with showing_refusal(request):
        if "may_share" not in request.POST:
            raise RefusedError(_("Confirm that you may share these questions."))
        own_lists.send(question_set.pk)
    return redirect(question_set)


@limited_by(CORRECTIONS)
@require_POST
@owners_only
def withdraw(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    with showing_refusal(request):
        own_lists.withdraw(question_set.pk)
    return redirect(question_set)


@require_POST
@owners_only
def keep(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    with showing_refusal(request):
        own_lists.keep(question_set.pk)
    return redirect(f"{question_set.get_absolute_url()}#keeping")


@heavy
@require_POST
@owners_only
def delete(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    upload = upload_of(question_set)
    with showing_refusal(request):
        own_lists.delete(question_set.pk)
        if not (upload and upload.is_import):
            messages.success(request, _("Your list has been deleted."))
            return redirect("question_sets:mine")
        messages.success(request, _("The preview has been discarded. Nothing was imported."))
        return redirect(
            upload if upload.target_id else "admin:question_sets_questionset_changelist"
        )
    return redirect(question_set)


@heavy
@require_safe
@owners_only
def download(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    return downloads.download(request, question_set)
