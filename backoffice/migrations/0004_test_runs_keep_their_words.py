"""A trial holds these same words, and goes when their customer is erased. A trace would stay."""

from typing import Any

from django.db import migrations


def empty_traces(apps: Any, schema_editor: Any) -> None:
    traces = apps.get_model("agents.Trace").objects.filter(subject="evaluation")
    traces.update(output="", detail="")


class Migration(migrations.Migration):
    dependencies = [("agents", "0001_initial"), ("backoffice", "0003_find_file_entries")]

    operations = [migrations.RunPython(empty_traces, migrations.RunPython.noop)]
