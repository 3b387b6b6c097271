import logging
import time
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import Error, connection

from config.server import serve
from core import disk

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the web server. Without REDIS_URL it also migrates and runs the workers and beat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            _migrate_when_there_is_room()
        # From a thread, so that a log on a full disk does not stop the start.
        serve(host, port, on_start=partial(print, f"Balcão: http://{host}:{port}/", flush=True))


def _migrate_when_there_is_room() -> None:
    while True:
        try:
            call_command("migrate", verbosity=0)
        except Error as error:
            if not disk.ran_out(error):
                raise
            logger.error("The disk is full. Balcão starts as soon as there is room.")
            connection.close()
            time.sleep(settings.TICK_SECONDS)
        else:
            return
