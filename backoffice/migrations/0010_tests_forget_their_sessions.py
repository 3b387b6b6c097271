from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0009_find_customers_of_tests")]

    operations = [
        migrations.RemoveField(model_name="case", name="source"),
        migrations.RemoveField(model_name="run", name="sources"),
    ]
