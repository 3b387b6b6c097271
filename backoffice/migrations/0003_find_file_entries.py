"""Tells from the audit trail and the admin's history which stored rows a company file made."""

from typing import Any

from django.db import migrations

ADDITION = 1  # in the admin's history
SECTIONS = {
    "agents.service": "services",
    "agents.parameter": "services",
    "agents.registrationfield": "registration",
    "agents.article": "knowledge",
    "handoff.cannedreply": "canned_replies",
    "conversations.number": "whatsapp",
    "sac.account": "mercadolivre",
    "handoff.webhookendpoint": "webhooks",
}


def find_file_entries(apps: Any, schema_editor: Any) -> None:
    trail = apps.get_model("core.AuditEntry").objects
    added = apps.get_model("admin.LogEntry").objects.filter(action_flag=ADDITION)
    entry = apps.get_model("backoffice.FileEntry")

    def recorded(action: str, key: str) -> set[str]:
        rows = trail.filter(action=action).values_list("data", flat=True)
        return {value for data in rows for value in data.get(key, [])}

    def not_by_hand(label: str) -> Any:
        by_hand = added.filter(content_type__model=label.partition(".")[2])
        ids = list(by_hand.values_list("object_id", flat=True))
        return apps.get_model(label).objects.exclude(pk__in=ids)

    made = {label: not_by_hand(label) for label in SECTIONS}
    services = made["agents.service"].exclude(code__in=recorded("CATALOG_IMPORTED", "new"))
    made["agents.service"] = services
    made["agents.parameter"] = made["agents.parameter"].filter(service__in=services)
    connected = trail.filter(action="SAC_ACCOUNT_CONNECTED", data__new=True)
    made["sac.account"] = made["sac.account"].exclude(seller_id__in=connected.values("external_id"))

    imported = recorded("COMPANY_IMPORTED", "sections")
    entry.objects.bulk_create(
        (
            entry(model=label, row=pk)
            for label, rows in made.items()
            if SECTIONS[label] in imported
            for pk in rows.values_list("pk", flat=True)
        ),
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("agents", "0001_initial"),
        ("backoffice", "0002_file_entries"),
        ("conversations", "0001_initial"),
        ("core", "0001_initial"),
        ("handoff", "0001_initial"),
        ("sac", "0001_initial"),
    ]

    operations = [migrations.RunPython(find_file_entries, migrations.RunPython.noop)]
