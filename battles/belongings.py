from typing import Any

from accounts.belongings import Belongings
from armies.models import Commander
from battles.models import Battle
from heroes_lib.streaming import in_batches

_EXPORTED = ("fought_at", "token", "report", "loot", "prize", "stakes", "wounded")


class Reports(Belongings):
    def export(self, commander: Commander) -> dict[str, Any]:
        return {"battles": in_batches(Battle.objects.of(commander).values(*_EXPORTED))}

    def forget(self, commander: Commander) -> None:
        """Two old enemies who left at the same moment would deadlock over their reports."""
        Battle.objects.of(commander).lock()
