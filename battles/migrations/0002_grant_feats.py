"""Grants the feats of the battles already stored, each for the first battle that earned it."""

from typing import Any

from django.db import migrations
from django.db.models import Q

from battles.models import Report
from rules.feats.war import of_battle


def grant_feats(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("armies", "EarnedFeat")
    won_by_players = apps.get_model("battles", "Battle").objects.filter(
        Q(winner="attacker", attacker__isnull=False)
        | Q(winner="defender", defender__isnull=False, against_computer=False)
    )
    first = {}
    for battle in won_by_players.order_by("fought_at", "pk").iterator():
        winner = battle.attacker_id if battle.winner == "attacker" else battle.defender_id
        for feat in of_battle(Report.from_json(battle.report).battle):
            if (winner, feat) not in first:
                first[winner, feat] = model(
                    commander_id=winner, feat=feat, earned_at=battle.fought_at, source=battle.token
                )
    model.objects.bulk_create(first.values(), batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("armies", "0007_feats"), ("battles", "0001_initial")]
    operations = [migrations.RunPython(grant_feats, migrations.RunPython.noop)]
