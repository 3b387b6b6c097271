"""Apart from its neighbours: PostgreSQL alters no table with pending checks of its rows."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def find_customers(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    cases = apps.get_model("backoffice.Case").objects
    for pk, contact_id in list(cases.exclude(source=None).values_list("pk", "source__contact")):
        cases.filter(pk=pk).update(customer=contact_id)
    runs = apps.get_model("backoffice.Run")
    pairs = runs.sources.through.objects.values_list("run", "session__contact").distinct()
    link = runs.customers.through
    link.objects.bulk_create(
        [link(run_id=run, contact_id=contact) for run, contact in pairs], ignore_conflicts=True
    )


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0008_customers_of_tests")]

    operations = [migrations.RunPython(find_customers, migrations.RunPython.noop)]
