import re
from datetime import timedelta

import pytest
from django.utils import timezone

from armies.models import Commander
from armies.services.armies import merge
from tests.actions import attack, text_of
from tests.factories import ArmyFactory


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
    strongest = ArmyFactory(commander=target.commander, troops={"cavalry": 900})
    battle = attack(army, target, "armored")
    url = "/" if page == "home" else battle.get_absolute_url()
    form = revenge_form(defender.get(url))

    first, second = defender.post(*form), defender.post(*form)

    answer = target.commander.attacks.get()
    assert (answer.attacking_army_id, answer.defender) == (strongest.pk, army.commander)
    assert (first.url, second.status_code) == (answer.get_absolute_url(), 200)
    assert revenge_form(defender.get(url)) is None


def test_it_takes_the_rule_set_with_the_best_odds(client_of):
    archers, shields = ArmyFactory(troops={"archer": 200}), ArmyFactory(troops={"sword": 200})
    attack(archers, ArmyFactory(commander=shields.commander, troops={"axe": 1}))

    revenge = client_of(shields.commander).get("/").context["revenge"]

    assert (revenge.option.rules, revenge.option.odds.forecast.attacker.wins) == ("armored", 1)


def test_it_is_not_offered_against_a_shield_and_warns_of_ones_own(defender, army, target):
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

    assert defender.get(url).url == f"/battles/attack/{army.pk}/?rules=armored"
    merge(commander, heir.pk, [army.pk])
    assert defender.get(url).url == f"/battles/attack/{heir.pk}/?rules=armored"
    commander.delete()
    assert "no army left" in text_of(defender.get(url, follow=True))
