from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst

from config.models import SiteProfile


@admin.register(SiteProfile)
class SiteProfileAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """One form, with no list around it. Its row is stored when it is first saved."""

    def has_add_permission(self, request: HttpRequest, obj: SiteProfile | None = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> SiteProfile:
        return SiteProfile.objects.first() or SiteProfile()

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return redirect("admin:config_siteprofile_change", SiteProfile().pk)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        plain = {"title": capfirst(self.opts.verbose_name), "subtitle": None}
        context |= plain | {"show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)
