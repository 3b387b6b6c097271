from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from core import planner
from core.fulltext import index


class CoreConfig(AppConfig):
    name = "core"
    label = "core"
    verbose_name = _("Company")

    def ready(self) -> None:
        # Importing an app's `tasks` registers its Celery tasks and its outbox handlers.
        autodiscover_modules("tasks")
        autodiscover_modules("personal")
        post_migrate.connect(index.install, sender=self)
        post_migrate.connect(planner.turn_jit_off, sender=self)
