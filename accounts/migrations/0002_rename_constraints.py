from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="invitation",
            name="armies_invitation_places_bounds",
        ),
        migrations.RemoveConstraint(
            model_name="sitesettings",
            name="armies_sitesettings_one_row",
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.CheckConstraint(
                condition=models.Q(("places__range", (1, 100000))),
                name="accounts_invitation_places_bounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("id", 1)), name="accounts_sitesettings_one_row"
            ),
        ),
    ]
