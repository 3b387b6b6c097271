import gc
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config import workers


class Command(BaseCommand):
    help = "Run turns, sends and other jobs from Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("REDIS_URL is not set. Without it, `serve` runs the worker itself.")
        gc.freeze()  # what is loaded by now stays, so the collector need not walk it
        workers.run_until_signalled(workers.start_workers())
