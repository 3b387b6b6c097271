from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from handoff.search import index


class HandoffConfig(AppConfig):
    name = "handoff"
    label = "handoff"
    verbose_name = _("Integrations")

    def ready(self) -> None:
        post_migrate.connect(index.install, sender=self)
