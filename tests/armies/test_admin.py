from datetime import timedelta

import pytest
from django.utils import translation

from armies.models import Army, Commander, GameSettings, UnitType
from armies.queries import stat_changes
from battles.models import Battle
from sandbox.default_units import DEFAULT_PRICES
from tests.actions import attack, purchase, text_of
from tests.factories import ArmyFactory, UnitTypeFactory
from tests.panel import as_drawn, submit
from tests.rules.units import UNITS

pytestmark = pytest.mark.django_db

MAGE = {"key": " Mage ", "name_en": "Mage", "name_ru": "Маг", "armor": 0, "price": "1 000"}
MAGE |= {"min_damage": 9, "max_damage": 9, "hp": 2, "ranged": "on"}


def edit(admin, key, **changes):
    unit_type = UnitType.objects.get(key=key)
    url = f"/admin/armies/unittype/{unit_type.pk}/change/"
    return submit(admin, url, **changes)


def test_the_site_starts_with_the_unit_table_of_the_rules():
    stats = ("min_damage", "max_damage", "hp", "armor", "ranged", "specialities")
    stored = {
        each.key: [getattr(each.unit, stat) for stat in stats] for each in UnitType.objects.all()
    }

    assert list(stored.items()) == [
        (key, [getattr(unit, stat) for stat in stats]) for key, unit in UNITS.items()
    ]
    assert tuple(UnitType.objects.values_list("price", flat=True)) == DEFAULT_PRICES


def test_the_next_battle_uses_an_edit(admin):
    ours, theirs = ArmyFactory(troops={"axe": 3}), ArmyFactory(troops={"sword": 5})

    edit(admin, "axe", min_damage=50, max_damage=50, **{"specialities-sword-damage": "100%"})

    assert attack(ours, theirs, "armored").report["rounds"][0]["strikes"][0]["damage"] == 3 * 97


def test_history_reverts_stats_and_specialities(admin):
    spear = UnitType.objects.get(key="spear")
    edit(
        admin, "spear", hp=9, **{"specialities-cavalry-damage": "", "specialities-cavalry-armor": 0}
    )
    assert UnitType.objects.get(key="spear").specialities == {}
    assert "Boss" in text_of(admin.get(f"/admin/armies/unittype/{spear.pk}/history/"))

    url = f"/admin/armies/unittype/{spear.pk}/history/{spear.history.earliest().pk}/"
    submit(admin, url)

    assert UnitType.objects.get(key="spear").unit == spear.unit


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"hp": 0}, "hp"),
        ({"armor": -1}, "armor"),
        ({"min_damage": 7}, "max_damage"),
        ({"max_damage": "2147483648"}, "max_damage"),
        ({"price": "1.5"}, "price"),
        ({"min_damage": ""}, "min_damage"),
        ({"name_en": ""}, "name_en"),
        ({"specialities-sword-armor": "-5"}, "specialities"),
    ],
)
def test_impossible_stats_are_refused_at_their_field(admin, changes, field):
    before = UnitType.objects.get(key="axe").unit

    response = edit(admin, "axe", **changes)

    assert list(response.context["adminform"].form.errors) == [field]
    assert UnitType.objects.get(key="axe").unit == before


def test_a_type_is_deleted_only_while_unused(admin):
    used, unused = UnitType.objects.get(key="axe"), UnitTypeFactory()

    refusal = admin.post(f"/admin/armies/unittype/{used.pk}/delete/", {"post": "yes"})
    admin.post(f"/admin/armies/unittype/{unused.pk}/delete/", {"post": "yes"})

    assert "armies have warriors of this type" in text_of(refusal)
    assert set(UnitType.objects.filter(pk__in=[used.pk, unused.pk])) == {used}


def test_a_sixth_type_works_everywhere(admin, owner, commander):
    admin.post("/admin/armies/unittype/add/", MAGE)
    Commander.objects.filter(pk=commander.pk).update(gold=10_000)
    owner.post("/armies/new/", purchase(count_mage=10))
    army, target = commander.armies.last(), ArmyFactory(troops={"archer": 4})
    assert army.counts() == {"mage": 10}

    for url in (
        army.get_absolute_url(),
        f"/armies/{army.pk}/split/",
        f"/battles/attack/{target.pk}/?army={army.pk}",
        "/battles/rules/",
        "/battles/simulator/?a.mage=3&d.axe=3",
        attack(army, target, "tactical").get_absolute_url(),
    ):
        response = owner.get(url)
        assert "Mage" in text_of(response), url
        assert b"#unit-other" in response.content, url


@pytest.mark.parametrize("model", [Commander, Army, Battle])
def test_searching_ignores_case_in_cyrillic(admin, model):
    army = ArmyFactory(commander__username="Фёдор")
    attack(army, ArmyFactory(troops={"axe": 1}))
    attack(ArmyFactory(), ArmyFactory())

    url = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"

    assert admin.get(url, {"q": "ФЕДОР"}).context["cl"].result_count == 1


def test_the_game_settings_are_one_page(admin):
    url = admin.get("/admin/armies/gamesettings/").url
    data = as_drawn(admin.get(url)) | {"gold_cap": "5 000", "loot_percent": "10 %"}
    del data["basic_enabled"]

    admin.post(url, data | {"consent": admin.post(url, data).context["adminform"].form.consent})

    saved = GameSettings.load()
    assert (saved.gold_cap, saved.enabled_rules) == (5000, ["armored", "tactical"])
    assert saved.loot_percent == 10


