"""Grants the feats of the battles already stored, each for the first battle that earned it."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def feats_of(report: Any) -> list[str]:
    """Those of the winner, as they were judged when this migration was released."""
    side = report["winner"]
    enemy = "defender" if side == "attacker" else "attacker"
    ours, theirs, rounds = report[side], report[enemy], report["rounds"]
    stats = {key: unit["stats"] for key, unit in report["units"].items()}

    def strength_of(counts: Any) -> int:
        parts = ("min_damage", "max_damage", "hp", "armor")
        return sum(stats[key][part] * count for key, count in counts.items() for part in parts)

    def main_type(counts: Any) -> Any:
        return min(counts, key=lambda key: (-counts[key], stats[key]["position"], key))

    size, their_size = sum(ours["before"].values()), sum(theirs["before"].values())
    strength, their_strength = strength_of(ours["before"]), strength_of(theirs["before"])
    if their_size < 20 or their_strength < strength:
        return []
    phases = [each["phase"] for each in rounds]
    is_basic = all(strike["target"] is None for each in rounds for strike in each["strikes"])
    counters = any(
        each["against"] == main_type(theirs["before"])
        and (each["damage_bonus"] or each["armor_bonus"])
        for each in stats[main_type(ours["before"])]["specialities"]
    )
    losses = [
        (size - each[side]["warriors"], their_size - each[enemy]["warriors"])
        for each in rounds[:-1]
    ]
    earned = {
        "right_tool": not is_basic and counters,
        "held_the_gate": side == "defender",
        "outnumbered": their_size >= 1.5 * size,
        "giant_slayer": their_strength >= 1.5 * strength,
        "turned_tide": any(lost > their_lost and 4 * lost >= size for lost, their_lost in losses),
        "black_sky": phases == ["volley"] and theirs["fled"] and not ours["fled"],
        "bloodless": phases != ["sum"] and ours["before"] == ours["after"],
    }
    return [feat for feat, is_earned in earned.items() if is_earned]


def grant_feats(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("armies", "EarnedFeat")
    won_by_players = apps.get_model("battles", "Battle").objects.filter(
        Q(winner="attacker", attacker__isnull=False)
        | Q(winner="defender", defender__isnull=False, against_computer=False)
    )
    first = {}
    for battle in won_by_players.order_by("fought_at", "pk").iterator():
        winner = battle.attacker_id if battle.winner == "attacker" else battle.defender_id
        for feat in feats_of(battle.report):
            if (winner, feat) not in first:
                first[winner, feat] = model(
                    commander_id=winner, feat=feat, earned_at=battle.fought_at, source=battle.token
                )
    model.objects.bulk_create(first.values(), batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("armies", "0007_feats"), ("battles", "0001_initial")]
    operations = [migrations.RunPython(grant_feats, migrations.RunPython.noop)]
