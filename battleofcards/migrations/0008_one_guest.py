"""The card game's own guest key becomes the site's guest."""

from typing import Any

from django.db import migrations, models

from accounts.migrations._sessions import edited_sessions, make_guests


def link_guests(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("battleofcards", "CardGame").objects.exclude(guest_key="")
    keys = set(games.values_list("guest_key", flat=True))
    for data in edited_sessions(apps):
        if key := data.pop("cards.guest", None):
            data["guest"] = key
            keys.add(key)
    make_guests(apps, keys)
    games.update(guest=models.F("guest_key"))
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints(["battleofcards_cardgame"])


class Migration(migrations.Migration):
    dependencies = [
        ("battleofcards", "0007_challengers_and_difficulty"),
        ("accounts", "0003_guest"),
    ]
    operations = [
        migrations.AddField(
            "cardgame",
            "guest",
            models.ForeignKey("accounts.guest", models.CASCADE, null=True, related_name="+"),
        ),
        migrations.RunPython(link_guests),
        migrations.RemoveField("cardgame", "guest_key"),
    ]
