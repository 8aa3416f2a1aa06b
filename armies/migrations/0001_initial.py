import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.db.models.lookups
import django.utils.timezone
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import armies.models.commander
import heroes_lib.limits
import heroes_lib.text


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="RateWindow",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("ends_at", models.DateTimeField()),
                ("requests", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Commander",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "This name is taken."},
                        max_length=30,
                        unique=True,
                        validators=[heroes_lib.text.validate_visible],
                        verbose_name="name",
                    ),
                ),
                ("username_key", models.TextField(editable=False, unique=True)),
                (
                    "ladder_rank",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Only computer commanders have one. 1 is the easiest.",
                        null=True,
                        verbose_name="place on the ladder",
                    ),
                ),
                (
                    "lesson",
                    models.CharField(
                        blank=True,
                        help_text="Shown on the ladder.",
                        max_length=200,
                        verbose_name="lesson",
                    ),
                ),
                (
                    "gold",
                    models.PositiveBigIntegerField(default=0, editable=False, verbose_name="gold"),
                ),
                (
                    "income_counted_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("rating", models.IntegerField(default=0, editable=False, verbose_name="rating")),
                (
                    "victories",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="victories"
                    ),
                ),
                (
                    "defeats",
                    models.PositiveIntegerField(default=0, editable=False, verbose_name="defeats"),
                ),
                (
                    "shielded_until",
                    models.DateTimeField(editable=False, null=True, verbose_name="shielded until"),
                ),
                (
                    "newcomer_since",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, null=True
                    ),
                ),
                ("unread_reports", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "commander",
                "verbose_name_plural": "commanders",
            },
            managers=[
                ("objects", armies.models.commander.CommanderManager()),
            ],
        ),
        migrations.CreateModel(
            name="Army",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", heroes_lib.limits.BoundedField(editable=False, least=1, most=50)),
                (
                    "name",
                    models.CharField(
                        max_length=40,
                        validators=[heroes_lib.text.validate_visible],
                        verbose_name="name",
                    ),
                ),
                ("name_key", models.TextField(editable=False)),
                (
                    "melee_order",
                    models.JSONField(default=list, editable=False, verbose_name="melee order"),
                ),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "size",
                    heroes_lib.limits.BoundedField(
                        editable=False, least=1, most=1000000, verbose_name="warriors"
                    ),
                ),
                ("strength", models.PositiveIntegerField(editable=False, verbose_name="strength")),
                (
                    "commander",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="armies",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="commander",
                    ),
                ),
            ],
            options={
                "verbose_name": "army",
                "verbose_name_plural": "armies",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="GameSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "starting_gold",
                    heroes_lib.limits.BoundedField(
                        default=500, least=0, most=1000000000, verbose_name="starting gold"
                    ),
                ),
                (
                    "gold_per_hour",
                    heroes_lib.limits.BoundedField(
                        default=20, least=0, most=1000000000, verbose_name="gold an hour"
                    ),
                ),
                (
                    "gold_cap",
                    heroes_lib.limits.BoundedField(
                        default=2000,
                        help_text="Hourly income stops here. Loot and card wins can go above it.",
                        least=0,
                        most=1000000000,
                        verbose_name="gold cap",
                    ),
                ),
                (
                    "militia_size",
                    heroes_lib.limits.BoundedField(
                        default=20,
                        help_text="The free warriors, of the cheapest type, for a commander with no army.",
                        least=1,
                        most=1000,
                        verbose_name="militia size",
                    ),
                ),
                (
                    "loot_percent",
                    heroes_lib.limits.BoundedField(
                        default=5,
                        help_text="The winner's share of the price of the enemies killed.",
                        least=0,
                        most=99,
                        verbose_name="loot, %",
                    ),
                ),
                (
                    "computer_loot_percent",
                    heroes_lib.limits.BoundedField(
                        default=30,
                        least=0,
                        most=99,
                        verbose_name="loot from computer commanders, %",
                    ),
                ),
                (
                    "computer_loot_per_day",
                    heroes_lib.limits.BoundedField(
                        default=400,
                        help_text="Each of them also pays only for one win a day. Days end at midnight UTC.",
                        least=0,
                        most=1000000000,
                        verbose_name="loot from computer commanders a day",
                    ),
                ),
                (
                    "gold_per_card_point",
                    heroes_lib.limits.BoundedField(
                        default=15,
                        least=0,
                        most=100000,
                        verbose_name="gold for each point of a card win",
                    ),
                ),
                (
                    "paid_card_wins_per_day",
                    heroes_lib.limits.BoundedField(
                        default=3, least=0, most=1000, verbose_name="paid card wins a day"
                    ),
                ),
                (
                    "fair_play_hours",
                    heroes_lib.limits.BoundedField(
                        default=24,
                        help_text="Attacks, lost defences and repeat wins are counted over this long.",
                        least=1,
                        most=720,
                        verbose_name="period, hours",
                    ),
                ),
                (
                    "attacks_per_period",
                    heroes_lib.limits.BoundedField(
                        default=6,
                        least=1,
                        most=1000000,
                        verbose_name="attacks on one player in the period",
                    ),
                ),
                (
                    "lost_defences_for_shield",
                    heroes_lib.limits.BoundedField(
                        default=3,
                        help_text="0 turns this shield off.",
                        least=0,
                        most=1000,
                        verbose_name="lost defences in the period that raise a shield",
                    ),
                ),
                (
                    "shield_last_army",
                    models.BooleanField(
                        default=True,
                        help_text="For one period, after heavy losses in defence leave only one army.",
                        verbose_name="shield the last army",
                    ),
                ),
                (
                    "newcomer_shield_hours",
                    heroes_lib.limits.BoundedField(
                        default=0,
                        help_text="0 turns this shield off.",
                        least=0,
                        most=8760,
                        verbose_name="newcomer's shield, hours",
                    ),
                ),
                (
                    "starting_rating",
                    heroes_lib.limits.BoundedField(
                        default=1000, least=0, most=10000, verbose_name="starting rating"
                    ),
                ),
                (
                    "rating_step",
                    heroes_lib.limits.BoundedField(
                        default=32,
                        help_text="The K factor of Elo.",
                        least=0,
                        most=400,
                        verbose_name="greatest rating change",
                    ),
                ),
                ("basic_enabled", models.BooleanField(default=True, verbose_name="Basic battles")),
                (
                    "armored_enabled",
                    models.BooleanField(default=True, verbose_name="Armored battles"),
                ),
                (
                    "tactical_enabled",
                    models.BooleanField(default=True, verbose_name="Tactical battles"),
                ),
            ],
            options={
                "verbose_name": "game settings",
                "verbose_name_plural": "game settings",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("id", 1)), name="armies_gamesettings_one_row"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("starting_gold__range", (0, 1000000000))),
                        name="armies_gamesettings_starting_gold_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("gold_per_hour__range", (0, 1000000000))),
                        name="armies_gamesettings_gold_per_hour_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("gold_cap__range", (0, 1000000000))),
                        name="armies_gamesettings_gold_cap_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("militia_size__range", (1, 1000))),
                        name="armies_gamesettings_militia_size_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("loot_percent__range", (0, 99))),
                        name="armies_gamesettings_loot_percent_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("computer_loot_percent__range", (0, 99))),
                        name="armies_gamesettings_computer_loot_percent_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("computer_loot_per_day__range", (0, 1000000000))),
                        name="armies_gamesettings_computer_loot_per_day_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("gold_per_card_point__range", (0, 100000))),
                        name="armies_gamesettings_gold_per_card_point_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("paid_card_wins_per_day__range", (0, 1000))),
                        name="armies_gamesettings_paid_card_wins_per_day_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("fair_play_hours__range", (1, 720))),
                        name="armies_gamesettings_fair_play_hours_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("attacks_per_period__range", (1, 1000000))),
                        name="armies_gamesettings_attacks_per_period_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("lost_defences_for_shield__range", (0, 1000))),
                        name="armies_gamesettings_lost_defences_for_shield_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("newcomer_shield_hours__range", (0, 8760))),
                        name="armies_gamesettings_newcomer_shield_hours_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("starting_rating__range", (0, 10000))),
                        name="armies_gamesettings_starting_rating_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rating_step__range", (0, 400))),
                        name="armies_gamesettings_rating_step_bounds",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalUnitType",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        db_index=True,
                        help_text="Names the type in commands and addresses. It can't be changed later.",
                        max_length=20,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[a-z][a-z0-9_]*\\Z",
                                "Use small Latin letters, digits and _, a letter first.",
                            )
                        ],
                        verbose_name="key",
                    ),
                ),
                (
                    "name_en",
                    models.CharField(
                        max_length=30,
                        validators=[heroes_lib.text.validate_visible],
                        verbose_name="name in English",
                    ),
                ),
                (
                    "name_ru",
                    models.CharField(
                        blank=True,
                        max_length=30,
                        validators=[heroes_lib.text.validate_visible],
                        verbose_name="name in Russian",
                    ),
                ),
                (
                    "min_damage",
                    heroes_lib.limits.BoundedField(least=0, most=100, verbose_name="least damage"),
                ),
                (
                    "max_damage",
                    heroes_lib.limits.BoundedField(least=0, most=100, verbose_name="most damage"),
                ),
                (
                    "hp",
                    heroes_lib.limits.BoundedField(least=1, most=100, verbose_name="hit points"),
                ),
                (
                    "armor",
                    heroes_lib.limits.BoundedField(
                        default=0, least=0, most=100, verbose_name="armor"
                    ),
                ),
                (
                    "ranged",
                    models.BooleanField(
                        default=False,
                        help_text="Shoots in the volley and stays out of clashes.",
                        verbose_name="ranged",
                    ),
                ),
                (
                    "price",
                    heroes_lib.limits.BoundedField(
                        default=15, least=1, most=100000, verbose_name="price in gold"
                    ),
                ),
                (
                    "specialities",
                    models.JSONField(blank=True, default=dict, verbose_name="specialities"),
                ),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical unit type",
                "verbose_name_plural": "historical unit types",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("start", "Starting gold"),
                            ("income", "Hourly income"),
                            ("recruits", "Recruits"),
                            ("loot", "Loot"),
                            ("ladder", "Loot from a computer commander"),
                            ("cards", "A win at cards"),
                        ],
                        max_length=10,
                        verbose_name="reason",
                    ),
                ),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                ("balance", models.PositiveBigIntegerField(verbose_name="balance")),
                ("note", models.CharField(blank=True, max_length=40, verbose_name="note")),
                ("source", models.CharField(blank=True, editable=False, max_length=22)),
                (
                    "commander",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ledger",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="commander",
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger entries",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="UnitType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Names the type in commands and addresses. It can't be changed later.",
                        max_length=20,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[a-z][a-z0-9_]*\\Z",
                                "Use small Latin letters, digits and _, a letter first.",
                            )
                        ],
                        verbose_name="key",
                    ),
                ),
                (
                    "name_en",
                    models.CharField(
                        max_length=30,
                        validators=[heroes_lib.text.validate_visible],
                        verbose_name="name in English",
                    ),
                ),
                (
                    "name_ru",
                    models.CharField(
                        blank=True,
                        max_length=30,
                        validators=[heroes_lib.text.validate_visible],
                        verbose_name="name in Russian",
                    ),
                ),
                (
                    "min_damage",
                    heroes_lib.limits.BoundedField(least=0, most=100, verbose_name="least damage"),
                ),
                (
                    "max_damage",
                    heroes_lib.limits.BoundedField(least=0, most=100, verbose_name="most damage"),
                ),
                (
                    "hp",
                    heroes_lib.limits.BoundedField(least=1, most=100, verbose_name="hit points"),
                ),
                (
                    "armor",
                    heroes_lib.limits.BoundedField(
                        default=0, least=0, most=100, verbose_name="armor"
                    ),
                ),
                (
                    "ranged",
                    models.BooleanField(
                        default=False,
                        help_text="Shoots in the volley and stays out of clashes.",
                        verbose_name="ranged",
                    ),
                ),
                (
                    "price",
                    heroes_lib.limits.BoundedField(
                        default=15, least=1, most=100000, verbose_name="price in gold"
                    ),
                ),
                (
                    "specialities",
                    models.JSONField(blank=True, default=dict, verbose_name="specialities"),
                ),
            ],
            options={
                "verbose_name": "unit type",
                "verbose_name_plural": "unit types",
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("max_damage__gte", models.F("min_damage"))),
                        name="armies_unittype_damage_range",
                    ),
                    models.CheckConstraint(
                        condition=django.db.models.lookups.Range(
                            django.db.models.functions.text.Length("key"), (1, 20)
                        ),
                        name="armies_unittype_key_length",
                    ),
                    models.CheckConstraint(
                        condition=django.db.models.lookups.Range(
                            django.db.models.functions.text.Length("name_en"), (1, 30)
                        ),
                        name="armies_unittype_name_en_length",
                    ),
                    models.CheckConstraint(
                        condition=django.db.models.lookups.Range(
                            django.db.models.functions.text.Length("name_ru"), (0, 30)
                        ),
                        name="armies_unittype_name_ru_length",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("min_damage__range", (0, 100))),
                        name="armies_unittype_min_damage_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("max_damage__range", (0, 100))),
                        name="armies_unittype_max_damage_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("hp__range", (1, 100))),
                        name="armies_unittype_hp_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("armor__range", (0, 100))),
                        name="armies_unittype_armor_bounds",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("price__range", (1, 100000))),
                        name="armies_unittype_price_bounds",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Troop",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "count",
                    heroes_lib.limits.BoundedField(least=1, most=1000000, verbose_name="warriors"),
                ),
                (
                    "army",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="troops",
                        to="armies.army",
                    ),
                ),
                (
                    "unit_type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="troops",
                        to="armies.unittype",
                        to_field="key",
                        verbose_name="unit type",
                    ),
                ),
            ],
            options={
                "verbose_name": "troop",
                "verbose_name_plural": "troops",
            },
        ),
        migrations.CreateModel(
            name="NameTail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tail", models.BinaryField()),
                (
                    "army",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armies.army",
                    ),
                ),
                (
                    "commander",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["tail"], name="armies_nametail_tail")],
            },
        ),
        migrations.AddIndex(
            model_name="commander",
            index=models.Index(
                condition=models.Q(("is_active", True), ("ladder_rank", None)),
                fields=["-rating", "id"],
                name="armies_commander_ranking",
            ),
        ),
        migrations.AddConstraint(
            model_name="commander",
            constraint=models.CheckConstraint(
                condition=django.db.models.lookups.Range(
                    django.db.models.functions.text.Length("username"), (1, 30)
                ),
                name="armies_commander_username_length",
            ),
        ),
        migrations.AddConstraint(
            model_name="commander",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ladder_rank__isnull", False)),
                fields=("ladder_rank",),
                name="armies_commander_ladder",
                violation_error_message="That place on the ladder is taken.",
            ),
        ),
        migrations.AddIndex(
            model_name="army",
            index=models.Index(fields=["strength", "id"], name="armies_army_strength"),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.UniqueConstraint(
                fields=("commander", "slot"), name="armies_army_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.CheckConstraint(
                condition=django.db.models.lookups.Range(
                    django.db.models.functions.text.Length("name"), (1, 40)
                ),
                name="armies_army_name_length",
            ),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.CheckConstraint(
                condition=models.Q(("slot__range", (1, 50))), name="armies_army_slot_bounds"
            ),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.CheckConstraint(
                condition=models.Q(("size__range", (1, 1000000))), name="armies_army_size_bounds"
            ),
        ),
        migrations.AddConstraint(
            model_name="troop",
            constraint=models.UniqueConstraint(
                fields=("army", "unit_type"), name="armies_troop_type"
            ),
        ),
        migrations.AddConstraint(
            model_name="troop",
            constraint=models.CheckConstraint(
                condition=models.Q(("count__range", (1, 1000000))), name="armies_troop_count_bounds"
            ),
        ),
    ]
