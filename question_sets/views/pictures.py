"""A list's pictures, for those who work on it. Rooms have their own addresses for them."""

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from config.lib.errors import RefusedError
from config.lib.htmx import HtmxRequest
from config.lib.limits import CORRECTIONS, limited_by, takes_files
from config.lib.moderators import PERMISSION
from question_sets.lists import keyring, own_lists
from question_sets.models import QuestionSet, Upload
from question_sets.pictures import intake, serving
from question_sets.views.access import may_import, owners_only

ADMINS_PERMISSIONS = [
    f"question_sets.{action}_{model}"
    for action in ("view", "change")
    for model in ("question", "questionset")
]


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    if not _may_see(request, name):
        return serving.not_found()
    return serving.response_with(name)


@takes_files
@limited_by(CORRECTIONS)
@require_POST
@owners_only
def choose(request: HtmxRequest, question_set: QuestionSet) -> HttpResponse:
    """Shows in the editor what has just been chosen. No line has it until the editor is saved."""
    # htmx gives the focus back by the input's id.
    context: dict[str, object] = {"set": question_set, "input_id": request.htmx.trigger}
    try:
        take_sent_picture(request, question_set.pk)
    except RefusedError as refusal:
        context["picture_error"] = str(refusal)
    context["values"] = request.POST
    return render(request, "question_sets/parts/picture_choice.html", context)


def take_sent_picture(request: HttpRequest, set_id: int) -> None:
    """Name the stored file in `request.POST`, so that an editor keeps it if its text is refused."""
    file = request.FILES.get("picture_file")
    if isinstance(file, UploadedFile) and request.POST.get("action", "save") == "save":
        fields = request.POST.copy()
        fields["picture"], fields["removes_picture"] = intake.take(set_id, file), ""
        request.POST = fields  # type: ignore[assignment]


def _may_see(request: HttpRequest, name: str) -> bool:
    user = request.user
    if own_lists.opened_by(keyring.keys_of(request)).filter(holdings__picture=name).exists():
        return True
    curates = user.has_perm(PERMISSION) or (
        user.is_staff and any(map(user.has_perm, ADMINS_PERMISSIONS))
    )
    if curates and QuestionSet.objects.curated().filter(holdings__picture=name).exists():
        return True
    previews = Upload.objects.defer("file").filter(question_set__holdings__picture=name)
    return any(may_import(request, upload) for upload in previews)
