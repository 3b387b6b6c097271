from django.apps import AppConfig, apps
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _


class AgentsConfig(AppConfig):
    name = "agents"
    label = "agents"
    verbose_name = _("Agents")

    def ready(self) -> None:
        from agents.llm.health import is_first_model_up, is_model_up
        from agents.profile import invalidate_profile
        from core.web import health

        health.PROBES["model"] = is_model_up
        health.PROBES["first_model"] = is_first_model_up

        catalog = (
            "Service",
            "Parameter",
            "ExtraColumn",
            "Adjustment",
            "RegistrationField",
            "Article",
            "Lookup",
        )
        shared = map(apps.get_model, ("core.Company", "core.Department"))
        for model in (*shared, *map(self.get_model, catalog)):
            post_save.connect(invalidate_profile, model)
            post_delete.connect(invalidate_profile, model)
