"""For migrations of the tables that grow with every message."""

from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import ProjectState


class AddColumn(migrations.AddField):
    """Adds a field that is not null, has a constant default and no index, in an instant.

    On SQLite, `AddField` would copy the whole table, whose search index must then be built again.
    """

    def database_forwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        database = schema_editor.connection
        if database.vendor != "sqlite":
            return super().database_forwards(app_label, schema_editor, from_state, to_state)
        meta = to_state.apps.get_model(app_label, self.model_name)._meta
        field: Any = meta.get_field(self.name)
        default = field.get_db_prep_save(field.get_default(), database)
        with database.cursor() as cursor:  # a table's definition takes no parameters
            (literal,) = cursor.execute("SELECT quote(%s)", [default]).fetchone()
        check = field.db_check(database)
        return schema_editor.execute(
            f'ALTER TABLE "{meta.db_table}" ADD COLUMN "{field.column}" {field.db_type(database)}'
            f" NOT NULL DEFAULT {literal}{f' CHECK ({check})' if check else ''}",
            None,
        )
