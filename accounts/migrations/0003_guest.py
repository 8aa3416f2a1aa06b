from typing import Any

import django.utils.timezone
from django.db import migrations, models

import heroes_lib.tokens
from accounts.migrations._sessions import edited_sessions


def follow_the_backend(apps: Any, schema_editor: Any) -> None:
    for data in edited_sessions(apps):
        if data.get("_auth_user_backend") == "armies.accounts.backends.CommanderBackend":
            data["_auth_user_backend"] = "accounts.backends.CommanderBackend"


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_rename_constraints"), ("sessions", "0001_initial")]
    operations = [
        migrations.CreateModel(
            "Guest",
            [
                (
                    "key",
                    models.CharField(
                        default=heroes_lib.tokens.new_token,
                        max_length=22,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("came_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.RunPython(follow_the_backend),
    ]
