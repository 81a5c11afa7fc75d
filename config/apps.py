from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _


class SiteConfig(AppConfig):
    name = "config"
    verbose_name = _("Site")

    def ready(self) -> None:
        from config import profile
        from config.mail.notices import remember_language
        from config.models import SiteProfile

        post_save.connect(profile.refresh_on_commit, sender=SiteProfile)
        post_delete.connect(profile.refresh_on_commit, sender=SiteProfile)
        user_logged_in.connect(remember_language)
