"""Who goes into an attack, on the grid."""

from collections import Counter
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from armies.forms.counts import CountsForm, RecruitForm
from armies.forms.grid import Draft
from armies.models import Counts
from battles.models import RULES_CHOICES
from battles.queries.matchups import Matchup
from battles.queries.stamps import Stamp
from heroes_lib.numbers import WholeNumberField
from heroes_lib.text import CaselessChoiceField
from rules import war
from rules.war import BattleRules
from rules.war.trimming import fitted

_OUT_OF_DATE = _("That page was out of date, so nobody went. Look again.")


class RulesField(CaselessChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Ground"), choices=RULES_CHOICES, coerce=BattleRules, **kwargs)


class PartyForm(CountsForm):
    """Those whom the address names, or everyone."""

    reads_post = False
    #: So that a press leaves a type at home. The marks of the gauge do the fine work.
    first_step = "all"

    def __init__(self, request: HttpRequest, matchup: Matchup) -> None:
        self.matchup, present = matchup, matchup.ours.counts
        # A type that has left the army since the page was drawn is refused, not passed over.
        limits = {
            unit: present[unit]
            for unit in matchup.prices
            if present[unit] or request.POST.get(f"count_{unit.key}")
        }
        super().__init__(request, matchup.unit_types, limits, present)
        self.kept["army"] = str(matchup.army.pk if matchup.army else "")

    @property
    def party(self) -> war.Army:
        """Nobody, while the numbers ask for more than there are."""
        return war.Army.of({} if self.state == "over" else self.chosen, self.matchup.ours.order)

    @property
    def party_query(self) -> str:
        return self.query_with({})

    def query_with(self, recruits: Counts) -> str:
        counts = Counter(self.counts)
        counts.update(recruits)
        return urlencode({"army": self.kept["army"]} | {f"count_{k}": n for k, n in counts.items()})

    def keep_within_army(self) -> None:
        """Back, after an attack, leads to an address that still names the dead."""
        for unit, limit in self.limits.items():
            if self.rest(unit) < 0:
                self.initial[f"count_{unit.key}"] = limit

    def draft(self) -> Draft:
        marks = self.matchup.marks
        budget = {"fit.2": marks.two, "fit.3": marks.three}.get(self.typed("press"))
        if budget is None or not self.limits:
            return super().draft()
        chosen = {unit: min(count, self.limits[unit]) for unit, count in self.chosen.items()}
        counts = fitted(chosen, self.limits, budget, self.prices)
        return super().draft() | {f"count_{unit.key}": str(n or "") for unit, n in counts.items()}


class AttackForm(PartyForm):
    reads_post = True

    army = WholeNumberField(label=_("Your army"), min_value=1, max_value=2**63 - 1)
    rules = RulesField()
    stamp = forms.CharField(label="", error_messages={"required": _OUT_OF_DATE})

    def clean_stamp(self) -> Stamp:
        try:
            return Stamp.loads(self.cleaned_data["stamp"])
        except ValueError:
            raise forms.ValidationError(_OUT_OF_DATE) from None


class ReinforcementsForm(RecruitForm):
    """Recruits who are to go with a party."""

    columns = ("hire_",)

    def __init__(self, request: HttpRequest, going: PartyForm, gold: int) -> None:
        self.going = going
        super().__init__(request, going.unit_types, gold, going.matchup.ours.size)

    @property
    def party(self) -> war.Army:
        """Even with more than the gold buys, so that a player sees what to save for."""
        party = self.going.party
        if party.size + self.chosen_tally.size > war.MAX_WARRIORS:
            return war.Army.of({})
        return party.plus(self.chosen)
