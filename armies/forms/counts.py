"""The grid with one column: splitting, moving, dismissing and recruiting."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from armies.display.armies import ShownArmy, Tally
from armies.forms.base import army_name_field
from armies.forms.grid import GridForm
from armies.models import UnitTypes, prices_of
from heroes_lib.refusals import StaleFormError
from rules import war
from rules.errors import RuleError
from rules.war.errors import NotEnoughWarriorsError
from rules.war.recruiting import most_recruits, price_of

_FEW = 10


class CountsForm(GridForm):
    """A draft of it lives in the page's address, so that Back and a reload keep it."""

    reads_post = True

    def __init__(
        self,
        request: HttpRequest,
        unit_types: UnitTypes,
        limits: Mapping[war.Unit, int],
        at_first: Mapping[war.Unit, int] | None = None,
    ) -> None:
        self.unit_types, self.prices = unit_types, prices_of(unit_types)
        names = {key: unit_type.name for key, unit_type in unit_types.items()}
        initial = {self.columns[0] + unit.key: count for unit, count in (at_first or {}).items()}
        data = request.POST if request.method == "POST" and self.reads_post else None
        super().__init__(limits, names, data, initial | request.GET.dict())
        #: What else the address says, such as where to go next.
        self.kept = {
            name: value
            for name, value in request.GET.dict().items()
            if name not in {*self.fields, "press", "step"}
        }

    def price(self, unit: war.Unit) -> int:
        return self.prices[unit]

    @property
    def chosen(self) -> dict[war.Unit, int]:
        return {unit: self.placed(unit)[0] for unit in self.limits}

    @property
    def counts(self) -> dict[str, int]:
        return {unit.key: count for unit, count in self.chosen.items()}

    @property
    def query(self) -> str:
        return urlencode(self.kept | self.draft())

    @property
    def kept_query(self) -> str:
        return urlencode(self.kept)

    @property
    def chosen_tally(self) -> Tally:
        return Tally.of(self.chosen, self.prices)

    @property
    def rest_tally(self) -> Tally:
        return Tally.of({unit: max(0, self.rest(unit)) for unit in self.limits}, self.prices)

    def read_stamp(self, name: str = "stamp") -> int:
        """The state of things that the page was drawn for."""
        try:
            return int(self.data.get(name, ""))
        except ValueError:
            raise StaleFormError from None

    def field_at_fault(self, error: RuleError) -> str | None:
        name = self.columns[0] + error.unit_key if isinstance(error, NotEnoughWarriorsError) else ""
        return name if name in self.fields else None


class LeavingForm(CountsForm):
    """Counts those who leave an army."""

    def __init__(self, request: HttpRequest, army: ShownArmy) -> None:
        super().__init__(request, army.unit_types, army.value.counts)


class SplitForm(LeavingForm):
    name = army_name_field(label=_("New army's name"), required=False)


class MoveForm(CountsForm):
    """Counts those of both armies who are to stand in the second."""

    def __init__(self, request: HttpRequest, first: ShownArmy, second: ShownArmy) -> None:
        both = first.value.counts + second.value.counts
        limits = {unit: both[unit] for unit in prices_of(first.unit_types) if both[unit]}
        super().__init__(request, first.unit_types, limits, second.value.counts)


class RecruitForm(CountsForm):
    def __init__(self, request: HttpRequest, unit_types: UnitTypes, gold: int, size: int) -> None:
        """`size` is that of the army that the recruits join."""
        self.gold = gold
        limits = {each.unit: most_recruits(size, gold, each.price) for each in unit_types.values()}
        super().__init__(request, unit_types, limits)

    def room(self, unit: war.Unit) -> int:
        return min(self.rest(unit), self.gold_left // self.prices[unit])

    def clean(self) -> Any:
        if self.data.get("prices") != self.price_list:
            raise ValidationError(_("The prices have changed. Check the cost, and send it again."))

    @property
    def price_list(self) -> str:
        return " ".join(map(str, self.prices.values()))

    @property
    def buys_few(self) -> bool:
        return all(self.gold < _FEW * price for price in self.prices.values())

    @property
    def gold_left(self) -> int:
        return self.gold - price_of(self.chosen, self.prices)


class RaiseArmyForm(RecruitForm):
    name = army_name_field(label=_("New army's name"), required=False)
