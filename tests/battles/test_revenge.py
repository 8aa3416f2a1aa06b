import re
from datetime import timedelta

import pytest
from django.utils import timezone

from armies.models import Commander, UnitType
from armies.services.armies import merge
from armies.services.recruiting import recruit
from tests.actions import attack, text_of
from tests.factories import ArmyFactory, configure


@pytest.fixture
def defender(client_of, target):
    return client_of(target.commander)


def revenge_form(response):
    """Its address and its fields, as a browser would send them."""
    form = re.search(r'<form class="panel revenge".*?</form>', response.content.decode(), re.S)
    if not form:
        return None
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form[0]))
    return re.search(r'action="(.*?)"', form[0])[1], fields


@pytest.mark.parametrize("page", ["home", "report"])
def test_one_click_sends_the_strongest_army_once(defender, army, target, page):
    strongest = ArmyFactory(commander=target.commander, troops={"cavalry": 9000})
    battle = attack(army, target, "armored")
    url = "/" if page == "home" else battle.get_absolute_url()
    form = revenge_form(defender.get(url))

    first, second = defender.post(*form), defender.post(*form)

    answer = target.commander.attacks.get()
    assert (answer.attacking_army_id, answer.defender) == (strongest.pk, army.commander)
    assert (first.url, second.status_code) == (answer.get_absolute_url(), 200)
    assert revenge_form(defender.get(url)) is None


def test_it_takes_the_rule_set_that_leaves_the_player_best_off(client_of):
    axes, more_axes = ArmyFactory(troops={"axe": 200}), ArmyFactory(troops={"axe": 320})
    attack(axes, ArmyFactory(commander=more_axes.commander, troops={"axe": 1}))
    client = client_of(more_axes.commander)

    home = client.get("/")

    tactical = client.get(f"/battles/attack/{axes.pk}/").context["options"][2].plan.outlook
    chosen = home.context["revenge"].option.plan.outlook
    assert (tactical.chance, chosen.chance, chosen.cost) == (1, 1, 0)
    assert tactical.cost > 0
    assert "Your dead, on average 0 worth 0 gold" in text_of(home)


def test_it_is_not_offered_against_a_shield_and_warns_of_ones_own(defender, army, target):
    configure(revenge_chance_percent=0)
    attack(army, target, "armored")
    later = timezone.now() + timedelta(hours=1)

    Commander.objects.filter(pk=target.commander_id).update(shielded_until=later)
    assert "ends your own shield" in text_of(defender.get("/"))
    Commander.objects.filter(pk=army.commander_id).update(shielded_until=later)
    assert revenge_form(defender.get("/")) is None


def test_neither_the_attacker_nor_a_guest_is_offered_it(client_of, client, army, target):
    url = attack(army, target, "armored").get_absolute_url()

    assert revenge_form(client.get(url)) is revenge_form(client_of(army.commander).get(url)) is None


def test_revenge_aims_at_the_army_that_attacked_or_what_became_of_it(
    client_of, commander, army, target
):
    url = attack(army, target, "armored").get_absolute_url() + "revenge/"
    defender, heir = client_of(target.commander), ArmyFactory(commander=commander)

    assert defender.get(url).url == f"/battles/attack/{army.pk}/"
    merge(commander, heir.pk, [army.pk])
    assert defender.get(url).url == f"/battles/attack/{heir.pk}/"
    heir.delete()
    assert "no army left" in text_of(defender.get(url, follow=True))
    Commander.objects.filter(pk=commander.pk).update(is_active=False)
    assert "has been barred" in text_of(defender.get(url, follow=True))
    commander.delete()
    assert "has left the game" in text_of(defender.get(url, follow=True))


def test_one_click_on_an_army_since_merged_leads_to_its_commander(
    defender, commander, army, target
):
    configure(revenge_chance_percent=0)
    attack(army, target)
    form, heir = revenge_form(defender.get("/")), ArmyFactory(commander=commander)
    merge(commander, heir.pk, [army.pk])

    page = defender.post(*form)

    assert (page.status_code, target.commander.attacks.count()) == (200, 0)
    assert f"/battles/attack/{heir.pk}/" in page.text
    assert f"/battles/commanders/{commander.pk}/" in page.text
    Commander.objects.filter(pk=commander.pk).update(is_active=False)
    assert "has been barred" in text_of(defender.get(f"/battles/attack/{heir.pk}/"))


def test_an_avenged_attack_is_no_longer_new_and_gives_way_to_the_next(db, client_of):
    victim = ArmyFactory(troops={"axe": 100})
    first, second = (ArmyFactory(troops={"axe": 10}) for _ in range(2))
    attack(first, victim)
    attack(second, victim)
    client = client_of(victim.commander)

    client.post(*revenge_form(client.get("/")))

    home = client.get("/")
    assert [each.battle.attacker for each in home.context["news"]] == [first.commander]
    assert home.context["revenge"].matchup.target == first
    assert "Unread reports: 1" in text_of(home)
    assert text_of(client.get("/battles/reports/")).count("Odds of revenge") == 1


def test_with_no_real_chance_the_recruits_named_give_one_at_their_price(db, client_of):
    configure(infirmary_percent=0, starting_gold=10_000)
    victim = ArmyFactory(troops={"spear": 40})
    attack(ArmyFactory(troops={"cavalry": 120, "archer": 40}), victim)
    client = client_of(victim.commander)

    home = client.get("/")

    assert revenge_form(home) is None
    step = re.search(r"Recruit (\d+) × “(.+?)” for ([\d,]+) gold", text_of(home))
    unit_type = UnitType.objects.get(name_en=step[2])
    recruit(victim.commander, victim.pk, 0, {unit_type.key: int(step[1])})
    assert victim.commander.ledger.first().amount == -int(step[3].replace(",", ""))
    assert revenge_form(client.get("/"))


@pytest.mark.parametrize(
    ("reserve", "advice"), [(90, "Merge all your armies"), (22, "Wait for your wounded")]
)
def test_a_remedy_that_costs_nothing_comes_first(db, client_of, reserve, advice):
    victim = ArmyFactory(troops={"axe": 100})
    for _ in range(2):
        ArmyFactory(commander=victim.commander, troops={"axe": reserve})
    attack(ArmyFactory(troops={"axe": 125}), victim)

    home = text_of(client_of(victim.commander).get("/"))

    assert advice in home
    assert "Recruit " not in home
