from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command

from config.server import serve


class Command(BaseCommand):
    help = "Run the web server. Without REDIS_URL it also migrates and runs the workers and beat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            call_command("migrate", verbosity=0)
        self.stdout.write(f"Balcão: http://{host}:{port}/")
        self.stdout.flush()
        serve(host, port)
