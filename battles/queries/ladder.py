"""How far a player has come on the ladder, and what it still owes them today."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, Sum

from armies.models import Army, Commander
from armies.models.army import ArmyQuerySet
from heroes_lib.moments import midnight_before
from rules.war import Side
from rules.war.loot import Loot, LootTerms


@dataclass(frozen=True)
class Campaign:
    """Its mappings are keyed by the ids of the computer commanders that the player has beaten."""

    loot: Loot
    paid_today: dict[int, int]
    prizes: dict[int, int]

    def has_beaten(self, computer: Commander) -> bool:
        return computer.pk in self.prizes

    def terms(self, computer: Commander) -> LootTerms:
        return self.loot.from_computer(computer.pk, self.paid_today)

    def prize(self, computer: Commander) -> int:
        """A win from before there were prizes doesn't use one up."""
        return self.loot.prize(computer.ladder_rank or 0, taken=bool(self.prizes.get(computer.pk)))

    @property
    def left_today(self) -> int:
        return self.loot.left_today(self.paid_today)


def campaign_of(commander: Commander, loot: Loot, now: datetime) -> Campaign:
    wins = commander.attacks.filter(against_computer=True, winner=Side.ATTACKER)
    today = Q(fought_at__gte=midnight_before(now))
    rows = wins.values_list("defender").annotate(
        today=Sum("loot", filter=today, default=0), prizes=Sum("prize")
    )
    return Campaign(
        loot, {pk: paid for pk, paid, _ in rows}, {pk: prizes for pk, _, prizes in rows}
    )


def rungs() -> ArmyQuerySet:
    return Army.objects.in_play().of_computers().order_by("commander__ladder_rank", "pk")


def rung_above(computer: Commander) -> Army | None:
    return rungs().filter(commander__ladder_rank__gt=computer.ladder_rank).first()
