import pytest

from armies.models import UnitType
from tests.actions import text_of
from tests.armies.test_admin import MAGE
from tests.panel import as_drawn

pytestmark = pytest.mark.django_db


def preview(admin, unit_type, **changes):
    url = f"/admin/armies/unittype/{unit_type.pk}/"
    return admin.post(f"{url}lab/", as_drawn(admin.get(f"{url}change/")) | changes)


def test_the_lab_previews_a_change_without_saving_it(admin):
    axe = UnitType.objects.get(key="axe")

    response = preview(admin, axe, price=1, max_damage=3)

    page = text_of(response)
    assert "After this change: “Axeman” beats every other type at this price (Basic)" in page
    assert "After this change: “Axeman” can't hurt “Sword and shield”" in page
    assert [len(section.maps) for section in response.context["lab"].sections()] == [2] * 6
    assert UnitType.objects.get(key="axe").price == axe.price


def test_the_lab_previews_a_new_type_and_names_bad_stats(admin):
    lab = admin.post("/admin/armies/unittype/lab/", MAGE).context["lab"]
    refused = admin.post("/admin/armies/unittype/lab/", MAGE | {"hp": 0})

    assert [len(each.rows) for each in lab.sections()[0].maps] == [5, 6]
    assert "Hit points: Ensure" in text_of(refused)


def test_the_lab_suggests_the_price_that_balances_an_edited_type(admin):
    axe = UnitType.objects.get(key="axe")

    stronger = preview(admin, axe, max_damage=9)
    price = stronger.context["lab"].balanced_price

    assert price > axe.price
    assert f"Balanced at a price of {price}" in text_of(stronger)
    assert "only on average" not in text_of(preview(admin, axe))
    assert "only on average" in text_of(preview(admin, axe, hp=40))
    assert "This price is balanced." in text_of(preview(admin, axe, max_damage=9, price=price))
