"""The site's own pages that are more than a template. Django finds most error pages by name."""

import sys

from django.conf import settings
from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_noop
from django.views import defaults
from django.views.decorators.http import require_safe

from config import profile
from dudeln.storage.errors import is_disk_full
from question_sets.limits import LOGINS, limited_by, too_many


@require_safe
def imprint(request: HttpRequest) -> HttpResponse:
    if not profile.current.imprint:
        raise Http404
    return render(request, "imprint.html")


@limited_by(LOGINS)
def admin_login(request: HttpRequest) -> HttpResponse:
    return admin.site.login(request)


def too_large(request: HttpRequest, max_bytes: int) -> HttpResponse:
    context = {"megabytes": max_bytes // 2**20, "kilobytes": max_bytes // 2**10}
    return render(request, "413.html", context, status=413)


def busy(request: HttpRequest) -> HttpResponse:
    return render(request, "503.html", status=503)


def disk_full(request: HttpRequest) -> HttpResponse:
    return render(request, "507.html", status=507)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception."""
    error = sys.exception()
    return disk_full(request) if error and is_disk_full(error) else defaults.server_error(request)


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    """What django-axes answers after too many wrong passwords."""
    reason = gettext_noop("The password was wrong too many times.")
    return too_many(request, reason, settings.AXES_COOLOFF_TIME)
