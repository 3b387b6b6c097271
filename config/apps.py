from django.apps import AppConfig

from config.celery import app


class WiringConfig(AppConfig):
    name = "config"
    label = "config"

    def ready(self) -> None:
        app.set_default()
