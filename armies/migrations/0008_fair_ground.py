import django.db.models.deletion
import django.db.models.functions.datetime
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import heroes_lib.limits


class Migration(migrations.Migration):
    dependencies = [
        ("armies", "0007_feats"),
    ]

    operations = [
        migrations.CreateModel(
            name="Wounded",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("count", heroes_lib.limits.BoundedField(least=1, most=1000000)),
                ("returns_at", models.DateTimeField()),
            ],
            options={
                "verbose_name": "wounded",
                "verbose_name_plural": "wounded",
                "ordering": ["returns_at", "id"],
            },
        ),
        migrations.AddField(
            model_name="army",
            name="ground",
            field=models.CharField(
                blank=True,
                choices=[("field", "Open field"), ("walls", "Walls"), ("forest", "Forest")],
                db_default="",
                default="",
                editable=False,
                max_length=10,
                verbose_name="ground",
            ),
        ),
        migrations.AddField(
            model_name="commander",
            name="last_seen_at",
            field=models.DateTimeField(
                db_default=django.db.models.functions.datetime.Now(),
                default=django.utils.timezone.now,
                editable=False,
            ),
        ),
        migrations.AddField(
            model_name="commander",
            name="newcomer_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="commander",
            name="wounded_due_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="away_days",
            field=heroes_lib.limits.BoundedField(
                db_default=14,
                default=14,
                least=2,
                most=3650,
                verbose_name="days that count as long away",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="first_win_prize",
            field=heroes_lib.limits.BoundedField(
                db_default=50,
                default=50,
                help_text="The third rung pays three times this, once. 0 turns the prizes off.",
                least=0,
                most=1000000,
                verbose_name="prize for a first win, for each rung",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="full_shield_percent",
            field=heroes_lib.limits.BoundedField(
                db_default=25, default=25, least=0, most=100, verbose_name="full shield from, %"
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="full_stakes_percent",
            field=heroes_lib.limits.BoundedField(
                db_default=50, default=50, least=0, most=100, verbose_name="full stakes from, %"
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="infirmary_hours",
            field=heroes_lib.limits.BoundedField(
                db_default=12,
                default=12,
                least=1,
                most=720,
                verbose_name="stay in the infirmary, hours",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="infirmary_percent",
            field=heroes_lib.limits.BoundedField(
                db_default=90,
                default=90,
                help_text="They come back from the infirmary. 0 closes it.",
                least=0,
                most=100,
                verbose_name="wounded among the fallen in defence, %",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="no_shield_percent",
            field=heroes_lib.limits.BoundedField(
                db_default=5,
                default=5,
                help_text="The price of the period's losses, against all that the defender owns.",
                least=0,
                most=100,
                verbose_name="no shield up to, %",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="no_stakes_percent",
            field=heroes_lib.limits.BoundedField(
                db_default=10,
                default=10,
                help_text="The cheaper army's price, against all that the winner owns.",
                least=0,
                most=100,
                verbose_name="no stakes up to, %",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="rematch_days",
            field=heroes_lib.limits.BoundedField(
                db_default=30,
                default=30,
                help_text="Over the same player. 0 turns this off.",
                least=0,
                most=365,
                verbose_name="days for which a win halves the stakes of the next",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="revenge_chance_percent",
            field=heroes_lib.limits.BoundedField(
                db_default=50,
                default=50,
                help_text="0 offers revenge whatever the odds.",
                least=0,
                most=90,
                verbose_name="least chance for revenge, %",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="shields_follow_harm",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="A shield is shorter, or not raised, after small losses.",
                verbose_name="shields follow harm",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="sidelines_enabled",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="Admins, commanders with no warriors, and those long away.",
                verbose_name="list inactive commanders last",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="stakes_follow_risk",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="Between players, loot and rating shrink in an uneven or safe battle.",
                verbose_name="stakes follow risk",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="stationing_enabled",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="An army's ground fixes the rule set of an attack on it.",
                verbose_name="stationing",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="sure_win_percent",
            field=heroes_lib.limits.BoundedField(
                db_default=25, default=25, least=0, most=100, verbose_name="stakes of a sure win, %"
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="underdog_percent",
            field=heroes_lib.limits.BoundedField(
                db_default=75,
                default=75,
                help_text="A sure win is worth nothing over a lower-rated player whose army costs less than this part of all that the winner owns. 0 turns this off.",
                least=0,
                most=100,
                verbose_name="an underdog's army is below, %",
            ),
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
                    ("prize", "A first win on the ladder"),
                    ("cards", "A win at cards"),
                    ("admin", "By the admin"),
                ],
                max_length=10,
                verbose_name="reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_win_prize__range", (0, 1000000))),
                name="armies_gamesettings_first_win_prize_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("infirmary_percent__range", (0, 100))),
                name="armies_gamesettings_infirmary_percent_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("infirmary_hours__range", (1, 720))),
                name="armies_gamesettings_infirmary_hours_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("no_stakes_percent__range", (0, 100))),
                name="armies_gamesettings_no_stakes_percent_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("full_stakes_percent__range", (0, 100))),
                name="armies_gamesettings_full_stakes_percent_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("sure_win_percent__range", (0, 100))),
                name="armies_gamesettings_sure_win_percent_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("underdog_percent__range", (0, 100))),
                name="armies_gamesettings_underdog_percent_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("rematch_days__range", (0, 365))),
                name="armies_gamesettings_rematch_days_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("no_shield_percent__range", (0, 100))),
                name="armies_gamesettings_no_shield_percent_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("full_shield_percent__range", (0, 100))),
                name="armies_gamesettings_full_shield_percent_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("away_days__range", (2, 3650))),
                name="armies_gamesettings_away_days_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("revenge_chance_percent__range", (0, 90))),
                name="armies_gamesettings_revenge_chance_percent_bounds",
            ),
        ),
        migrations.AddField(
            model_name="wounded",
            name="army",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="armies.army",
            ),
        ),
        migrations.AddField(
            model_name="wounded",
            name="commander",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="wounded",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="wounded",
            name="unit_type",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="armies.unittype",
                to_field="key",
            ),
        ),
        migrations.AddConstraint(
            model_name="wounded",
            constraint=models.CheckConstraint(
                condition=models.Q(("count__range", (1, 1000000))),
                name="armies_wounded_count_bounds",
            ),
        ),
    ]
