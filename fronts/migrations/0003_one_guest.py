"""A war's own guest keys become the site's guests. One who also played cards has that key."""

from typing import Any

from django.db import migrations, models

from accounts.migrations._sessions import edited_sessions, make_guests

SEATS = ("first", "second")


def link_guests(apps: Any, schema_editor: Any) -> None:
    wars, keys = apps.get_model("fronts", "War").objects, set()
    for data in edited_sessions(apps):
        if old := data.pop("wars.guest", None):
            keys.add(key := data.setdefault("guest", old))
            for seat in SEATS:
                wars.filter(**{f"{seat}_guest": old}).update(**{f"{seat}_guest": key})
    for seat in SEATS:
        make_guests(apps, keys | set(wars.values_list(f"{seat}_guest", flat=True)))
        seated = wars.exclude(**{f"{seat}_guest": ""})
        seated.update(**{f"{seat}_link": models.F(f"{seat}_guest")})
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints(["fronts_war"])


def link() -> Any:
    return models.ForeignKey("accounts.guest", models.SET_NULL, null=True, related_name="+")


class Migration(migrations.Migration):
    dependencies = [("fronts", "0002_rename_constraints"), ("battleofcards", "0008_one_guest")]
    operations = [
        *(migrations.AddField("war", f"{seat}_link", link()) for seat in SEATS),
        migrations.RunPython(link_guests),
        *(migrations.RemoveField("war", f"{seat}_guest") for seat in SEATS),
        *(migrations.RenameField("war", f"{seat}_link", f"{seat}_guest") for seat in SEATS),
    ]
