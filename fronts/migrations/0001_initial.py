"""The tables exist already: `battles` made them."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import heroes_lib.tokens


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0006_leave_fronts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Tournament",
                    fields=[
                        (
                            "day",
                            models.DateField(primary_key=True, serialize=False, verbose_name="day"),
                        ),
                        ("size", models.PositiveIntegerField(default=0, verbose_name="plans")),
                        (
                            "everyone_met",
                            models.BooleanField(
                                default=True, verbose_name="every plan met every other"
                            ),
                        ),
                        ("settled_at", models.DateTimeField(null=True, verbose_name="settled")),
                    ],
                    options={
                        "verbose_name": "tournament",
                        "verbose_name_plural": "tournaments",
                        "ordering": ["-day"],
                    },
                ),
                migrations.CreateModel(
                    name="WarHost",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("digest", models.CharField(max_length=64, unique=True)),
                        ("number", models.PositiveSmallIntegerField()),
                        ("troops", models.JSONField()),
                    ],
                ),
                migrations.CreateModel(
                    name="PendingResults",
                    fields=[
                        (
                            "tournament",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                serialize=False,
                                to="fronts.tournament",
                            ),
                        ),
                        ("rows", models.JSONField()),
                    ],
                ),
                migrations.CreateModel(
                    name="QueensMix",
                    fields=[
                        (
                            "host",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                serialize=False,
                                to="fronts.warhost",
                            ),
                        ),
                        ("plans", models.JSONField()),
                        ("shares", models.JSONField()),
                    ],
                ),
                migrations.AddField(
                    model_name="tournament",
                    name="host",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="fronts.warhost",
                        verbose_name="warriors",
                    ),
                ),
                migrations.CreateModel(
                    name="War",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "token",
                            models.CharField(
                                default=heroes_lib.tokens.new_token, max_length=22, unique=True
                            ),
                        ),
                        (
                            "lord",
                            models.CharField(
                                blank=True,
                                choices=[
                                    ("even", "Sir Evenhand"),
                                    ("ram", "Baron Ironbrow"),
                                    ("reeve", "The Old Quartermaster"),
                                    ("fox", "The Fox Countess"),
                                    ("queen", "The Veiled Queen"),
                                ],
                                max_length=8,
                                verbose_name="lord",
                            ),
                        ),
                        ("first_guest", models.CharField(blank=True, db_index=True, max_length=22)),
                        (
                            "second_guest",
                            models.CharField(blank=True, db_index=True, max_length=22),
                        ),
                        (
                            "opened_at",
                            models.DateTimeField(
                                default=django.utils.timezone.now, verbose_name="opened"
                            ),
                        ),
                        ("sealed_at", models.DateTimeField(null=True)),
                        ("fought_at", models.DateTimeField(null=True, verbose_name="fought")),
                        ("first_plan", models.JSONField(null=True)),
                        ("second_plan", models.JSONField(null=True)),
                        (
                            "winner",
                            models.CharField(
                                blank=True,
                                choices=[("attacker", "challenger"), ("defender", "opponent")],
                                max_length=8,
                                verbose_name="winner",
                            ),
                        ),
                        ("fronts", models.JSONField(default=list)),
                        ("hindsight", models.JSONField(default=dict)),
                        (
                            "first",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                                verbose_name="challenger",
                            ),
                        ),
                        (
                            "host",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.PROTECT,
                                to="fronts.warhost",
                                verbose_name="warriors",
                            ),
                        ),
                        (
                            "previous",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="rematches",
                                to="fronts.war",
                            ),
                        ),
                        (
                            "second",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                                verbose_name="opponent",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name": "war of three fronts",
                        "verbose_name_plural": "wars of three fronts",
                        "ordering": ["-id"],
                    },
                ),
                migrations.CreateModel(
                    name="Entry",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "lord",
                            models.CharField(
                                blank=True,
                                choices=[
                                    ("even", "Sir Evenhand"),
                                    ("ram", "Baron Ironbrow"),
                                    ("reeve", "The Old Quartermaster"),
                                    ("fox", "The Fox Countess"),
                                    ("queen", "The Veiled Queen"),
                                ],
                                max_length=8,
                            ),
                        ),
                        ("plan", models.JSONField()),
                        ("sealed_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("address", models.CharField(blank=True, max_length=40)),
                        ("is_extra", models.BooleanField(default=False)),
                        ("place", models.PositiveIntegerField(null=True)),
                        ("points", models.PositiveSmallIntegerField(default=0)),
                        ("won", models.PositiveIntegerField(default=0)),
                        ("drawn", models.PositiveIntegerField(default=0)),
                        ("lost", models.PositiveIntegerField(default=0)),
                        ("prize", models.PositiveBigIntegerField(default=0)),
                        ("rating", models.IntegerField(default=0)),
                        ("rating_change", models.IntegerField(default=0)),
                        (
                            "commander",
                            models.ForeignKey(
                                db_index=False,
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="entries",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "tournament",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="entries",
                                to="fronts.tournament",
                            ),
                        ),
                    ],
                    options={
                        "indexes": [
                            models.Index(
                                fields=["tournament", "place"], name="battles_entries_by_place"
                            ),
                            models.Index(
                                fields=["tournament", "address"], name="battles_entries_by_address"
                            ),
                        ],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("commander", "tournament"), name="battles_one_entry"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="SeasonScore",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("season", models.DateField()),
                        ("points", models.PositiveIntegerField(default=0)),
                        ("days", models.PositiveSmallIntegerField(default=0)),
                        ("rating", models.IntegerField()),
                        (
                            "commander",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="season_scores",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "indexes": [
                            models.Index(
                                fields=["season", "-points", "id"], name="battles_season_table"
                            )
                        ],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("commander", "season"), name="battles_one_season_score"
                            )
                        ],
                    },
                ),
            ]
        )
    ]
