import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("armies", "0012_march")]
    operations = [
        migrations.AlterModelOptions(
            "commander",
            {
                "permissions": [("moderate", "Can ban, rename and strike a score")],
                "verbose_name": "commander",
                "verbose_name_plural": "commanders",
            },
        ),
        migrations.RenameField("commander", "barred_for", "banned_for"),
        migrations.AlterField(
            "commander",
            "banned_for",
            models.CharField("banned for", blank=True, db_default="", default="", max_length=200),
        ),
        migrations.AlterField(
            "commander",
            "is_moderator",
            models.BooleanField(
                "moderator",
                db_default=False,
                default=False,
                help_text="Can ban and rename players and strike scores, and nothing else.",
            ),
        ),
        migrations.AddField(
            "commander",
            "is_renamed_untold",
            models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AlterField(
            "hiddenname",
            "commander",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                django.db.models.deletion.SET_NULL,
                null=True,
                related_name="hidden_names",
            ),
        ),
    ]
