from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.knowledge.importing import import_files, list_files
from core.errors import Refusal
from core.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Adds or replaces documents: PDF, DOCX, Markdown, text and HTML. All or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="File or folder.")
        parser.add_argument("--internal", action="store_true", help="For operators only.")

    def handle(self, *args: Any, paths: list[Path], internal: bool, **options: Any) -> None:
        listing = list_files(paths)
        for path in listing.skipped:
            self.stderr.write(f"{path}: {_('Skipped, because this kind of file is not read.')}")
        try:
            documents = import_files(listing.files, internal=internal)
        except Refusal as refusal:
            raise CommandError(f"{_('Nothing was imported.')}\n{refusal.detail}") from None
        for document in documents:
            count = document.passage_count
            passages = ngettext("%(count)d passage", "%(count)d passages", count) % {"count": count}
            self.stdout.write(f"{document.name}: {passages}. {document.get_internal_display()}.")
            if document.internal and not internal:
                kept = _("It stays internal, as it was. That can be changed in the admin.")
                self.stderr.write(f"{document.name}: {kept}")
            if document.warning:
                self.stderr.write(f"{document.name}: {document.warning}")
