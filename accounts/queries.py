from typing import Any

from accounts.belongings import of_every_game
from accounts.models import Guest
from armies.models import Commander
from heroes_lib.streaming import in_batches

DOWNLOAD_FORMAT = 1


def things_of(guest: Guest | None) -> list[str]:
    return [thing for game in of_every_game() for thing in game.describe(guest)] if guest else []


def everything_of(commander: Commander) -> dict[str, Any]:
    """Their download."""
    ledger = commander.ledger.values("created_at", "reason", "amount", "balance", "note")
    everything = {
        "format": DOWNLOAD_FORMAT,
        "account": {
            "name": commander.username,
            "email": commander.email,
            "joined": commander.date_joined,
            "last_seen": commander.last_seen_at,
            "gold": commander.gold,
            "rating": commander.rating,
        },
        "armies": [
            {
                "name": army.name,
                "warriors": army.counts(),
                "melee_order": army.melee_order,
                "ground": army.ground or None,
            }
            for army in commander.armies.prefetch_related("troops")
        ],
        "infirmary": list(commander.wounded.values("unit_type", "count", "returns_at")),
        "ledger": in_batches(ledger),
        "feats": list(commander.feats.values("feat", "earned_at")),
    }
    for game in of_every_game():
        everything |= game.export(commander)
    return everything
