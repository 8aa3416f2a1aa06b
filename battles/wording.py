"""The names of the battle rule sets, and a sentence on each."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.war import BattleRules

RULES_NAMES = {
    BattleRules.BASIC: pgettext_lazy("battle", "Basic"),
    BattleRules.ARMORED: pgettext_lazy("battle", "Armored"),
    BattleRules.TACTICAL: pgettext_lazy("battle", "Tactical"),
}
RULES_CHOICES = [(rules.value, name) for rules, name in RULES_NAMES.items()]
RULES_SUMMARIES = {
    BattleRules.BASIC: _("Everyone rolls once; the greater total wins, and the loser is halved."),
    BattleRules.ARMORED: _("As Basic, but armor and specialities count against every blow."),
    BattleRules.TACTICAL: _(
        "A volley, then type against type; both sides bleed, and an army flees at over half lost."
    ),
}
