"""Marks the battles already fought that have been avenged, or that destroyed an army."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def mark(apps: Any, schema_editor: Any) -> None:
    battles = apps.get_model("battles", "Battle").objects
    answers = battles.filter(
        attacker=OuterRef("defender"), defender=OuterRef("attacker"), pk__gt=OuterRef("pk")
    )
    battles.filter(Exists(answers)).update(avenged=True)
    for side in ("attacker", "defender"):
        battles.filter(**{f"report__{side}__after": {}}).update(**{f"{side}_destroyed": True})


class Migration(migrations.Migration):
    dependencies = [("battles", "0003_stakes_and_prizes")]
    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