@pytest.mark.parametrize(
    ("changes", "size"),
    [
        ({}, 2000),
        ({"drawn_for": 0}, 10),
        ({"troops-0-DELETE": "on"}, 10),
        ({"troops-0-count": 0}, 10),
    ],
)
def test_editing_an_army_keeps_it_whole(admin, changes, size):
    army = ArmyFactory(troops={"axe": 10})
    data = {"name": "Edited", "drawn_for": army.version}
    data |= {"troops-TOTAL_FORMS": 1, "troops-INITIAL_FORMS": 1, "troops-0-unit_type": "axe"}
    data |= {"troops-0-id": army.troops.get().pk, "troops-0-count": "2,000"}

    submit(admin, f"/admin/armies/army/{army.pk}/change/", **data | changes)

    army.refresh_from_db()
    assert (army.size, army.counts()) == (size, {"axe": size})


def test_deleting_a_commander_takes_their_ledger(admin, commander):
    admin.post(f"/admin/armies/commander/{commander.pk}/delete/", {"post": "yes"})

    assert not Commander.objects.filter(pk=commander.pk).exists()


def test_a_deleted_type_leaves_no_bonus_and_no_way_back(admin):
    mage = UnitTypeFactory(key="mage")
    edit(admin, "axe", **{"specialities-mage-damage": 500})
    history = f"/admin/armies/unittype/{mage.pk}/history/"
    urls = [history, f"{history}{mage.history.get().pk}/", "/admin/armies/unittype/x/history/x/"]

    mage.delete()

    assert UnitType.objects.get(key="axe").specialities == {}
    assert [admin.get(url).status_code for url in urls] == [404] * 3


def test_an_account_that_can_sign_in_gets_no_place_on_the_ladder(admin, commander):
    url = f"/admin/armies/commander/{commander.pk}/change/"

    admin.post(url, {"username": "Ivan", "ladder_rank": 11, "is_active": "on"})

    assert not Commander.objects.get(pk=commander.pk).is_computer


def test_a_rung_named_by_the_admin_is_not_translated():
    with translation.override("ru"):
        assert Commander(username="Victory", ladder_rank=11).name == "Victory"


def test_two_troops_can_swap_types(admin):
    army = ArmyFactory(troops={"spear": 1, "axe": 2})
    data = {"name": "Edited", "drawn_for": army.version}
    data |= {"troops-TOTAL_FORMS": 2, "troops-INITIAL_FORMS": 2}
    for row, (was, becomes, count) in enumerate([("axe", "spear", 2), ("spear", "axe", 1)]):
        fields = {"id": army.troops.get(unit_type=was).pk, "unit_type": becomes, "count": count}
        data |= {f"troops-{row}-{name}": value for name, value in fields.items()}

    submit(admin, f"/admin/armies/army/{army.pk}/change/", **data)

    army.refresh_from_db()
    assert (army.counts(), army.melee_order) == ({"spear": 2, "axe": 1}, ["spear", "axe"])


@pytest.mark.parametrize("model", [Commander, Army, Battle])
def test_the_ladder_is_found_by_its_russian_names(admin, model):
    attack(ArmyFactory(), Army.objects.get(commander__ladder_rank=1))
    url = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"

    response = admin.get(url, {"q": "Пугало"}, headers={"Accept-Language": "ru"})

    assert response.context["cl"].result_count == 1


def test_two_types_cannot_share_a_name(admin):
    response = admin.post("/admin/armies/unittype/add/", MAGE | {"name_en": "AXEMAN"})

    assert list(response.context["adminform"].form.errors) == ["name_en"]


def test_deleting_a_type_names_the_specialities_that_go_with_it(admin):
    mage = UnitTypeFactory(key="mage")
    edit(admin, "axe", **{"specialities-mage-damage": 500})

    page = text_of(admin.get(f"/admin/armies/unittype/{mage.pk}/delete/"))

    assert "The speciality of “Axeman” against “Mage”" in page


def test_a_type_whose_warriors_are_all_wounded_is_not_deleted(admin):
    mage = UnitTypeFactory(key="mage")
    attack(ArmyFactory(), ArmyFactory(troops={"mage": 1}))

    refusal = admin.post(f"/admin/armies/unittype/{mage.pk}/delete/", {"post": "yes"})

    assert "1 army has warriors of this type" in text_of(refusal)


@pytest.mark.parametrize("model", [Commander, Army, Battle])
def test_a_search_past_the_limit_is_refused_in_words(admin, model):
    url = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"

    longest, refused = (admin.get(url, {"q": "a " * n}, follow=True) for n in (100, 1200))

    assert (longest.status_code, "at most 200" in text_of(longest)) == (200, False)
    assert "A search can have at most 200 characters" in text_of(refused)


def test_players_are_told_the_net_change_of_the_last_week(clock):
    def change(**stats):
        axe = UnitType.objects.get(key="axe")
        vars(axe).update(stats)
        axe.save()

    change(hp=4)
    clock.shift(timedelta(days=8))
    assert stat_changes() == []
    change(hp=5, price=99, name_en="Axe")
    change(hp=6, price=12)

    assert [each[1:4] for each in stat_changes()] == [("hp", 4, 6)]
