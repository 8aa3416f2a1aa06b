"""Two armies that may fight, and the world around them, read at one moment."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Sum
from django.utils import timezone
from django.utils.functional import cached_property

from armies.models import Army, Commander, GameSettings, UnitType, UnitTypes
from battles.forecast.results import Forecast
from battles.models import Battle
from battles.queries import odds
from battles.queries.fair_play import RecentAttacks
from heroes_lib.moments import midnight_before
from heroes_lib.workers import WorkersBusyError
from rules import war
from rules.war import BattleRules
from rules.war.fair_play import Barrier
from rules.war.loot import LootTerms


@dataclass(frozen=True)
class Matchup:
    army: Army
    target: Army
    #: The two armies as the rules know them.
    ours: war.Army
    theirs: war.Army
    unit_types: UnitTypes
    game_settings: GameSettings
    now: datetime

    @classmethod
    def of(cls, army: Army, target: Army) -> "Matchup":
        unit_types = UnitType.objects.by_key()
        ours, theirs = army.load(unit_types), target.load(unit_types)
        # With no lock held, an army may fall between the reading of its row and of its troops.
        if not (ours.troops and theirs.troops):
            raise Army.DoesNotExist
        return cls(army, target, ours, theirs, unit_types, GameSettings.load(), timezone.now())

    @property
    def attacker(self) -> Commander:
        return self.army.commander

    @property
    def defender(self) -> Commander:
        return self.target.commander

    @cached_property
    def recent_attacks(self) -> RecentAttacks:
        return RecentAttacks(self.attacker, self.game_settings.fair_play, self.now)

    @property
    def barrier(self) -> Barrier | None:
        return self.recent_attacks.barrier(self.defender)

    @property
    def drops_shield(self) -> bool:
        shield = self.game_settings.fair_play.shield(self.attacker, self.now)
        return bool(shield) and not self.defender.is_computer

    def loot_terms(self) -> LootTerms:
        if not self.defender.is_computer:
            return self.game_settings.loot.from_player()
        today = self.attacker.attacks.filter(fought_at__gte=midnight_before(self.now))
        paid = today.filter(against_computer=True).values_list("defender").annotate(Sum("loot"))
        return self.game_settings.loot.from_computer(self.defender.pk, dict(paid))

    def forecasts(self) -> dict[BattleRules, Forecast]:
        """For each rule set that is on. Empty while the workers are busy."""
        try:
            enabled = self.game_settings.enabled_rules
            return {rules: odds.forecast(rules, self.ours, self.theirs) for rules in enabled}
        except WorkersBusyError:
            return {}

    def is_as_stamped(self, stamp: str) -> bool:
        return _marks(self.attacker, self.target, [self.army]).issubset(stamp.split())


def revenge_target(defence: Battle) -> Army | None:
    """The army that attacked or, where that is gone, its commander's strongest."""
    armies = Army.objects.in_play().filter(commander=defence.attacker_id)
    struck = armies.filter(pk=defence.attacking_army_id)
    return struck.first() or armies.order_by("-strength").first()


def revenge_for(commander: Commander, defence: Battle) -> Matchup | None:
    """The commander's strongest army against the attacker, if that is allowed and not yet done."""
    army, target = chosen_army(list(commander.armies.all())), revenge_target(defence)
    answers = commander.attacks.filter(defender=defence.attacker_id, pk__gt=defence.pk)
    if not (army and target) or answers.exists():
        return None
    try:
        matchup = Matchup.of(army, target)
    except Army.DoesNotExist:
        return None
    return None if matchup.barrier else matchup


def chosen_army(own: list[Army], army_id: str | None = None) -> Army | None:
    """The army that a query names, or else the commander's strongest."""
    named = (army for army in own if str(army.pk) == army_id)
    return next(named, None) or max(own, key=lambda army: army.strength, default=None)


def attack_stamp(attacker: Commander, target: Army) -> str:
    """Names the state that a form was drawn for, with every army that it lets the player choose."""
    return " ".join(sorted(_marks(attacker, target, attacker.armies.all())))


def _marks(attacker: Commander, target: Army, own: Iterable[Army]) -> set[str]:
    """One changes with each attack on the target's commander, so a form works only once."""
    earlier = attacker.attacks.filter(defender=target.commander_id).aggregate(last=Max("pk"))
    return {f"{earlier['last'] or 0}", *(f"{army.pk}:{army.version}" for army in (target, *own))}
