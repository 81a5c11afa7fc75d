"""The Moderators group and its one permission."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db.models import QuerySet

GROUP_NAME = "Moderators"
PERMISSION = "question_sets.moderate"


def everyone() -> QuerySet[User]:
    """The active users who may moderate, which includes superusers."""
    return User.objects.with_perm(PERMISSION, backend="django.contrib.auth.backends.ModelBackend")


def create_group(app_config: AppConfig, using: str, **kwargs: Any) -> None:
    # Django's own receiver may run after this one, depending on the order of the apps.
    create_permissions(app_config, using=using, **kwargs)
    permissions = Permission.objects.using(using).filter(
        content_type__app_label=app_config.label, codename="moderate"
    )
    group, _ = Group.objects.using(using).get_or_create(name=GROUP_NAME)
    group.permissions.add(*permissions)
