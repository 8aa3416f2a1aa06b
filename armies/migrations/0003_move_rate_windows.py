from typing import Any

from django.db import migrations


def copy_rate_windows(apps: Any, schema_editor: Any) -> None:
    new = apps.get_model("heroes_lib", "RateWindow")
    rows = apps.get_model("armies", "RateWindow").objects.values()
    new.objects.bulk_create(new(**row) for row in rows)


class Migration(migrations.Migration):
    dependencies = [("armies", "0002_starting_world"), ("heroes_lib", "0001_initial")]
    operations = [migrations.RunPython(copy_rate_windows), migrations.DeleteModel("RateWindow")]
