from django.db import migrations, models

import heroes_lib.limits


class Migration(migrations.Migration):
    dependencies = [("armies", "0013_moderation")]
    operations = [
        migrations.RemoveConstraint("gamesettings", "armies_gamesettings_first_win_prize_bounds"),
        migrations.RemoveConstraint("gamesettings", "armies_gamesettings_infirmary_hours_bounds"),
        migrations.RenameField("gamesettings", "first_win_prize", "star_prize"),
        migrations.RenameField("gamesettings", "infirmary_hours", "wounded_hours"),
        migrations.RenameField("gamesettings", "sidelines_enabled", "inactive_last"),
        migrations.AlterModelOptions(
            name="rung",
            options={
                "ordering": ["ladder_rank"],
                "verbose_name": "rung of the campaign",
                "verbose_name_plural": "rungs of the campaign",
            },
        ),
        migrations.RemoveConstraint(
            model_name="army",
            name="armies_army_size_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_loot_percent_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_computer_loot_percent_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_computer_loot_per_day_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_fair_play_hours_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_attacks_per_period_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_infirmary_percent_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_no_stakes_percent_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_full_stakes_percent_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_sure_win_percent_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_underdog_percent_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_rematch_days_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_no_shield_percent_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_full_shield_percent_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_revenge_chance_percent_bounds",
        ),
        migrations.RemoveIndex(
            model_name="army",
            name="armies_army_strength",
        ),
        migrations.RemoveIndex(
            model_name="commander",
            name="armies_commander_ranking",
        ),
        migrations.RemoveField(
            model_name="army",
            name="strength",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="attacks_per_period",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="computer_loot_per_day",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="computer_loot_percent",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="fair_play_hours",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="full_shield_percent",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="full_stakes_percent",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="infirmary_percent",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="no_shield_percent",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="no_stakes_percent",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="rematch_days",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="revenge_chance_percent",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="shield_last_army",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="shields_follow_harm",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="stakes_follow_risk",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="stationing_enabled",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="sure_win_percent",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="underdog_percent",
        ),
        migrations.AddField(
            model_name="army",
            name="name_ru",
            field=models.CharField(db_default="", default="", editable=False, max_length=40),
        ),
        migrations.AddField(
            model_name="commander",
            name="lesson_ru",
            field=models.CharField(blank=True, db_default="", default="", max_length=200),
        ),
        migrations.AddField(
            model_name="commander",
            name="third_star_percent",
            field=heroes_lib.limits.BoundedField(
                db_default=50,
                default=50,
                help_text="Of this army's price. With the starting stats, half can win only against walls.",
                least=1,
                most=99,
                verbose_name="mark for the third star, %",
            ),
        ),
        migrations.AddField(
            model_name="commander",
            name="username_ru",
            field=models.CharField(blank=True, db_default="", default="", max_length=30),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="fair_fights_per_day",
            field=heroes_lib.limits.BoundedField(
                default=3,
                help_text="Days end at midnight UTC.",
                least=0,
                most=1000,
                verbose_name="fair fights that count each day",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="least_army",
            field=heroes_lib.limits.BoundedField(
                default=20,
                help_text="A smaller one gives no loot or rating, and buys no shield.",
                least=1,
                most=1000000,
                verbose_name="smallest army that counts",
            ),
        ),
        migrations.AddField(
            model_name="gamesettings",
            name="most_loot",
            field=heroes_lib.limits.BoundedField(
                default=400,
                help_text="The third star doubles it.",
                least=0,
                most=1000000000,
                verbose_name="most loot for a win",
            ),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="note_ru",
            field=models.CharField(db_default="", default="", editable=False, max_length=120),
        ),
        migrations.AlterField(
            model_name="army",
            name="size",
            field=heroes_lib.limits.BoundedField(
                editable=False, least=0, most=1000000, verbose_name="warriors"
            ),
        ),
        migrations.AlterField(
            model_name="commander",
            name="ladder_rank",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, verbose_name="place in the campaign"
            ),
        ),
        migrations.AlterField(
            model_name="commander",
            name="lesson",
            field=models.CharField(blank=True, max_length=200, verbose_name="lesson"),
        ),
        migrations.AlterField(
            model_name="gamesettings",
            name="loot_percent",
            field=heroes_lib.limits.BoundedField(
                default=50,
                help_text="Of the price of the army beaten in a fair fight.",
                least=0,
                most=100,
                verbose_name="loot, %",
            ),
        ),
        migrations.AlterField(
            model_name="gamesettings",
            name="lost_defences_for_shield",
            field=heroes_lib.limits.BoundedField(
                default=3,
                help_text="With 0, only the loss of the last army raises one.",
                least=0,
                most=1000,
                verbose_name="lost defences in a day that raise a shield",
            ),
        ),
        migrations.AlterField(
            model_name="gamesettings",
            name="paid_card_wins_per_day",
            field=heroes_lib.limits.BoundedField(
                default=3,
                help_text="Wins on the March count too.",
                least=0,
                most=1000,
                verbose_name="paid card wins a day",
            ),
        ),
        migrations.AlterField(
            model_name="gamesettings",
            name="star_prize",
            field=heroes_lib.limits.BoundedField(
                default=50,
                help_text="A star of the third rung pays three times this, once.",
                least=0,
                most=1000000,
                verbose_name="prize for a star of the campaign",
            ),
        ),
        migrations.AlterField(
            model_name="gamesettings",
            name="wounded_hours",
            field=heroes_lib.limits.BoundedField(
                default=12,
                help_text="A shield lasts as long.",
                least=1,
                most=720,
                verbose_name="hours until the wounded return",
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
                    ("ladder", "Loot from the campaign"),
                    ("prize", "A prize of the campaign"),
                    ("cards", "A win at cards"),
                    ("march", "A win on the March"),
                    ("tournament", "A tournament prize"),
                    ("admin", "By the admin"),
                ],
                max_length=10,
                verbose_name="reason",
            ),
        ),
        migrations.AddIndex(
            model_name="army",
            index=models.Index(fields=["size", "id"], name="armies_army_size"),
        ),
        migrations.AddIndex(
            model_name="commander",
            index=models.Index(
                condition=models.Q(("is_active", True), ("ladder_rank", None)),
                fields=[
                    "-rating",
                    "id",
                    "ladder_rank",
                    "is_active",
                    "is_staff",
                    "last_seen_at",
                    "has_army",
                ],
                name="armies_commander_ranking",
            ),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.CheckConstraint(
                condition=models.Q(("size__range", (0, 1000000))), name="armies_army_size_bounds"
            ),
        ),
        migrations.AddConstraint(
            model_name="commander",
            constraint=models.CheckConstraint(
                condition=models.Q(("third_star_percent__range", (1, 99))),
                name="armies_commander_third_star_percent_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("loot_percent__range", (0, 100))),
                name="armies_gamesettings_loot_percent_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("most_loot__range", (0, 1000000000))),
                name="armies_gamesettings_most_loot_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("star_prize__range", (0, 1000000))),
                name="armies_gamesettings_star_prize_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("fair_fights_per_day__range", (0, 1000))),
                name="armies_gamesettings_fair_fights_per_day_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("least_army__range", (1, 1000000))),
                name="armies_gamesettings_least_army_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("wounded_hours__range", (1, 720))),
                name="armies_gamesettings_wounded_hours_bounds",
            ),
        ),
        migrations.AlterConstraint(
            model_name="commander",
            name="armies_commander_ladder",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ladder_rank__isnull", False)),
                fields=("ladder_rank",),
                name="armies_commander_ladder",
                violation_error_message="That place in the campaign is taken.",
            ),
        ),
    ]
