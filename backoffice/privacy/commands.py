from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from core.errors import Refusal
from core.management.base import DatabaseCommand


class PersonCommand(DatabaseCommand):
    """A command about one WhatsApp contact or one Mercado Livre buyer."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("--contact", metavar="ID", help="a phone, or another WhatsApp id")
        who.add_argument("--buyer", metavar="ID", help="a Mercado Livre user id")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
