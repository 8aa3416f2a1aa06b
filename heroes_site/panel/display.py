"""The front page's charts and tables."""

from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import SiteSettings
from armies.models import UnitType
from battleofcards.models import RULE_SET_NAMES
from battles.models import RULES_NAMES
from heroes_lib.charts import LineChart, Tick, line_chart, percent
from heroes_site.backups import last_backup_at
from heroes_site.panel import queries
from heroes_site.panel.queries import Day, WinCounts

_OLD_BACKUP = timedelta(days=7)
_DAYS_BETWEEN_LABELS = 6


class Rate(NamedTuple):
    share: float
    out_of: int


def front_page() -> dict[str, Any]:
    days, backup = queries.recent_days(), last_backup_at()
    (attackers, armies), cards = queries.battle_tallies(), queries.card_tally()
    return {
        "players": queries.player_counts(),
        "site": SiteSettings.load(),
        "backup": backup,
        "backup_is_due": not backup or timezone.now() - backup > _OLD_BACKUP,
        "days": days,
        "today": days[-1],
        "charts": [
            _chart(
                _("Players by day"), days, active_players=_("Played"), new_players=_("Signed up")
            ),
            _chart(_("Games by day"), days, card_games=_("Card games"), battles=_("Battles")),
            _chart(_("Gold by day"), days, gold_made=_("Made"), gold_spent=_("Spent")),
        ],
        "sample": queries.SAMPLE,
        "battle_rules": RULES_NAMES.values(),
        "unit_rates": [
            (each, [_rate(armies.get(rules), each.key) for rules in RULES_NAMES])
            for each in UnitType.objects.all()
        ],
        "attacker_rates": [_rate(attackers, rules) for rules in RULES_NAMES],
        "card_rates": [(name, _rate(cards, key)) for key, name in RULE_SET_NAMES.items()],
    }


def _chart(title: str, days: list[Day], **names: str) -> LineChart:
    series = [(name, [getattr(day, figure) for day in days]) for figure, name in names.items()]
    last = len(days) - 1
    labelled = range(last, -1, -_DAYS_BETWEEN_LABELS)
    dates = [Tick(percent(index, last), date_format(days[index].day, "j E")) for index in labelled]
    return replace(line_chart(title, series), x_ticks=dates)


def _rate(tally: WinCounts | None, key: str) -> Rate | None:
    if tally is None or not (played := tally.played[key]):
        return None
    return Rate(tally.won[key] / played, played)
