from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0006_leave_fronts"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="battle",
            name="harm",
        ),
        migrations.AddField(
            model_name="battle",
            name="attacker_price",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="battle",
            name="defender_name_ru",
            field=models.CharField(db_default="", default="", max_length=30),
        ),
        migrations.AddField(
            model_name="battle",
            name="defender_price",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="battle",
            name="defenders",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="battle",
            name="defending_army_ru",
            field=models.CharField(db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="battle",
            name="stars",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, verbose_name="stars"),
        ),
        migrations.AddField(
            model_name="battle",
            name="uncounted",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AlterField(
            model_name="battle",
            name="against_computer",
            field=models.BooleanField(default=False, verbose_name="on the campaign"),
        ),
    ]
