"""An uploaded list on its way into a set: its preview, and the import."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from config.lib.limits import CORRECTIONS, heavy, limited_by
from question_sets.imports import merging
from question_sets.models import QuestionSet, SetStatus, Upload
from question_sets.views.access import may_import, not_here, showing_refusal
from question_sets.views.lines import posted_number
from question_sets.views.list_page import page


@heavy
@limited_by(CORRECTIONS)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    """Once the list has been imported, this address leads to where it went."""
    found = Upload.objects.defer("file").filter(pk=pk).first()
    if not found or not may_import(request, found):
        return not_here(request)
    source = found.question_set
    if source and not found.is_import:
        return redirect(source)
    if not source or source.status == SetStatus.HIDDEN:
        if found.user_id:
            return redirect("admin:question_sets_questionset_change", found.target_id)
        return redirect("question_sets:own_list", found.target_id)
    if request.method != "POST":
        return page(request, source)
    with showing_refusal(request):
        messages.success(request, _import(request, found, source))
    return redirect(found)


def _import(request: HttpRequest, upload: Upload, source: QuestionSet) -> str:
    if not (target := upload.target):
        merging.adopt(upload, source.pk)
        message = _("Imported. Playable questions in “%(name)s”: %(size)s.")
        return message % {"name": source, "size": source.size}
    if upload.replaces:  # Only replacing can lose an edit, so only it needs a current preview.
        source.version = posted_number(request, "version")
        target.version = posted_number(request, "target_version")
    done = merging.merge(upload, source, target, overwrite="overwrite" in request.POST)
    if upload.proposes:
        return _("The changes have been added to your proposals.")
    message = _("Imported. New: %(added)s. Changed: %(changed)s. Removed: %(removed)s.")
    return message % {"added": len(done.added), "changed": done.changed, "removed": done.removed}
