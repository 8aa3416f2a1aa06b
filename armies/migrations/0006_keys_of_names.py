"""Gives stored names their skeletons, and keys in which the Turkish İ and ı are i."""

from typing import Any

from django.db import migrations
from django.db.models import Q

from heroes_lib.lookalikes import skeleton
from heroes_lib.text import fold


def rewrite_keys(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("armies", "Commander")
    commanders = list(model.objects.only("username", "username_key").order_by("pk"))
    taken = {commander.username_key for commander in commanders}
    for commander in commanders:
        commander.username_skeleton = skeleton(commander.username)
        # Where two names have become one, the old key stays, and still signs in.
        if (key := fold(commander.username)) not in taken:
            commander.username_key = key
            taken.add(key)
    model.objects.bulk_update(commanders, ["username_key", "username_skeleton"], batch_size=200)

    armies = apps.get_model("armies", "Army").objects
    for army in armies.filter(Q(name_key__contains="ı") | Q(name_key__contains="i\u0307")):
        armies.filter(pk=army.pk).update(name_key=fold(army.name))


class Migration(migrations.Migration):
    dependencies = [("armies", "0005_names_and_hosting")]
    operations = [migrations.RunPython(rewrite_keys)]
