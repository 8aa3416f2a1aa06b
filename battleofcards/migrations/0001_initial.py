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
            name="DailyDeal",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("deck", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="CardGame",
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
                ("guest_key", models.CharField(blank=True, db_index=True, max_length=22)),
                (
                    "rules",
                    models.CharField(
                        choices=[
                            ("battle", "Battle of Cards"),
                            ("scoundrel", "Scoundrel"),
                            ("donsol", "Donsol"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("random", "Random deal"),
                            ("winnable", "Winnable deal"),
                            ("daily", "Daily deal"),
                            ("shared", "Known deal"),
                            ("practice", "Practice"),
                        ],
                        max_length=10,
                    ),
                ),
                ("first_attempt", models.BooleanField(default=False)),
                ("deck", models.TextField()),
                ("moves", models.TextField(blank=True)),
                ("hinted", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "In progress"),
                            ("won", "Won"),
                            ("dead", "Lost"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("score", models.SmallIntegerField(null=True)),
                ("gold", models.PositiveIntegerField(default=0)),
                (
                    "unpaid",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("not_won", "Only a win earns gold."),
                            (
                                "guest",
                                "Guests earn no gold. Signed in, a win pays for your armies.",
                            ),
                            ("seen", "No gold: only a fresh deal that nobody else has seen pays."),
                            ("hinted", "No gold: this game was played with a hint."),
                            (
                                "day_limit",
                                "No gold: today's paid wins are used up, until midnight UTC.",
                            ),
                            ("off", "No gold: card wins don't pay on this site."),
                        ],
                        max_length=10,
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("parked_game", models.JSONField(null=True)),
                ("review", models.JSONField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="card_games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "daily",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="battleofcards.dailydeal",
                    ),
                ),
            ],
            options={
                "verbose_name": "card game",
                "verbose_name_plural": "card games",
                "ordering": ["-finished_at", "-id"],
                "indexes": [
                    models.Index(fields=["daily", "-score"], name="battleofcards_daily_scores")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("first_attempt", True)),
                        fields=("player", "daily"),
                        name="battleofcards_one_first_attempt",
                    )
                ],
            },
        ),
    ]
