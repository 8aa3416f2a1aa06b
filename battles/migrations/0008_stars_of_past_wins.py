"""Gives past wins on the campaign the stars that their reports show, at today's prices."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def give_stars(apps: Any, schema_editor: Any) -> None:
    prices = dict(apps.get_model("armies", "UnitType").objects.values_list("key", "price"))
    battles = apps.get_model("battles", "Battle").objects
    wins = battles.filter(against_computer=True, winner="attacker")
    wins.update(stars=1)
    rows = wins.values_list("pk", "report__attacker__before", "report__defender__before")
    for pk, *armies in list(rows):
        # A type that has been deleted has no price, so such a win keeps one star.
        if all(key in prices for counts in armies for key in counts):
            ours, theirs = (sum(prices[key] * n for key, n in each.items()) for each in armies)
            stars = 1 + (ours <= theirs) + (2 * ours <= theirs)
            battles.filter(pk=pk).update(stars=stars, attacker_price=ours, defender_price=theirs)

    # The day's lost defences still count towards a shield.
    recent = battles.filter(fought_at__gt=timezone.now() - timedelta(days=1))
    for pk, counts in list(recent.values_list("pk", "report__defender__before")):
        battles.filter(pk=pk).update(defenders=sum(counts.values()))


class Migration(migrations.Migration):
    dependencies = [("battles", "0007_stars")]
    operations = [migrations.RunPython(give_stars, migrations.RunPython.noop)]
