from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.db import models, transaction
from django.utils.translation import gettext as _

from core import audit
from core.encryption import SecretField, UnreadableSecret
from core.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Encrypts every stored secret again with the current BALCAO_SECRET_KEY."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        rotated, unreadable = 0, []
        for row, name in _stored_secrets():
            if isinstance(getattr(row, name), UnreadableSecret):
                unreadable.append(f"{row._meta.verbose_name} {row}: {name}")
            elif getattr(row, name):
                row.save(update_fields=[name])
                rotated += 1
        if unreadable:
            advice = _(
                "Nothing was changed: no key opens these secrets. Put the old key in "
                "BALCAO_OLD_SECRET_KEYS, or enter them again."
            )
            raise CommandError("\n  ".join([advice, *unreadable]))
        audit.record("SECRETS_ROTATED", actor=None, count=rotated)
        self.stdout.write(_("Secrets encrypted with the current key: %d") % rotated)


def _stored_secrets() -> Iterator[tuple[models.Model, str]]:
    for model in apps.get_models():
        names = [field.name for field in model._meta.fields if isinstance(field, SecretField)]
        if names:
            for row in model._default_manager.select_for_update():
                yield from ((row, name) for name in names)
