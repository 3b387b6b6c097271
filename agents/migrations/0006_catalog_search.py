import agents.models.catalog_words
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from core.fulltext import index


def fill_words(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for item in apps.get_model("agents", "Service").objects.iterator():
        item.save(update_fields=["words"])


def drop_index(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    index.uninstall("search_catalog", schema_editor.connection)


class Migration(migrations.Migration):

    dependencies = [
        ('agents', '0005_lookups'),
    ]

    operations = [
        migrations.AlterModelOptions(
            name='service',
            options={'ordering': ['position', 'id'], 'verbose_name': 'catalog item', 'verbose_name_plural': 'catalog items'},
        ),
        migrations.AddField(
            model_name='service',
            name='words',
            field=agents.models.catalog_words.WordsField(blank=True, default='', editable=False),
        ),
        migrations.RunPython(fill_words, drop_index),
    ]
