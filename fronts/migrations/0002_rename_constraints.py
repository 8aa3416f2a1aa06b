from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fronts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="battles_one_entry",
        ),
        migrations.RemoveConstraint(
            model_name="seasonscore",
            name="battles_one_season_score",
        ),
        migrations.RenameIndex(
            model_name="entry",
            new_name="fronts_entries_by_place",
            old_name="battles_entries_by_place",
        ),
        migrations.RenameIndex(
            model_name="entry",
            new_name="fronts_entries_by_address",
            old_name="battles_entries_by_address",
        ),
        migrations.RenameIndex(
            model_name="seasonscore",
            new_name="fronts_season_table",
            old_name="battles_season_table",
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("commander", "tournament"), name="fronts_one_entry"
            ),
        ),
        migrations.AddConstraint(
            model_name="seasonscore",
            constraint=models.UniqueConstraint(
                fields=("commander", "season"), name="fronts_one_season_score"
            ),
        ),
    ]
