from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _


class HandoffConfig(AppConfig):
    name = "handoff"
    label = "handoff"
    verbose_name = _("Integrations")

    def ready(self) -> None:
        import handoff.search.sources  # noqa: F401 (it registers on import)
        from agents.profile import invalidate_profile

        for signal in (post_save, post_delete):  # the wanted types are cached by revision
            signal.connect(invalidate_profile, self.get_model("WebhookEndpoint"))
