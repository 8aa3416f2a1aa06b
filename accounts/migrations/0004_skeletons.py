"""Skeletons now read the table of confusables before compatibility forms are decomposed."""

from typing import Any

from django.db import migrations

from heroes_lib.lookalikes import skeleton


def renew_skeletons(apps: Any, schema_editor: Any) -> None:
    commanders = apps.get_model("armies", "Commander").objects
    for pk, name, stored in list(commanders.values_list("pk", "username", "username_skeleton")):
        if not name.isascii() and (renewed := skeleton(name)) != stored:
            commanders.filter(pk=pk).update(username_skeleton=renewed)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_guest"), ("armies", "0011_leave_accounts")]
    operations = [migrations.RunPython(renew_skeletons)]
