"""These models now belong to `fronts`, whose first migration takes their tables over."""

from typing import Any

from django.db import migrations

MOVED = ("entry", "seasonscore", "pendingresults", "tournament", "war", "queensmix", "warhost")


def relabel(apps: Any, schema_editor: Any) -> None:
    """In place, as permissions and the admin's log point at these rows."""
    types = apps.get_model("contenttypes", "ContentType").objects
    types.filter(app_label="battles", model__in=MOVED).update(app_label="fronts")


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0005_three_fronts"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        *(migrations.AlterModelTable(model, f"fronts_{model}") for model in MOVED),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(model) for model in MOVED]
        ),
        migrations.RunPython(relabel),
    ]
