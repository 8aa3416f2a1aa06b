from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battleofcards", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="cardgame",
            name="session_key",
            field=models.CharField(
                blank=True, db_default="", default="", editable=False, max_length=40
            ),
        ),
        migrations.AddField(
            model_name="cardgame",
            name="struck_for",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=200, verbose_name="struck for"
            ),
        ),
        migrations.AddIndex(
            model_name="cardgame",
            index=models.Index(fields=["finished_at"], name="battleofcards_by_time"),
        ),
    ]
