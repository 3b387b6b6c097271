from django.db import migrations, models

from core.migration_operations import AddColumn


class Migration(migrations.Migration):

    dependencies = [
        ('conversations', '0002_number_problems_and_mobile_keys'),
    ]

    operations = [
        AddColumn(
            model_name='session',
            name='adjustments',
            field=models.JSONField(blank=True, default=list, verbose_name='adjustments'),
        ),
        AddColumn(
            model_name='session',
            name='items',
            field=models.JSONField(blank=True, default=list, verbose_name='items'),
        ),
        AddColumn(
            model_name='session',
            name='passage_ids',
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name='session',
            name='quote',
            field=models.JSONField(blank=True, null=True, verbose_name='quote'),
        ),
        AddColumn(
            model_name='session',
            name='quote_edited',
            field=models.BooleanField(default=False),
        ),
    ]
