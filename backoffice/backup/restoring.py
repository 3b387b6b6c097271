from zipfile import ZipFile

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, connection, transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from backoffice.backup import holding, media, rows, schema
from backoffice.backup.archive import Manifest, member_of, read_manifest
from core.encryption import SecretField, UnreadableSecret
from core.errors import Conflict, Invalid

FILLED_BY_MIGRATE = {"django_content_type", "auth_permission"}


def restore(archive: ZipFile, *, resume: bool, without_secrets: bool) -> tuple[Manifest, int]:
    """All or nothing, schema changes included. Also returns how much was left for a person."""
    manifest = read_manifest(archive)
    _require_empty_database()
    # SQLite changes a schema inside a transaction only if its checks were turned off before it.
    with media.unpacked(archive), connection.constraint_checks_disabled(), transaction.atomic():
        schema.migrate_to(manifest.migrations)
        models = schema.tables_at(manifest.migrations)
        _load(archive, manifest, models)
        if not without_secrets and any(map(_has_unreadable_secrets, models.values())):
            detail = _(
                "The secret key does not open this backup's secrets. Set BALCAO_SECRET_KEY to the "
                "key that it was made with, or pass --without-secrets and enter them again."
            )
            raise Invalid("wrong_key", detail)
        ContentType.objects.clear_cache()
        call_command("migrate", verbosity=0)  # which also builds the search indexes
        held = 0 if resume else holding.hold_unfinished_work()
        connection.check_constraints()
    return manifest, held


def _require_empty_database() -> None:
    if not (migrations := schema.applied_migrations()):
        return
    for table, model in schema.tables_at(migrations).items():
        if table not in FILLED_BY_MIGRATE and model._base_manager.exists():
            detail = _("Restoring needs an empty database, and this one has rows in %s.") % table
            raise Conflict("not_empty", detail)


def _load(archive: ZipFile, manifest: Manifest, models: dict[str, type[Model]]) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # a migration leaves the keys it adds immediate
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for name in models:  # what migrations put there comes back under the backup's ids
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
        for name, model in models.items():
            _load_table(archive, manifest, name, model)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _load_table(archive: ZipFile, manifest: Manifest, name: str, model: type[Model]) -> None:
    table = manifest.tables[name]
    try:
        with archive.open(member_of(name)) as lines:
            rows.load(model, table.columns, lines)
    except DataError as error:  # SQLite stores values that PostgreSQL refuses
        detail = _("The database refused a value in %(table)s: %(error)s")
        raise Invalid("refused", detail % {"table": name, "error": error}) from None
    if model._base_manager.count() != table.rows:
        raise Invalid("incomplete", _("The backup lacks rows of %s.") % name)


def _has_unreadable_secrets(model: type[Model]) -> bool:
    return any(
        isinstance(value, UnreadableSecret)
        for field in model._meta.local_fields
        if isinstance(field, SecretField)
        for value in model._base_manager.values_list(field.name, flat=True)
    )
