import re

import pytest

from armies.models import Army, Commander, UnitType
from battles.models import Battle
from tests.actions import attack, everyone, hidden, purchase, text_of
from tests.factories import ArmyFactory, configure


def form_for(client, army, target, rules="basic", **counts):
    url = f"/battles/attack/{target.pk}/"
    stamp = hidden(client.get(url, {"army": army.pk}), "stamp")
    return url, {"army": army.pk, "rules": rules, "stamp": stamp, **everyone(army), **counts}


def sent(page):
    return {key: count for key, count in page.context["form"].counts.items() if count}


def chances(page):
    choices = page.context["choices"]
    return {each.ground.key: each.forecast and each.forecast.attacker.wins for each in choices}


@pytest.mark.parametrize("against", ["target", "computer", "stronger"])
def test_a_form_sent_twice_attacks_once(owner, army, target, against):
    targets = {
        "target": target,
        "computer": Army.objects.get(commander__ladder_rank=1),
        "stronger": ArmyFactory(troops={"axe": 50_000}),
    }
    form = form_for(owner, army, targets[against])
    owner.post(*form)

    again = owner.post(*form)

    assert "nobody went again" in text_of(again)
    assert Battle.objects.get().get_absolute_url() in again.text
    assert Battle.objects.count() == 1


def test_attacking_oneself_is_refused(owner, commander, army):
    other = ArmyFactory(commander=commander)

    response = owner.post(f"/battles/attack/{other.pk}/", {"army": army.pk, "rules": "basic"})

    assert "can't attack your own army" in text_of(response)
    assert not Battle.objects.exists()


def test_an_army_just_merged_away_is_named_at_its_field(owner, commander, army, target):
    form = form_for(owner, ArmyFactory(commander=commander), target)
    commander.armies.exclude(pk=army.pk).delete()

    response = owner.post(*form)

    assert "no longer there" in response.context["form"].errors["army"][0]
    assert hidden(response, "army") == str(army.pk)


def test_a_target_just_merged_away_is_explained(owner, army, target):
    form = form_for(owner, army, target)
    target.delete()

    assert "was merged into another" in text_of(owner.post(*form))


def test_another_commanders_army_takes_no_orders(outsider, army, target):
    assert outsider.post(*form_for(outsider, army, target)).status_code == 404
    assert not Battle.objects.exists()


def test_a_rule_set_switched_off_is_neither_offered_nor_fought(owner, army, target):
    form = form_for(owner, army, target, "armored")
    configure(armored_enabled=False)

    response = owner.post(*form)

    assert list(chances(response)) == ["field", "forest"]
    assert "closed" in response.context["form"].errors["rules"][0]


def test_a_second_click_on_an_army_just_destroyed_leads_to_the_report(owner, army):
    form = form_for(owner, army, ArmyFactory(troops={"archer": 1}))

    first, second = owner.post(*form), owner.post(*form)

    assert first.url == Battle.objects.get().get_absolute_url()
    assert (second.status_code, first.url.encode() in second.content) == (404, True)
    report = text_of(owner.get(first.url))
    assert "Nobody is left of the army of Commander" in report
    assert ("lost half" in report, "is halved" in report) == (False, False)


def test_an_army_with_nobody_left_did_not_flee(client_of, target):
    battle = attack(ArmyFactory(troops={"archer": 5000}), target, "tactical")
    client = client_of(target.commander)

    report = text_of(client.get(battle.get_absolute_url()))
    reports = text_of(client.get("/battles/reports/?page=99"))

    assert ("nobody was left standing" in reports, "fled" in reports) == (True, False)
    assert "Your army fled" not in report


@pytest.fixture
def mixed(commander):
    """It costs 400, at the prices set here."""
    for key, price in {"archer": 10, "axe": 10, "spear": 20}.items():
        UnitType.objects.filter(key=key).update(price=price)
    commander.armies.all().delete()
    return ArmyFactory(commander=commander, troops={"axe": 20, "spear": 10})


def test_everyone_goes_unless_the_address_names_a_part_and_only_they_fight(owner, mixed, target):
    url = f"/battles/attack/{target.pk}/"
    assert sent(owner.get(url)) == {"axe": 20, "spear": 10}
    assert sent(owner.get(url, {"count_axe": 99, "count_spear": ""})) == {"axe": 20}

    owner.post(*form_for(owner, mixed, target, count_axe=2, count_spear=""))

    assert Battle.objects.get().attacker_price == 20
    assert mixed.counts() == {"axe": 19, "spear": 10}


@pytest.mark.parametrize(
    ("press", "typed", "trimmed", "stars"),
    [
        ("fit.2", {}, {"axe": 11, "spear": 5}, 2),
        ("fit.3", {}, {"axe": 6, "spear": 2}, 3),
        ("fit.3", {"count_axe": ""}, {"spear": 5}, 3),
        ("fit.2", {"count_axe": "", "count_spear": 1}, {"spear": 10}, 2),
        ("fill.all", {"count_axe": ""}, {"axe": 20, "spear": 10}, 1),
    ],
)
def test_a_mark_of_the_gauge_fits_the_chosen_types_to_its_price(
    owner, mixed, press, typed, trimmed, stars
):
    url, form = form_for(owner, mixed, ArmyFactory(troops={"archer": 21}), **typed)

    page = owner.post(url, form | {"press": press}, follow=True)

    assert (sent(page), page.context["stars"]) == (trimmed, stars)
    assert not Battle.objects.exists()


