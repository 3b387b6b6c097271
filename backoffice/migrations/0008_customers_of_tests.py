import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0007_contact_import"), ("conversations", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="case",
            name="customer",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="conversations.contact",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="customers",
            field=models.ManyToManyField(related_name="+", to="conversations.contact"),
        ),
    ]
