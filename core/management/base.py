from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _


class DatabaseCommand(BaseCommand):
    """A command that says what to do when the database is not ready, instead of a traceback."""

    requires_system_checks = []
    requires_migrations_checks = True

    def check_migrations(self) -> None:
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            raise CommandError(_("Cannot reach the database: %s") % error) from None
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError(_("The database is not up to date. Run the “migrate” command."))