def test_a_type_that_has_left_the_army_since_is_not_passed_over(owner, mixed, target):
    form = form_for(owner, mixed, target)
    mixed.troops.filter(unit_type="spear").delete()

    assert "has only 0 of the type “Spearman”" in text_of(owner.post(*form))
    assert not Battle.objects.exists()


def test_the_odds_follow_the_party_and_promise_its_reward(owner, mixed):
    url = f"/battles/attack/{ArmyFactory(troops={'archer': 21}).pk}/odds/"
    configure(loot_percent=50)

    everybody = owner.get(url)
    part = owner.get(url, {"count_axe": 16, "count_spear": ""})

    assert chances(everybody)["field"] > 0.99
    assert "Not a fair fight" in text_of(everybody)
    assert 0.5 < chances(part)["field"] < 0.55
    assert "Gold for a win +105" in text_of(part)
    assert "A fair fight: rating +16 or −16." in text_of(part)


@pytest.mark.parametrize("axes", ["", "21"])
def test_there_are_no_odds_for_nobody_or_for_too_many(owner, mixed, target, axes):
    page = owner.get(f"/battles/attack/{target.pk}/odds/", {"count_axe": axes, "count_spear": ""})

    assert set(chances(page).values()) == {None}
    assert "Send at least one warrior, and no more than you have." in text_of(page)


def test_no_forecast_outlives_a_change_of_stat(owner, army, target):
    url = f"/battles/attack/{target.pk}/"
    assert chances(owner.get(url))["field"] == 1

    UnitType.objects.filter(key="axe").update(min_damage=0, max_damage=0)

    assert chances(owner.get(url))["field"] == 0


def test_recruiting_shows_what_it_does_to_the_odds_and_comes_back(owner, commander, mixed):
    Commander.objects.filter(pk=commander.pk).update(gold=300)
    url = f"/battles/attack/{ArmyFactory(troops={'archer': 21}).pk}/"
    party = f"army={mixed.pk}&count_axe=5&count_spear="

    field = owner.get(f"{url}recruit/odds/?{party}&hire_archer=30").context["choices"][0]
    page = owner.post(
        f"{url}recruit/?{party}", purchase(army=mixed.pk, hire_archer=30), follow=True
    )

    assert field.before.attacker.wins < 0.01 < 0.99 < field.forecast.attacker.wins
    assert (page.request["PATH_INFO"], sent(page)) == (url, {"archer": 30, "axe": 5})
    assert chances(page)["field"] == field.forecast.attacker.wins


@pytest.mark.parametrize("next_page", ["/battles/attack/1/?army=2", "//elsewhere.example/"])
def test_a_merge_comes_back_to_a_page_of_this_site(owner, commander, mixed, next_page):
    other = ArmyFactory(commander=commander)
    form = {"stamp": mixed.version, "other_stamp": other.version}

    merged = owner.post(
        f"/armies/{mixed.pk}/move/{other.pk}/", form, query_params={"next": next_page}
    )

    assert merged.url == (next_page if "battles" in next_page else f"/armies/#army-{mixed.pk}")


def test_the_details_offer_a_better_order(monkeypatch, owner, commander):
    monkeypatch.setattr("battles.queries.odds.compute", lambda function, *args: function(*args))
    army = ArmyFactory(commander=commander, troops={"cavalry": 10, "axe": 10, "sword": 1})
    target = ArmyFactory(troops={"spear": 10, "sword": 10})
    query = {"army": army.pk, "count_sword": ""}

    page = owner.get(f"/battles/attack/{target.pk}/details/", query)
    back, order = page.context["back"], page.context["order"]
    saved = owner.post(f"/armies/{army.pk}/order/", {"order": order}, query_params={"next": back})

    assert text_of(page).count("These chances are estimated") == 1
    army.refresh_from_db()
    assert army.melee_order == ["axe", "cavalry", "sword"]
    assert sent(owner.get(saved.url)) == {"axe": 10, "cavalry": 10}


def test_the_details_explain_how_an_army_that_flees_can_win(owner, commander):
    army = ArmyFactory(commander=commander, troops={"axe": 14})
    target = ArmyFactory(troops={"archer": 20})

    page = text_of(owner.get(f"/battles/attack/{target.pk}/details/", {"army": army.pk}))

    assert re.search(r"flees in 3\d% of battles. If theirs flees too, the hit points left", page)


def test_revenge_is_a_link_that_reads_no_report(client_of, army, target):
    battles = [attack(army, target, sent={"axe": 1}) for _ in range(2)]

    page = client_of(target.commander).get(f"{battles[0].get_absolute_url()}revenge/")

    assert page.url == f"/battles/attack/{army.pk}/"
    assert Battle.objects.unread_by(target.commander).count() == 2
