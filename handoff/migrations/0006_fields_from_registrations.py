import json
from collections.abc import Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Exists, OuterRef, Q

BATCH = 2000
FOR_ONE = "UPDATE conversations_contact SET fields = %s WHERE id = %s AND fields = '{}'"
FOR_MANY = (
    "UPDATE conversations_contact SET fields = given.known::jsonb"
    " FROM unnest(%s::text[], %s::bigint[]) AS given(known, contact_id)"
    " WHERE id = given.contact_id AND fields = '{}'"
)


def fill_fields(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Plain SQL, because `bulk_update` spends minutes on building its own."""
    rows = _fields_by_contact(apps)
    with schema_editor.connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            if schema_editor.connection.vendor == "sqlite":  # where a statement is no round trip
                cursor.executemany(FOR_ONE, batch)
            else:
                cursor.execute(FOR_MANY, list(map(list, zip(*batch, strict=True))))


def _fields_by_contact(apps: StateApps) -> Iterator[tuple[str, int]]:
    """The last registration that was confirmed or validated, with the corrections made since."""
    fields = apps.get_model("agents", "RegistrationField").objects.filter(per_request=False)
    lasting = set(fields.values_list("key", flat=True))
    validations = apps.get_model("handoff", "LeadValidation").objects
    validated = Exists(validations.filter(session=OuterRef("pk")))
    steps = (
        apps.get_model("conversations", "Session")
        .objects.annotate(whole=Q(confirmed_at__isnull=False) | Q(validated))
        .filter(Q(whole=True) | Q(field_sources__has_key="corrected"))
        .order_by("contact_id", "created_at")
        .values_list("contact_id", "whole", "cadastral_data", "field_sources")
    )
    for contact_id, history in groupby(steps.iterator(BATCH), itemgetter(0)):
        known: dict[str, Any] = {}
        for _contact_id, whole, data, sources in history:
            corrected = {key: data.get(key) for key in sources.get("corrected", ())}
            known = data if whole else known | corrected
        if kept := {key: value for key, value in known.items() if value and key in lasting}:
            yield json.dumps(kept), contact_id


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0001_initial"),
        ("conversations", "0009_customer_records"),
        ("handoff", "0005_webhook_types"),
    ]

    operations = [migrations.RunPython(fill_fields, migrations.RunPython.noop)]
