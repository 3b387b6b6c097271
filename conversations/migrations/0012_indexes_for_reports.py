import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('conversations', '0011_announcements'),
        ('core', '0004_notices_and_consent'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name='outofportfoliodemand',
            name='created_at',
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name='created at'),
        ),
        migrations.AddIndex(
            model_name='session',
            index=models.Index(condition=models.Q(('handed_off_at__isnull', False)), fields=['handed_off_at'], name='session_handed_off'),
        ),
        migrations.AddIndex(
            model_name='transition',
            index=models.Index(condition=models.Q(('cause', 'operator')), fields=['at'], name='operator_acts'),
        ),
    ]
