"""Tables as the migrations describe them, so that a backup outlives the models that made it."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from backoffice.backup.archive import too_new

Migrations = list[tuple[str, str]]


def applied_migrations() -> Migrations:
    loader = MigrationLoader(connection)
    return sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)


def tables_at(migrations: Migrations) -> dict[str, type[Model]]:
    state = MigrationLoader(connection).project_state(migrations)
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def migrate_to(migrations: Migrations) -> None:
    """Leaves exactly these applied, undoing later ones if `migrate` has already run."""
    executor = MigrationExecutor(connection)
    graph, wanted = executor.loader.graph, set(migrations)
    if not wanted <= set(graph.nodes):
        raise too_new()
    in_order = [step for step, _ in executor.migration_plan(graph.leaf_nodes(), clean_start=True)]
    applied = set(executor.loader.applied_migrations)
    for keys, backwards in ((applied - wanted, True), (wanted - applied, False)):
        steps = reversed(in_order) if backwards else in_order
        if plan := [(step, backwards) for step in steps if (step.app_label, step.name) in keys]:
            MigrationExecutor(connection).migrate(migrations, plan=plan)
