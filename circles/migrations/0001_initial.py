import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import heroes_lib.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0004_skeletons"),
        ("battleofcards", "0009_answers_and_rounds"),
        ("fronts", "0005_war_army"),
        ("march", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Circle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=30, verbose_name="name")),
                ("name_key", models.TextField(blank=True, editable=False)),
                ("is_name_fixed", models.BooleanField(default=False, editable=False)),
                (
                    "link",
                    models.CharField(
                        default=heroes_lib.tokens.new_token,
                        editable=False,
                        max_length=22,
                        unique=True,
                    ),
                ),
                (
                    "duel",
                    models.CharField(
                        blank=True, editable=False, max_length=40, null=True, unique=True
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(default="UTC", max_length=64, verbose_name="time zone"),
                ),
                ("next_daily_at", models.DateTimeField(editable=False, null=True)),
                ("next_pick", models.CharField(blank=True, editable=False, max_length=30)),
                (
                    "opened_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="opened"
                    ),
                ),
                (
                    "active_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        editable=False,
                        verbose_name="last active",
                    ),
                ),
            ],
            options={
                "verbose_name": "circle",
                "verbose_name_plural": "circles",
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=30, verbose_name="name")),
                ("name_key", models.TextField(blank=True, editable=False)),
                ("is_name_fixed", models.BooleanField(default=False, editable=False)),
                (
                    "key",
                    models.CharField(
                        default=heroes_lib.tokens.new_token,
                        editable=False,
                        max_length=22,
                        unique=True,
                    ),
                ),
                ("figure", models.PositiveSmallIntegerField(default=0)),
                ("is_organiser", models.BooleanField(default=False, verbose_name="organiser")),
                ("has_left", models.BooleanField(default=False, verbose_name="has left")),
                ("removed_under", models.CharField(blank=True, max_length=22)),
                (
                    "circle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="circles.circle",
                    ),
                ),
                (
                    "commander",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.guest",
                    ),
                ),
            ],
            options={
                "verbose_name": "member of a circle",
                "verbose_name_plural": "members of circles",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("length", models.PositiveSmallIntegerField(null=True)),
                ("is_over", models.BooleanField(default=False)),
                (
                    "circle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contests",
                        to="circles.circle",
                    ),
                ),
                ("winners", models.ManyToManyField(related_name="victories", to="circles.member")),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "game",
                    models.CharField(
                        choices=[("cards", "cards"), ("march", "march"), ("fronts", "fronts")],
                        max_length=10,
                    ),
                ),
                ("variant", models.CharField(blank=True, max_length=20)),
                ("setup", models.JSONField()),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closes_at", models.DateTimeField()),
                ("is_scored", models.BooleanField(default=False)),
                (
                    "circle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="circles.circle",
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="circles.contest",
                    ),
                ),
                (
                    "army",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="fronts.wararmy",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("plan", models.JSONField(null=True)),
                ("won", models.BooleanField(default=False)),
                ("score", models.IntegerField(null=True)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("points", models.PositiveSmallIntegerField(null=True)),
                ("is_seen", models.BooleanField(default=False)),
                (
                    "card_game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="battleofcards.cardgame",
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="march.run",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="circles.member",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="circles.round",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("commander", "circle"), name="circles_one_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("guest", "circle"), name="circles_one_guest_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_organiser", True)),
                fields=("circle",),
                name="circles_one_organiser",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("circle", "number"), name="circles_round_numbers"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_scored", False)),
                fields=("circle",),
                name="circles_one_round_at_a_time",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("is_seen", False)), fields=["member"], name="circles_unseen"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("round", "member"), name="circles_one_attempt"
            ),
        ),
    ]
