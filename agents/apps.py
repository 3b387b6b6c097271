from django.apps import AppConfig, apps
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _


class AgentsConfig(AppConfig):
    name = "agents"
    label = "agents"
    verbose_name = _("Agents")

    def ready(self) -> None:
        from agents.profile import invalidate_profile

        catalog = ("Service", "Parameter", "RegistrationField", "Article")
        for model in (apps.get_model("core.Company"), *map(self.get_model, catalog)):
            post_save.connect(invalidate_profile, model)
            post_delete.connect(invalidate_profile, model)
