"""Who may see what. An author has no account: their browser holds the keys to their lists."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from config.lib.errors import RefusedError
from question_sets.lists import keyring
from question_sets.models import QuestionSet, SetStatus, Upload

View = Callable[..., HttpResponse]


def owners_only(view: View) -> View:
    """Gives the view the list whose id is in the address, if it is this visitor's."""

    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, pk: int, **arguments: int) -> HttpResponse:
        question_set = QuestionSet.objects.exclude(status=SetStatus.HIDDEN).filter(pk=pk).first()
        if question_set:
            upload = upload_of(question_set)
            if may_import(request, upload) if upload else keyring.key_to(request, pk):
                return view(request, question_set, **arguments)
        return not_here(request)

    return checked


def upload_of(question_set: QuestionSet) -> Upload | None:
    return Upload.objects.defer("file").filter(question_set=question_set).first()


def may_import(request: HttpRequest, upload: Upload) -> bool:
    """The owner of the list, or the admin who uploaded it and still may import."""
    if upload.user_id is None:
        return bool(keyring.key_to(request, upload.target_id or upload.question_set_id or 0))
    if upload.target and upload.target.is_owners_alone:
        return False
    user = request.user
    actions = ["change"] if upload.target_id else ["add"]
    if upload.question_set_id is None:
        actions = ["add", "change"]
    is_allowed = any(user.has_perm(f"question_sets.{each}_questionset") for each in actions)
    return user.pk == upload.user_id and user.is_staff and is_allowed


def not_here(request: HttpRequest) -> HttpResponse:
    """One answer for a deleted list and for someone else's, so that ids reveal nothing."""
    context = {"is_missing": True}
    return render(request, "question_sets/open.html", context, status=HTTPStatus.NOT_FOUND)


def signed_in_user(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Http404
    return request.user


@contextmanager
def showing_refusal(request: HttpRequest) -> Iterator[None]:
    """Turns a refusal into a message on the next page."""
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))
