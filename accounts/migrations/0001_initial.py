"""The tables exist already: `armies` made them."""

from django.db import migrations, models

import accounts.models.site
import heroes_lib.limits
import heroes_lib.tokens


class Migration(migrations.Migration):
    dependencies = [
        ("armies", "0011_leave_accounts"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Invitation",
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
                                default=heroes_lib.tokens.new_token,
                                editable=False,
                                max_length=22,
                                unique=True,
                            ),
                        ),
                        (
                            "label",
                            models.CharField(
                                help_text="Only admins see this.",
                                max_length=60,
                                verbose_name="for whom",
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
                                default=accounts.models.site.in_two_weeks,
                                help_text="Days end at midnight UTC.",
                                verbose_name="last day",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name": "invitation",
                        "verbose_name_plural": "invitations",
                        "ordering": ["-id"],
                        "constraints": [
                            models.CheckConstraint(
                                condition=models.Q(("places__range", (1, 100000))),
                                name="armies_invitation_places_bounds",
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="SiteSettings",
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
                        "constraints": [
                            models.CheckConstraint(
                                condition=models.Q(("id", 1)), name="armies_sitesettings_one_row"
                            )
                        ],
                    },
                ),
            ]
        )
    ]
