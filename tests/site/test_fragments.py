import pytest

from armies.models import UnitType
from armies.services import rename
from armies.templatetags.fragments import _remembered, fragment
from tests.actions import text_of
from tests.factories import ArmyFactory


def test_a_fragment_refuses_a_model_however_deep(commander):
    with pytest.raises(TypeError, match="compares by its id"):
        fragment("armies/_ranks.html", ranks=(("axe", commander, 1),))


def test_a_remembered_list_follows_every_change(owner):
    army = ArmyFactory(name="Before", troops={"axe": 44})
    assert "Before Axeman 44" in text_of(owner.get("/battles/"))

    rename(army.commander, army.pk, "After")
    army.troops.update(count=45)
    UnitType.objects.filter(key="axe").update(name_en="Woodsman")

    assert "After Woodsman 45" in text_of(owner.get("/battles/"))


def test_what_visitors_type_is_not_remembered(owner):
    drawn = _remembered("battles/_filters.html").cache_info()

    for query in ({"q": "x" * 30_000}, {"who": "y" * 30_000}, {"q": " " * 30_000 + "nobody"}):
        owner.get("/battles/", query)

    assert _remembered("battles/_filters.html").cache_info() == drawn
