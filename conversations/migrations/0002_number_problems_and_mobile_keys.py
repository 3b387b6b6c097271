from django.db import migrations, models
from django.db.migrations.state import StateApps

WITHOUT_MOBILE_DIGIT = {r"^52[2-9][0-9]{9}$": "1", r"^54[1-3][0-9]{9}$": "9"}


def respell_keys(apps: StateApps, schema_editor: object) -> None:
    """Mexican and Argentine ids now have one spelling. A contact that already has it keeps it."""
    ids = apps.get_model("conversations", "ContactId").objects
    items = apps.get_model("conversations", "WebhookItem").objects
    for pattern, digit in WITHOUT_MOBILE_DIGIT.items():
        for old in list(ids.filter(key__regex=pattern).values_list("key", flat=True)):
            new = f"{old[:2]}{digit}{old[2:]}"
            if not ids.filter(key=new).exists():
                ids.filter(key=old).update(key=new)
                items.filter(sender=old).update(sender=new)


class Migration(migrations.Migration):

    dependencies = [
        ('conversations', '0001_initial'),
    ]

    operations = [
        migrations.AlterField(
            model_name='number',
            name='problem',
            field=models.CharField(blank=True, choices=[('disconnected', 'Disconnected'), ('credentials', 'Token expired or wrong'), ('restricted', 'Restricted by the provider'), ('dropping', 'The connection keeps dropping'), ('undelivered', 'The provider is not delivering')], editable=False, max_length=16, verbose_name='problem'),
        ),
        migrations.RunPython(respell_keys, migrations.RunPython.noop),
    ]
