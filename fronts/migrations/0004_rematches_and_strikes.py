"""Challenges by name, news of answers, and struck entries in place of one plan an address."""

from typing import Any

from django.db import migrations, models


def open_the_prizes(apps: Any, schema_editor: Any) -> None:
    """Every plan of a tournament that is still to be decided plays for gold."""
    apps.get_model("fronts", "Entry").objects.filter(
        tournament__settled_at=None, tournament__pendingresults=None
    ).update(is_extra=False)


def announce_rematches(apps: Any, schema_editor: Any) -> None:
    waiting = apps.get_model("fronts", "War").objects.filter(fought_at=None, lord="")
    for war in waiting.exclude(sealed_at=None).exclude(previous=None).select_related("previous"):
        old = war.previous
        seats = {(old.first_id, old.first_guest_id), (old.second_id, old.second_guest_id)}
        for commander, guest in seats - {(war.first_id, war.first_guest_id)}:
            waiting.filter(pk=war.pk).update(news_for=commander, news_for_guest=guest)
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints(["fronts_war"])


def link(model: str) -> Any:
    return models.ForeignKey(model, models.SET_NULL, null=True, related_name="+")


class Migration(migrations.Migration):
    dependencies = [("fronts", "0003_one_guest")]
    operations = [
        migrations.AlterModelOptions(
            "entry",
            {"verbose_name": "tournament entry", "verbose_name_plural": "tournament entries"},
        ),
        migrations.AlterModelOptions(
            "seasonscore", {"verbose_name": "season score", "verbose_name_plural": "season scores"}
        ),
        migrations.RemoveIndex("entry", "fronts_entries_by_address"),
        migrations.RemoveField("entry", "address"),
        migrations.AddField(
            "entry",
            "struck_for",
            models.CharField("struck for", max_length=200, blank=True, default=""),
        ),
        migrations.AddField("war", "is_swapped", models.BooleanField(default=False)),
        migrations.AddField("war", "hides_plan", models.BooleanField(default=False)),
        migrations.AddField("war", "invited", link("armies.commander")),
        migrations.AddField("war", "news_for", link("armies.commander")),
        migrations.AddField("war", "news_for_guest", link("accounts.guest")),
        migrations.RunPython(open_the_prizes),
        migrations.RunPython(announce_rematches),
    ]
