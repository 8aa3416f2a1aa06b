import pytest

from armies.models import Army
from battles.models import Battle
from tests.actions import attack, hidden, text_of
from tests.factories import ArmyFactory, configure


def form_for(client, army, target, rules="basic"):
    url = f"/battles/attack/{target.pk}/"
    return url, {"army": army.pk, "rules": rules, "stamp": hidden(client.get(url), "stamp")}


@pytest.mark.parametrize("against", ["target", "computer", "stronger"])
def test_a_form_sent_twice_attacks_once(owner, army, target, against):
    targets = {
        "target": target,
        "computer": Army.objects.get(commander__ladder_rank=1),
        "stronger": ArmyFactory(troops={"axe": 50_000}),
    }
    form = form_for(owner, army, targets[against])
    owner.post(*form)

    assert "nobody went again" in text_of(owner.post(*form))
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
    assert f'value="{army.pk}" selected' in response.content.decode()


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

    assert [option.rules for option in response.context["options"]] == ["basic", "tactical"]
    assert "closed" in response.context["form"].errors["rules"][0]


def test_a_second_click_on_an_army_just_destroyed_leads_to_the_report(owner, army):
    form = form_for(owner, army, ArmyFactory(troops={"archer": 1}))

    first, second = owner.post(*form), owner.post(*form)

    assert first.url == Battle.objects.get().get_absolute_url()
    assert (second.status_code, first.url.encode() in second.content) == (404, True)
    assert "Nobody is left of the army of Commander" in text_of(owner.get(first.url))


def test_an_army_with_nobody_left_did_not_flee(client_of, target):
    battle = attack(ArmyFactory(troops={"archer": 5000}), target, "tactical")
    client = client_of(target.commander)

    reports = text_of(client.get("/battles/reports/?page=99"))

    assert ("your army was destroyed" in reports, "fled" in reports) == (True, False)
    assert "Your army fled" not in text_of(client.get(battle.get_absolute_url()))
