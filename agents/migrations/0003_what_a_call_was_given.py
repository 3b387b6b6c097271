from django.db import migrations, models

from core.migration_operations import AddColumn


class Migration(migrations.Migration):

    dependencies = [
        ('agents', '0002_catalog_and_pricing'),
    ]

    operations = [
        AddColumn(
            model_name='trace',
            name='gap',
            field=models.TextField(blank=True, verbose_name='unanswered question'),
        ),
        AddColumn(
            model_name='trace',
            name='lookups',
            field=models.JSONField(default=list, verbose_name='lookups'),
        ),
        AddColumn(
            model_name='trace',
            name='passages',
            field=models.JSONField(default=list, verbose_name='passages'),
        ),
        AddColumn(
            model_name='trace',
            name='searches',
            field=models.JSONField(default=list, verbose_name='searches'),
        ),
    ]
