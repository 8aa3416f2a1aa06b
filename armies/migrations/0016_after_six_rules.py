import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("armies", "0015_carry_over")]
    operations = [
        migrations.RemoveField(model_name="gamesettings", name="one_prize_an_address"),
        migrations.DeleteModel(
            name="LadderPhrase",
        ),
        migrations.RemoveConstraint(
            model_name="gamesettings",
            name="armies_gamesettings_newcomer_shield_hours_bounds",
        ),
        migrations.RemoveField(
            model_name="commander",
            name="newcomer_since",
        ),
        migrations.RemoveField(
            model_name="commander",
            name="newcomer_until",
        ),
        migrations.RemoveField(
            model_name="gamesettings",
            name="newcomer_shield_hours",
        ),
        migrations.AlterField(
            model_name="wounded",
            name="army",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="wounded",
                to="armies.army",
            ),
        ),
    ]
