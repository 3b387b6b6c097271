import io
import sys
from typing import Any

from backoffice.company_file.exporting import export_parts
from core.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Prints the company as a file that import_company reads, without secrets."

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # whatever the console's code page
        for part in export_parts():
            self.stdout.write(part, ending="")
