from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from core.auth.tokens import issue_token
from core.management.base import DatabaseCommand
from core.models import User


class Command(DatabaseCommand):
    help = "Prints a new API token for a team member. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the username")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = User.objects.filter(username=User.normalize_username(name), is_active=True).first()
        if user is None:
            raise CommandError(_("No active team member is called “%(name)s”.") % {"name": name})
        self.stdout.write(issue_token(user))
