"""Gives stored names their skeletons, and keys in which the Turkish İ and ı are i."""

import unicodedata
from typing import Any

from django.db import migrations
from django.db.models import Q

from heroes_lib.lookalikes import prototypes
from heroes_lib.text import fold, without_invisibles


def skeleton(name: str) -> str:
    """As it was when this migration was released."""
    as_typed = unicodedata.normalize("NFKD", without_invisibles(name)).translate(prototypes())
    return fold(as_typed.casefold().translate(prototypes()))


def rewrite_keys(apps: Any, schema_editor: Any) -> None:
    commanders = apps.get_model("armies", "Commander").objects
    names = dict(commanders.order_by("pk").values_list("pk", "username"))
    taken = set(commanders.values_list("username_key", flat=True))
    for pk, name in names.items():
        # Where two names have become one, the old key stays, and still signs in.
        if (key := fold(name)) not in taken:
            commanders.filter(pk=pk).update(username_key=key)
            taken.add(key)
    # `bulk_update` takes over a minute for 100,000 rows.
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE armies_commander SET username_skeleton = %s WHERE id = %s",
            [(skeleton(name), pk) for pk, name in names.items()],
        )

    armies = apps.get_model("armies", "Army").objects
    for army in armies.filter(Q(name_key__contains="ı") | Q(name_key__contains="i\u0307")):
        armies.filter(pk=army.pk).update(name_key=fold(army.name))


class Migration(migrations.Migration):
    dependencies = [("armies", "0005_names_and_hosting")]
    operations = [migrations.RunPython(rewrite_keys)]
