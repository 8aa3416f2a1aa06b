import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import heroes_lib.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Battle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=heroes_lib.tokens.new_token, max_length=22, unique=True
                    ),
                ),
                (
                    "fought_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "rules",
                    models.CharField(
                        choices=[
                            ("basic", "Basic"),
                            ("armored", "Armored"),
                            ("tactical", "Tactical"),
                        ],
                        max_length=20,
                        verbose_name="rule set",
                    ),
                ),
                ("attacking_army_id", models.BigIntegerField()),
                ("defending_army_id", models.BigIntegerField()),
                (
                    "against_computer",
                    models.BooleanField(default=False, verbose_name="against the computer"),
                ),
                (
                    "winner",
                    models.CharField(
                        blank=True,
                        choices=[("attacker", "attacker"), ("defender", "defender")],
                        max_length=8,
                        verbose_name="winner",
                    ),
                ),
                ("loot", models.PositiveBigIntegerField(default=0, verbose_name="loot")),
                ("rating_change", models.IntegerField(null=True, verbose_name="rating change")),
                ("unread", models.BooleanField(default=False)),
                ("report", models.JSONField()),
                ("attacker_name", models.CharField(max_length=30, verbose_name="attacker")),
                ("defender_name", models.CharField(max_length=30, verbose_name="defender")),
                ("attacker_losses", models.PositiveIntegerField(verbose_name="attacker's losses")),
                ("defender_losses", models.PositiveIntegerField(verbose_name="defender's losses")),
                ("attacker_fled", models.BooleanField(default=False)),
                ("defender_fled", models.BooleanField(default=False)),
                ("search_key", models.TextField()),
                (
                    "attacker",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="attacks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "defender",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="defences",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "battle report",
                "verbose_name_plural": "battle reports",
                "ordering": ["-fought_at", "-id"],
                "indexes": [
                    models.Index(fields=["attacker", "fought_at"], name="battles_by_attacker"),
                    models.Index(fields=["defender", "fought_at"], name="battles_by_defender"),
                ],
            },
        ),
    ]
