from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("conversations", "0003_items_and_quote"),
    ]

    operations = [
        migrations.AddField(
            model_name="session",
            name="seen_quote",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
