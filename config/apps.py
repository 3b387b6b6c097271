from django.apps import AppConfig

import core.checks  # noqa: F401  (importing it registers them)
from config.celery import app


class WiringConfig(AppConfig):
    name = "config"
    label = "config"

    def ready(self) -> None:
        app.set_default()
