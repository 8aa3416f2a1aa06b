"""Notes which session holds each account's game in progress, so that it can be taken up."""

from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def note_sessions(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    games = apps.get_model("battleofcards", "CardGame").objects.using(database)
    open_games = games.filter(status="playing", parked_game__isnull=True).exclude(player=None)
    if not (tokens := set(open_games.values_list("token", flat=True))):
        return
    for session in apps.get_model("sessions", "Session").objects.using(database).iterator():
        token = SessionStore().decode(session.session_data).get("cards.game", {}).get("token")
        if token in tokens:
            games.filter(token=token).update(session_key=session.session_key)


class Migration(migrations.Migration):
    dependencies = [("battleofcards", "0002_session_and_strike"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(note_sessions, migrations.RunPython.noop)]
