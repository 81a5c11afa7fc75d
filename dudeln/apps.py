from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DudelnConfig(AppConfig):
    name = "dudeln"
    verbose_name = "Dudeln"

    def ready(self) -> None:
        from dudeln.storage import activity, pruning, reports  # noqa: F401 (signal receivers)
        from question_sets import reviewing

        reviewing.QUEUES["rooms"] = reviewing.Queue(_("Reported rooms"), reports.waiting_ids)
