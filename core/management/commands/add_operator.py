import os
import sys
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.db import transaction
from django.utils.translation import gettext as _

from core import audit
from core.management.base import DatabaseCommand
from core.models import Role, User


class Command(DatabaseCommand):
    help = "Adds a team member. The password comes from BALCAO_PASSWORD, or else a prompt."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the username")
        parser.add_argument("--role", choices=Role.values, default=Role.OPERATOR.value)
        parser.add_argument("--email", default="", help="where handoffs are announced")

    def handle(self, *args: Any, name: str, role: str, email: str, **options: Any) -> None:
        user = User(username=name, role=role, email=email)
        try:
            user.full_clean(exclude=["password"])
            password = os.environ.get("BALCAO_PASSWORD") or _ask_for_password()
            validate_password(password, user)
        except ValidationError as error:
            raise CommandError(f"{name}: {' '.join(error.messages)}") from None
        user.set_password(password)
        with transaction.atomic():
            user.save()
            audit.record("USER_ADDED", actor=None, external_id=user.pk, role=role)
        self.stdout.write(_("%(name)s can now log in.") % {"name": user.username})


def _ask_for_password() -> str:
    if not sys.stdin.isatty():
        raise CommandError(_("Set BALCAO_PASSWORD, or run this in a terminal to type a password."))
    password = getpass(_("Password: "))
    if password != getpass(_("Password again: ")):
        raise CommandError(_("The two passwords differ."))
    return password
