from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class CoreConfig(AppConfig):
    name = "core"
    label = "core"
    verbose_name = _("Company")

    def ready(self) -> None:
        # Importing an app's `tasks` registers its Celery tasks and its outbox handlers.
        autodiscover_modules("tasks")
