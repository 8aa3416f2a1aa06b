from typing import Any

from django.db import migrations, models

from heroes_lib.tokens import new_token


def give_tokens(apps: Any, schema_editor: Any) -> None:
    """A default would be computed once, and be the same for all the stored games."""
    games = apps.get_model("battleofcards", "CardGame").objects.using(
        schema_editor.connection.alias
    )
    for pk in list(games.values_list("pk", flat=True)):
        games.filter(pk=pk).update(challenge_token=new_token())


class Migration(migrations.Migration):
    dependencies = [("battleofcards", "0005_grant_feats")]

    operations = [
        migrations.AddField(
            model_name="cardgame",
            name="challenge_token",
            field=models.CharField(editable=False, max_length=22, null=True),
        ),
        migrations.RunPython(give_tokens, migrations.RunPython.noop),
    ]
