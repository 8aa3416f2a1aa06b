"""Two armies that may fight, and all that bears on it, read at one moment."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from zlib import crc32

from django.db.models import Max, Sum
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from armies.models import (
    Army,
    Commander,
    Counts,
    GameSettings,
    Rung,
    UnitType,
    UnitTypes,
    by_unit,
    prices_of,
)
from battles.queries.campaign import best_stars
from battles.queries.stamps import Stamp
from heroes_lib.moments import midnight_before
from heroes_lib.numbers import format_number
from heroes_lib.refusals import RefusedError
from rules import war
from rules.war import BattleRules, Side, shields
from rules.war.grounds import Ground
from rules.war.recruiting import Prices, price_of
from rules.war.rewards import Reward, Rewards, Uncounted
from rules.war.stars import Marks


class FairFights(NamedTuple):
    """Those of a commander's attacks that have counted today."""

    #: The defenders' ids. None for one who has left since.
    against: list[int | None]

    @classmethod
    def of(cls, commander: Commander, now: datetime) -> "FairFights":
        today = commander.attacks.filter(fought_at__gte=midnight_before(now))
        return cls(list(today.exclude(rating_change=None).values_list("defender", flat=True)))

    def why_uncounted(self, target: Army, rewards: Rewards) -> Uncounted | None:
        """Why even a fair fight with this player's army wouldn't count."""
        defender = target.commander
        return rewards.why_uncounted(
            target.size,
            fought_today=len(self.against),
            same_player=defender.pk in self.against,
            unused=defender.is_superuser and not defender.attacks.exists(),
        )


@dataclass(frozen=True)
class Matchup:
    attacker: Commander
    #: None for an attacker who has no army.
    army: Army | None
    target: Army
    #: The two armies as the rules know them.
    ours: war.Army
    theirs: war.Army
    unit_types: UnitTypes
    game_settings: GameSettings
    now: datetime
    #: By the stars that the attack could earn.
    rewards: dict[int, Reward]
    #: The first is 0 against a player, and the second on the campaign.
    best_stars: int
    fair_fights_left: int
    last_attack: int
    their_wounded: int

    @classmethod
    def load(cls, attacker: Commander, army: Army | None, target: Army) -> "Matchup":
        now, defender = timezone.now(), target.commander
        unit_types, game_settings = UnitType.objects.by_key(), GameSettings.load()
        theirs, pay = target.load(unit_types), game_settings.rewards
        best = left = wounded = 0
        if defender.is_computer:
            best = best_stars(attacker).get(defender.pk, 0)
            rewards = pay.on_campaign(Rung.objects.place_of(defender), best)
        else:
            fair_fights = FairFights.of(attacker, now)
            left = max(0, pay.fair_fights_per_day - len(fair_fights.against))
            rewards = pay.against_player(
                price_of(theirs.counts, prices_of(unit_types)),
                (attacker.rating, defender.rating),
                fair_fights.why_uncounted(target, pay),
            )
        if defender.wounded_due_at:
            wounded = target.wounded.aggregate(all=Sum("count", default=0))["all"]
        earlier = attacker.attacks.filter(defender=defender).aggregate(last=Max("pk", default=0))
        return cls(
            attacker=attacker,
            army=army,
            target=target,
            ours=army.load(unit_types) if army else war.Army.of({}),
            theirs=theirs,
            unit_types=unit_types,
            game_settings=game_settings,
            now=now,
            rewards=rewards,
            best_stars=best,
            fair_fights_left=left,
            last_attack=earlier["last"],
            their_wounded=wounded,
        )

    @property
    def defender(self) -> Commander:
        return self.target.commander

    @cached_property
    def prices(self) -> Prices:
        return prices_of(self.unit_types)

    @property
    def their_price(self) -> int:
        return price_of(self.theirs.counts, self.prices)

    @property
    def marks(self) -> Marks:
        return Marks.against(self.their_price, self.defender.third_star_percent)

    @property
    def ground(self) -> Ground | None:
        return self.game_settings.stationing.ground(self.target.ground)

    @property
    def rule_sets(self) -> list[BattleRules]:
        return self.game_settings.stationing.rules_against(self.target.ground)

    @property
    def refusal(self) -> shields.Refusal | None:
        are_on = bool(self.rule_sets)
        return shields.refusal(self.attacker, self.defender, self.now, battles_are_on=are_on)

    @property
    def drops_shield(self) -> bool:
        return bool(shields.shield_of(self.attacker, self.now)) and not self.defender.is_computer

    @property
    def stamp(self) -> Stamp:
        return Stamp(
            last_attack=self.last_attack,
            defenders={unit.key: count for unit, count in self.theirs.troops},
            wounded=self.their_wounded,
            unit_table=crc32(repr(self.prices).encode()),
            our_order=list(self.ours.order),
            their_order=list(self.theirs.order),
            marks=self.marks,
            rewards=self.rewards,
        )

    def party(self, sent: Counts) -> war.Army:
        """Those of our army who go, in its melee order."""
        counts, present = by_unit(sent, self.unit_types), self.ours.counts
        for unit, count in counts.items():
            if count > present[unit]:
                words = _("Your army has only %(count)s of the type “%(unit)s”.")
                name = self.unit_types[unit.key].name
                raise RefusedError(words % {"count": format_number(present[unit]), "unit": name})
        return war.Army.of(counts, self.ours.order)

    def stars(self, party: war.Army) -> int:
        """For a win."""
        return self.marks.stars(price_of(party.counts, self.prices))

    def reward(self, party: war.Army) -> Reward:
        return self.rewards[self.stars(party)]


def standing_of_defender(matchup: Matchup) -> shields.Defender | None:
    """What decides their shield. None on the campaign."""
    if (defender := matchup.defender).is_computer:
        return None
    lost_today = defender.defences.filter(
        fought_at__gte=midnight_before(matchup.now),
        winner=Side.ATTACKER,
        defenders__gte=matchup.game_settings.least_army,
    )
    others = defender.armies.standing().exclude(pk=matchup.target.pk)
    return shields.Defender(lost_today.count(), others.exists())


def chosen_army(own: list[Army], army_id: str | None = None) -> Army | None:
    """The army that a query names, or else the largest. One with nobody standing is never it."""
    standing = [army for army in own if army.size]
    named = (army for army in standing if str(army.pk) == army_id)
    return next(named, None) or max(standing, key=lambda army: army.size, default=None)
