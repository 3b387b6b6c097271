from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SacConfig(AppConfig):
    name = "sac"
    label = "sac"
    verbose_name = _("Mercado Livre")
