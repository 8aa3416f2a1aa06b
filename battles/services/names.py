"""Takes an abusive name out of the reports, which keep their own copies of names."""

from django.db import transaction

from accounts.services.moderation import without_name
from armies.models import Commander, LedgerEntry
from battles.models import Battle
from battles.models.battle import BattleQuerySet
from heroes_lib.text import fold
from rules.war import Side

NAMELESS = "—"


def hide_old_names(commander: Commander, old_name: str) -> None:
    """Whatever the commander was called in a report, they now go by their present name."""
    battles = Battle.objects.of(commander)
    battles.lock()
    for side in Side:
        _rename(battles.filter(**{side.value: commander}), side, commander.username, old_name)


@transaction.atomic
def hide_deleted_names(battles: BattleQuerySet) -> int:
    """For accounts that are gone, and so can't be renamed. Returns how many names were hidden."""
    battles.lock()
    return sum(_rename(battles.filter(**{side.value: None}), side, NAMELESS) for side in Side)


def _rename(battles: BattleQuerySet, side: Side, name: str, abusive: str = "") -> int:
    ids = list(battles.values_list("pk", flat=True))
    for pk in ids:
        battle = Battle.objects.get(pk=pk)
        party = battle.report[side]
        enemy = getattr(battle, f"{side.enemy}_id")
        loot = LedgerEntry.objects.filter(commander=enemy, created_at__gte=battle.fought_at)
        loot.filter(source=battle.token, note=party["commander"]).update(note=name)
        for old_name in filter(None, (party["commander"], abusive)):
            party["army"] = without_name(party["army"], old_name, name)
        party["commander"] = name
        setattr(battle, f"{side}_name", name)
        words = (battle.report[each][key] for each in Side for key in ("commander", "army"))
        battle.search_key = fold(" ".join(words))
        battle.save(update_fields=["report", f"{side}_name", "search_key"])
    return len(ids)
