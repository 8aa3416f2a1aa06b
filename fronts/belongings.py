from typing import Any

from django.utils.translation import ngettext

from accounts.belongings import Belongings
from accounts.models import Guest, Player
from armies.models import Commander
from fronts.models import Entry, War
from fronts.services.wars import claim_wars, clear_old_wars, forget_wars_of
from heroes_lib.streaming import in_batches

_OF_A_WAR = ("token", "lord", "opened_at", "fought_at", "first_plan", "second_plan", "winner")
_OF_AN_ENTRY = ("tournament", "plan", "is_extra", "struck_for", *Entry.RESULT_FIELDS)


class Wars(Belongings):
    def describe(self, guest: Guest) -> list[str]:
        count = War.objects.of(Player(guest_id=guest.pk)).count()
        text = ngettext("%(count)s war", "%(count)s wars", count)
        return [text % {"count": count}] if count else []

    def claim(self, guest: Guest, commander: Commander) -> None:
        claim_wars(guest, commander)

    def export(self, commander: Commander) -> dict[str, Any]:
        """They have a seat opposite a sealed plan only once it has been fought."""
        player = Player(commander)
        wars = War.objects.of(player).select_related("army").defer("fronts", "hindsight")
        seasons = commander.season_scores.values("season", "points", "days", "rating")
        return {
            "three_fronts": {
                "wars": (
                    {"side": war.side_of(player), "host": war.army.troops}
                    | {field: getattr(war, field) for field in _OF_A_WAR}
                    | ({"first_plan": None} if war.hides_plan and not war.fought_at else {})
                    for war in in_batches(wars)
                ),
                "tournaments": list(commander.entries.order_by("tournament").values(*_OF_AN_ENTRY)),
                "seasons": list(seasons),
            }
        }

    def forget(self, commander: Commander) -> None:
        forget_wars_of(commander)

    def clear(self) -> None:
        clear_old_wars()
