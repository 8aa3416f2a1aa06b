from datetime import date, timedelta

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone

import heroes_lib.limits
import heroes_lib.tokens


def in_two_weeks() -> date:
    return timezone.now().date() + timedelta(weeks=2)


class Migration(migrations.Migration):
    dependencies = [
        ("armies", "0004_delete_nametail"),
    ]

    operations = [
        migrations.CreateModel(
            name="HiddenName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField(unique=True)),
                ("skeleton", models.TextField(db_index=True)),
            ],
            options={
                "verbose_name": "hidden name",
                "verbose_name_plural": "hidden names",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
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
                        default=heroes_lib.tokens.new_token,
                        editable=False,
                        max_length=22,
                        unique=True,
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        help_text="Only admins see this.", max_length=60, verbose_name="for whom"
                    ),
                ),
                (
                    "places",
                    heroes_lib.limits.BoundedField(
                        default=30,
                        help_text="How many can sign up with it.",
                        least=1,
                        most=100000,
                        verbose_name="places",
                    ),
                ),
                (
                    "used",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="signed up"
                    ),
                ),
                (
                    "last_day",
                    models.DateField(
                        default=in_two_weeks,
                        help_text="Days end at midnight UTC.",
                        verbose_name="last day",
                    ),
                ),
            ],
            options={
                "verbose_name": "invitation",
                "verbose_name_plural": "invitations",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="LadderPhrase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("english", models.CharField(max_length=200, unique=True)),
                ("russian", models.CharField(max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("open", "Open to everyone"),
                            ("invitation", "By invitation link"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="sign-up",
                    ),
                ),
                (
                    "announcement_en",
                    models.TextField(blank=True, max_length=300, verbose_name="in English"),
                ),
                (
                    "announcement_ru",
                    models.TextField(blank=True, max_length=300, verbose_name="in Russian"),
                ),
                (
                    "announced_until",
                    models.DateField(
                        blank=True,
                        help_text="Days end at midnight UTC.",
                        null=True,
                        verbose_name="last day",
                    ),
                ),
            ],
            options={
                "verbose_name": "sign-up and announcement",
                "verbose_name_plural": "sign-up and announcement",
            },
        ),
        migrations.CreateModel(
            name="UnitPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("png", models.BinaryField()),
                ("digest", models.CharField(max_length=64)),
            ],
            options={
                "verbose_name": "picture",
                "verbose_name_plural": "pictures",
            },
        ),
        migrations.CreateModel(
            name="Rung",
            fields=[],
            options={
                "verbose_name": "rung of the ladder",
                "verbose_name_plural": "the ladder",
                "ordering": ["ladder_rank"],
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("armies.commander",),
        ),
        migrations.AlterModelOptions(
            name="commander",
            options={
                "permissions": [("moderate", "Can bar, rename and strike a score")],
                "verbose_name": "commander",
                "verbose_name_plural": "commanders",
            },
        ),
        migrations.AddField(
            model_name="commander",
            name="barred_for",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=200, verbose_name="barred for"
            ),
        ),
        migrations.AddField(
            model_name="commander",
            name="is_moderator",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Can bar and rename players and strike scores, and nothing else.",
                verbose_name="moderator",
            ),
        ),
        migrations.AddField(
            model_name="commander",
            name="username_skeleton",
            field=models.TextField(db_default="", db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="cards_battle_enabled",
            field=models.BooleanField(
                db_default=True, default=True, verbose_name="Battle of Cards"
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="cards_donsol_enabled",
            field=models.BooleanField(db_default=True, default=True, verbose_name="Donsol"),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="cards_scoundrel_enabled",
            field=models.BooleanField(db_default=True, default=True, verbose_name="Scoundrel"),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="note",
            field=models.CharField(blank=True, max_length=120, verbose_name="note"),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="reason",
            field=models.CharField(
                choices=[
                    ("start", "Starting gold"),
                    ("income", "Hourly income"),
                    ("recruits", "Recruits"),
                    ("loot", "Loot"),
                    ("ladder", "Loot from a computer commander"),
                    ("cards", "A win at cards"),
                    ("admin", "By the admin"),
                ],
                max_length=10,
                verbose_name="reason",
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(fields=["created_at"], name="armies_ledger_by_time"),
        ),
        migrations.AddField(
            model_name="hiddenname",
            name="commander",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="hidden_names",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.CheckConstraint(
                condition=models.Q(("places__range", (1, 100000))),
                name="armies_invitation_places_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("id", 1)), name="armies_sitesettings_one_row"
            ),
        ),
        migrations.AddField(
            model_name="unitpicture",
            name="unit_type",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="picture",
                to="armies.unittype",
            ),
        ),
    ]
