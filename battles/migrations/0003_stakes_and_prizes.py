from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0002_grant_feats"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="attacker_destroyed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="battle",
            name="avenged",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="battle",
            name="defender_destroyed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="battle",
            name="harm",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="battle",
            name="loot_cut",
            field=models.CharField(blank=True, db_default="", default="", max_length=10),
        ),
        migrations.AddField(
            model_name="battle",
            name="prize",
            field=models.PositiveBigIntegerField(db_default=0, default=0, verbose_name="prize"),
        ),
        migrations.AddField(
            model_name="battle",
            name="stakes",
            field=models.PositiveSmallIntegerField(null=True, verbose_name="stakes, %"),
        ),
        migrations.AddField(
            model_name="battle",
            name="wounded",
            field=models.PositiveIntegerField(db_default=0, default=0, verbose_name="wounded"),
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(fields=["fought_at"], name="battles_by_time"),
        ),
    ]
