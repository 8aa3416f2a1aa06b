from datetime import timedelta

import pytest

from armies.models import UnitType
from tests.actions import attack, text_of
from tests.factories import ArmyFactory, CommanderFactory


@pytest.fixture
def army(commander):
    return ArmyFactory(commander=commander, troops={"axe": 10, "spear": 1000, "archer": 5})


def test_the_board_shows_warriors_stats_totals_and_price(owner, army):
    page = text_of(owner.get("/armies/"))

    assert "1,000 Spearman Damage 1–5 Hit points 5 Armor 2" in page
    assert "Damage 1,025–5,085 Hit points 5,040 Price 17,165" in page


def test_an_armys_page_names_its_specialities(owner, army):
    page = text_of(owner.get(army.get_absolute_url()))

    assert "Spearman. Against “Cavalry”: +100% damage, +50% armor" in page


def test_renaming_tidies_spaces(owner, army):
    owner.post(f"/armies/{army.pk}/rename/", {"name": " Ёлки \t палки "})

    army.refresh_from_db()
    assert (army.name, army.name_key) == ("Ёлки палки", "елки палки")


@pytest.mark.parametrize("name", ["", "   ", "x" * 41, "a\x00b", "\u200b", "evil\u202eeman"])
def test_a_bad_name_is_refused(owner, army, name):
    response = owner.post(f"/armies/{army.pk}/rename/", {"name": name})

    assert list(response.context["form"].errors) == ["name"]
    assert type(army).objects.get(pk=army.pk).name == army.name


def test_the_melee_order_is_saved(owner, army):
    order = owner.get(army.get_absolute_url()).context["shown"].cards[-1].order_if_earlier
    owner.post(f"/armies/{army.pk}/order/", {"order": order})

    army.refresh_from_db()
    assert army.melee_order == ["spear", "axe"]


@pytest.mark.parametrize("order", ["axe", "axe,axe", "spear,axe,archer", "spear,cavalry"])
def test_an_order_that_is_not_of_the_armys_melee_types_is_refused(owner, army, order):
    response = owner.post(f"/armies/{army.pk}/order/", {"order": order}, follow=True)

    assert "that order was not saved" in text_of(response)
    assert response.context["shown"].army.melee_order == army.melee_order


def test_dismissing_once_for_a_form_sent_twice(owner, army):
    for _ in range(2):
        owner.post(f"/armies/{army.pk}/dismiss/", {"stamp": army.version, "count_axe": 4})

    assert army.counts()["axe"] == 6


def test_dismissing_everyone_disbands_the_army(owner, commander, army):
    everyone = {f"count_{key}": count for key, count in army.counts().items()}
    owner.post(f"/armies/{army.pk}/dismiss/", {"stamp": army.version, **everyone})

    assert army not in commander.armies.all()


def test_any_two_armies_compare_with_bars(owner, army):
    theirs = CommanderFactory(armies=[{"cavalry": 360}]).armies.get()

    response = owner.get("/armies/compare/", {"left": army.pk, "right": theirs.pk})

    measures = dict(response.context["measures"])
    assert measures["Hit points"] == [("5,040", "100.0%", True), ("2,520", "50.0%", False)]
    assert [bar.label for bar in measures["Mean damage"]] == ["3,055", "1,080"]


def test_comparing_finds_other_armies_by_name(owner):
    theirs = ArmyFactory(name="Чёрная сотня")

    assert owner.get("/armies/compare/", {"q": "ЧЕРНАЯ"}).context["form"].found == [theirs]


@pytest.mark.parametrize("right", ["999999", "9" * 30, "x", "\x00"])
def test_comparing_with_an_army_that_is_not_there_says_so(owner, army, right):
    response = owner.get("/armies/compare/", {"left": army.pk, "right": right})

    assert "no longer there" in response.context["form"].errors["right"][0]


@pytest.mark.parametrize("side", ["left", "right"])
def test_no_army_is_offered_to_compare_with_itself(owner, commander, side):
    for army in commander.armies.all():
        pair = owner.get("/armies/compare/", {side: army.pk}).context["pair"]

        assert {shown.army for shown in pair} == set(commander.armies.all())


def test_comparing_finds_ones_own_armies_and_never_links_one_to_itself(owner, commander):
    first, second = commander.armies.all()

    form = owner.get("/armies/compare/", {"q": "ivan"}).context["form"]

    assert form.links() == [
        (first, f"?left={second.pk}&right={first.pk}"),
        (second, f"?left={first.pk}&right={second.pk}"),
    ]


def test_comparing_says_when_it_lists_only_some(owner):
    CommanderFactory(username="Many", armies=[{"axe": 1}] * 41)

    assert "more armies than the 40 listed" in text_of(owner.get("/armies/compare/", {"q": "many"}))
    assert "more armies" not in text_of(owner.get("/armies/compare/", {"q": "ivan"}))


def test_the_board_shows_the_wounded_of_an_army_with_nobody_standing(owner, commander):
    fallen = ArmyFactory(commander=commander, name="Pickets", troops={"axe": 1})
    attack(ArmyFactory(troops={"axe": 50}), fallen)

    board = text_of(owner.get("/armies/")).partition("Pickets")[2]

    assert "0 Axeman Damage 2–6 Hit points 3 Armor 1 Wounded 1" in board
    assert "1 wounded, back by" in board
    assert "Split" not in board


def test_players_see_for_a_week_what_has_changed(clock, client_of, commander):
    axe = UnitType.objects.get(key="axe")
    axe.max_damage, axe.specialities = 7, {"sword": {"damage": 50, "armor": 0}}
    axe.save()
    news = "Axeman: most damage 6 → 7, other specialities"

    for url in ("/armies/", "/battles/rules/"):
        assert news in text_of(client_of(commander).get(url))
    clock.shift(timedelta(days=8))
    assert "What changed" not in text_of(client_of(commander).get("/armies/"))


def test_the_rules_take_about_400_words_before_the_rulings(client, db):
    rules = text_of(client.get("/battles/rules/")).rpartition("The rules of Heroes")[2]

    assert 250 < len(rules.partition("Rulings")[0].split()) < 430
