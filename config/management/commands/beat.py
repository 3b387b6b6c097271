from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config import workers


class Command(BaseCommand):
    help = "Publish the periodic sweeps to Redis. One is enough."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("REDIS_URL is not set. Without it, `serve` runs the beat itself.")
        workers.run_until_signalled(workers.start_beat())
