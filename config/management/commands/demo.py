import os
import shutil
import sqlite3
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from config.server import require_free_port, serve
from demo import startup

HOST = "127.0.0.1"  # anyone who reaches the demo can enter as its administrator
LOCK = "running.lock"


class Command(BaseCommand):
    help = "Runs a sample company with simulated providers, apart from any real data."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--reset", action="store_true", help="Erase the demo's data first.")

    def handle(self, *args: Any, port: int, reset: bool, **options: Any) -> None:
        if not 0 < port < 65536:
            raise CommandError("--port takes a number from 1 to 65535.")
        require_free_port(HOST, port)  # before anything is erased or pointed at it
        with closing(_lock_folder()):
            if reset:
                _erase_data()
            # Through the environment too, for a serving process that reads the settings anew.
            settings.PUBLIC_URL = os.environ["BALCAO_DEMO_URL"] = f"http://{HOST}:{port}"
            self.stdout.write("Preparing the demo...")
            self.stdout.flush()
            call_command("migrate", verbosity=0)
            startup.prepare()
            serve(HOST, port, on_start=startup.open_doors)


def _lock_folder() -> sqlite3.Connection:
    """SQLite's lock works on every system and ends with the process, however that ends."""
    lock = sqlite3.connect(settings.DATA_DIR / LOCK, timeout=0)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        lock.close()
        raise CommandError(f"The demo is already running on {settings.DATA_DIR}.") from None
    return lock


def _erase_data() -> None:
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)
    for path in (*settings.DATA_DIR.glob("balcao.sqlite3*"), startup.seeded_mark()):
        path.unlink(missing_ok=True)
