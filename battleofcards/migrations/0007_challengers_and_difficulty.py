import django.db.models.deletion
from django.db import migrations, models

import heroes_lib.tokens


class Migration(migrations.Migration):
    dependencies = [
        ("battleofcards", "0006_challenge_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="cardgame",
            name="challenger",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="answers",
                to="battleofcards.cardgame",
            ),
        ),
        migrations.AlterField(
            model_name="cardgame",
            name="challenge_token",
            field=models.CharField(
                blank=True,
                default=heroes_lib.tokens.new_token,
                editable=False,
                max_length=22,
                null=True,
                unique=True,
            ),
        ),
        migrations.AlterField(
            model_name="cardgame",
            name="origin",
            field=models.CharField(
                choices=[
                    ("random", "Random deal"),
                    ("winnable", "Winnable deal"),
                    ("easy", "Easy deal"),
                    ("normal", "Normal deal"),
                    ("hard", "Hard deal"),
                    ("daily", "Daily deal"),
                    ("challenge", "Challenge"),
                    ("shared", "Known deal"),
                    ("practice", "Practice"),
                ],
                max_length=10,
            ),
        ),
    ]
