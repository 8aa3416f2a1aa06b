"""These models now belong to `accounts`, whose first migration takes their tables over."""

from typing import Any

from django.db import migrations

MOVED = ("invitation", "sitesettings")


def relabel(apps: Any, schema_editor: Any) -> None:
    """In place, as permissions and the admin's log point at these rows."""
    types = apps.get_model("contenttypes", "ContentType").objects
    types.filter(app_label="armies", model__in=MOVED).update(app_label="accounts")


class Migration(migrations.Migration):
    dependencies = [
        ("armies", "0010_ranking_index"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        *(migrations.AlterModelTable(model, f"accounts_{model}") for model in MOVED),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(model) for model in MOVED]
        ),
        migrations.RunPython(relabel),
    ]
