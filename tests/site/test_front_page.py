from datetime import timedelta
from unittest.mock import patch

import pytest
from django.core.cache import cache
from django.utils import timezone

from tests.actions import attack, deal, play, purchase, text_of
from tests.factories import ArmyFactory

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


@pytest.fixture(autouse=True)
def _nothing_counted_yet():
    cache.clear()


def test_each_day_has_its_own_figures(clock, admin, owner, commander):
    owner.post("/armies/new/", purchase(count_axe=10))
    deal(owner, "AC AS")
    play(owner, "AC AS")
    clock.shift(timedelta(days=1))
    weak = ArmyFactory(troops={"archer": 3, "axe": 1})
    loot = attack(ArmyFactory(troops={"cavalry": 90}), weak, "armored").loot

    page = admin.get("/admin/").context

    assert [day[1:] for day in page["days"][-3:]] == [
        (0, 0, 0, 0, 0, 0),
        (2, 1, 1, 0, 1000, 120),
        (2, 1, 0, 1, 1000 + loot, 0),
    ]
    rates = {unit_type.key: rates for unit_type, rates in page["unit_rates"]}
    assert (rates["cavalry"], rates["archer"]) == ([None, (1, 1), None], [None, (0, 1), None])
    assert (rates["axe"], page["attacker_rates"]) == ([None] * 3, [None, (1, 1), None])
    assert [rate for _, rate in page["card_rates"]] == [(0, 1), None, None]


def test_days_that_are_over_are_counted_once(admin, django_assert_max_num_queries):
    admin.get("/admin/")

    with django_assert_max_num_queries(15):
        admin.get("/admin/")


@pytest.mark.parametrize(("age", "is_due"), [(None, True), (1, False), (8, True)])
def test_a_missing_or_old_backup_stands_out(admin, age, is_due):
    taken = age and timezone.now() - timedelta(days=age)

    with patch("heroes_site.panel.display.last_backup_at", return_value=taken):
        assert ("Make one with the command" in text_of(admin.get("/admin/"))) == is_due
