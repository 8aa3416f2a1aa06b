import pytest

from armies.models import UnitType
from tests.actions import text_of
from tests.factories import ArmyFactory

pytestmark = pytest.mark.django_db


def chances(client, army, target):
    options = client.get(f"/battles/attack/{target.pk}/", {"army": army.pk}).context["options"]
    return {each.rules: each.odds and each.odds.forecast.attacker.wins for each in options}


def test_the_attack_page_gives_each_rule_sets_odds_with_a_margin(owner, commander):
    ours, theirs = (
        ArmyFactory(commander=commander, troops={"axe": 7}),
        ArmyFactory(troops={"cavalry": 9}),
    )

    page = text_of(owner.get(f"/battles/attack/{theirs.pk}/", {"army": ours.pk}))

    assert chances(owner, ours, theirs)["basic"] == pytest.approx(0.538, abs=0.02)
    assert page.count("margin of error ±") == page.count("Yours Mean Likely Axeman") == 3


def test_no_forecast_outlives_a_change_of_stat_or_army(owner, army, target):
    assert chances(owner, army, target)["basic"] == 1

    UnitType.objects.filter(key="axe").update(min_damage=0, max_damage=0)
    assert chances(owner, army, target)["basic"] == 0

    army.troops.update(unit_type="spear")
    assert chances(owner, army, target)["basic"] == 1
