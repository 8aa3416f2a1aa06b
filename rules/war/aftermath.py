"""All that a battle changes in the world."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from rules.war.army import Army
from rules.war.outcome import Battle, Side
from rules.war.rewards import Reward
from rules.war.shields import Defender, Shields
from rules.war.units import Unit


@dataclass(frozen=True)
class Aftermath:
    #: The attacker's whole army: those who stayed at home, and those who came back.
    army: Army
    #: The defender's warriors who are still standing, and those who return later.
    target: Army
    wounded: Counter[Unit]
    healed_at: datetime
    #: The attacker's.
    stars: int
    gold: int
    #: The attacker's gain and the defender's loss. None where ratings don't move.
    rating_change: int | None
    #: The defender's.
    shielded_until: datetime | None


def aftermath(
    battle: Battle,
    army: Army,
    stars: int,
    reward: Reward,
    defender: Defender | None,
    shields: Shields,
    now: datetime,
) -> Aftermath:
    """`stars` and `reward` are what a win earns. The campaign has no `defender` to harm."""
    won, healed_at = battle.winner is Side.ATTACKER, now + shields.length
    return Aftermath(
        army=army.minus(battle.attacker.losses),
        target=battle.defender.after if defender else battle.defender.before,
        wounded=battle.defender.losses if defender else Counter(),
        healed_at=healed_at,
        stars=stars if won else 0,
        gold=reward.gold if won else 0,
        rating_change=reward.rating.after(battle.winner) if reward.rating else None,
        shielded_until=healed_at if defender and shields.is_raised(battle, defender) else None,
    )
