from unittest.mock import patch

import pytest

from armies.models import Army, Commander, UnitType
from armies.services import armies as army_services
from battles.models import Battle
from battles.queries import odds
from tests.actions import attack, hidden, text_of
from tests.factories import ArmyFactory, configure


def form_for(client, army, target, rules="basic"):
    url = f"/battles/attack/{target.pk}/"
    return url, {"army": army.pk, "rules": rules, "stamp": hidden(client.get(url), "stamp")}


def test_a_basic_win_halves_the_loser_and_pays_loot(owner, commander, army, target):
    gold = commander.gold

    response = owner.post(*form_for(owner, army, target), follow=True)

    commander.refresh_from_db()
    assert (army.counts(), target.counts()) == ({"axe": 5000}, {"archer": 50})
    loot = 51 * UnitType.objects.get(key="archer").price // 2
    assert (commander.gold - gold, commander.ledger.first().amount) == (loot, loot)
    assert response.context["story"].headline == "Victory"


def test_a_tactical_battle_takes_the_dead_from_both_armies(db):
    ours, theirs = ArmyFactory(troops={"axe": 100}), ArmyFactory(troops={"axe": 90})

    battle = attack(ours, theirs, "tactical")

    assert battle.attacker_losses > 0 < battle.defender_losses
    assert (
        ours.counts() == battle.report["attacker"]["after"] == {"axe": 100 - battle.attacker_losses}
    )
    assert theirs.counts() == {"axe": 90 - battle.defender_losses}


def test_an_army_with_nobody_left_is_disbanded(army):
    lone = ArmyFactory(troops={"archer": 1})

    attack(army, lone)

    assert not Army.objects.filter(pk=lone.pk).exists()


def test_a_winning_defender_takes_the_loot(army, target):
    battle = attack(target, army)

    assert army.commander.ledger.first().amount == battle.loot > 0


@pytest.mark.parametrize("against", ["target", "computer", "stronger"])
def test_a_form_sent_twice_attacks_once(owner, army, target, against):
    targets = {
        "target": target,
        "computer": Army.objects.get(commander__ladder_rank=1),
        "stronger": ArmyFactory(troops={"axe": 50_000}),
    }
    form = form_for(owner, army, targets[against])
    owner.post(*form)

    assert "sent twice" in text_of(owner.post(*form))
    assert Battle.objects.count() == 1


def test_an_army_that_changes_during_the_fight_voids_it(owner, army, target):
    form, real_fight = form_for(owner, army, target), odds.fight

    def fight_while_stats_change(*args):
        UnitType.objects.filter(key="archer").update(hp=3)
        return real_fight(*args)

    with patch("battles.queries.odds.fight", fight_while_stats_change):
        assert "Things have changed" in text_of(owner.post(*form))
    assert (Battle.objects.count(), target.counts()) == (0, {"archer": 101})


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
    assert "switched off" in response.context["form"].errors["rules"][0]


def test_a_computer_commander_recovers_and_stays_unrated(army):
    computer = Army.objects.get(commander__ladder_rank=2)
    before = computer.counts()

    battle = attack(army, computer)

    assert battle.defender_losses > 0
    assert (computer.counts(), battle.rating_change) == (before, None)
    assert Commander.objects.get(pk=army.commander_id).rating == army.commander.rating


def test_the_ladder_pays_each_rung_once_a_day_and_up_to_a_cap(clock, army):
    first, last = (Army.objects.get(commander__ladder_rank=rank) for rank in (1, 10))
    army.store(
        army.load(UnitType.objects.by_key()).plus({UnitType.objects.get(key="axe").unit: 40_000})
    )

    paid = [attack(army, computer).loot for computer in (first, first, last, last)]
    clock.shift(12 * 3600)

    assert paid[0] == 8 * UnitType.objects.get(key="archer").price // 4
    assert paid[1:] == [0, 100 - paid[0], 0]
    assert attack(army, first).loot == paid[0]


def test_going_back_to_the_attack_page_says_that_the_battle_was_fought(owner, army, target):
    url, data = form_for(owner, army, target)
    report = owner.post(url, data).url

    page = owner.get(url)

    assert "a moment ago" in text_of(page)
    assert report.encode() in page.content


def test_the_page_offers_the_best_rules_and_no_more_loot_than_there_is(owner, commander):
    configure(computer_loot_percent=10, computer_loot_per_day=1000)
    ours = ArmyFactory(commander=commander, troops={"sword": 3})
    archers = Army.objects.get(commander__ladder_rank=1)

    context = owner.get(f"/battles/attack/{archers.pk}/", {"army": ours.pk}).context

    wins = {each.rules: each.odds.forecast.attacker.wins for each in context["options"]}
    assert wins[context["chosen_rules"]] == max(wins.values()) > wins["basic"]
    price = UnitType.objects.get(key="archer").price
    assert [each.plan.pay.gold for each in context["options"]][:2] == [8 * price // 10] * 2


@pytest.mark.parametrize("rules", ["basic", "armored"])
def test_a_win_pays_what_the_page_said_and_the_ledger_links_to_it(owner, army, target, rules):
    page = text_of(owner.get(f"/battles/attack/{target.pk}/"))

    battle = attack(army, target, rules)

    assert page.count(f"Loot for a win {battle.loot} ") == 2
    assert battle.get_absolute_url().encode() in owner.get("/armies/gold/").content


def test_a_form_is_stale_once_the_army_that_it_sends_has_changed(owner, commander, army, target):
    reserve = ArmyFactory(commander=commander)
    url, data = form_for(owner, army, target)
    army_services.split(commander, army.pk, army.version, {"axe": 4999})

    assert "Things have changed" in text_of(owner.post(url, data))
    assert not Battle.objects.exists()
    assert owner.post(url, data | {"army": reserve.pk}).status_code == 302


def test_a_second_click_on_an_army_just_destroyed_leads_to_the_report(owner, army):
    form = form_for(owner, army, ArmyFactory(troops={"archer": 1}))

    first, second = owner.post(*form), owner.post(*form)

    assert first.url == Battle.objects.get().get_absolute_url()
    assert (second.status_code, first.url.encode() in second.content) == (404, True)
    assert "Nobody is left of the army of Commander" in text_of(owner.get(first.url))


def reorder(army, *order):
    army_services.set_melee_order(army.commander, army.pk, order)


@pytest.mark.parametrize("change", ["their order", "our order", "a stat"])
def test_a_change_of_the_odds_refuses_the_attack_and_shows_the_new_ones(owner, commander, change):
    ours = ArmyFactory(commander=commander, troops={"spear": 30, "cavalry": 30})
    theirs = ArmyFactory(troops={"cavalry": 32, "spear": 1, "axe": 30})
    form = form_for(owner, ours, theirs, "tactical")
    {
        "their order": lambda: reorder(theirs, "spear", "cavalry", "axe"),
        "our order": lambda: reorder(ours, "cavalry", "spear"),
        "a stat": lambda: UnitType.objects.filter(key="axe").update(
            min_damage=50, max_damage=50, hp=99
        ),
    }[change]()

    refusal = owner.post(*form)

    assert "Things have changed" in text_of(refusal)
    assert refusal.context["options"][2].odds.forecast.attacker.wins < 0.9
    assert not Battle.objects.exists()
    assert owner.post(form[0], form[1] | {"stamp": hidden(refusal, "stamp")}).status_code == 302


def test_a_change_that_leaves_the_odds_alone_refuses_nothing(owner, army):
    theirs = ArmyFactory(troops={"cavalry": 3, "spear": 1})
    form = form_for(owner, army, theirs, "basic")
    reorder(theirs, "spear", "cavalry")
    UnitType.objects.filter(key="sword").update(hp=9)

    assert owner.post(*form).status_code == 302


def test_a_form_drawn_by_the_release_still_attacks(owner, army, target):
    stamp = f"0 {army.pk}:{army.version} {target.pk}:{target.version}"
    url, data = f"/battles/attack/{target.pk}/", {"army": army.pk, "rules": "basic", "stamp": stamp}

    assert owner.post(url, data | {"preview": 1}).status_code == 200
    assert [owner.post(url, data).status_code for _ in range(2)] == [302, 200]
    assert Battle.objects.count() == 1


@pytest.mark.parametrize("button", [{}, {"order": "axe"}], ids=["attack", "save the order"])
def test_a_button_drawn_for_one_army_does_nothing_with_another(owner, army, target, button):
    other = ArmyFactory(commander=army.commander)
    url, data = form_for(owner, other, target)

    refusal = owner.post(f"{url}?shown={army.pk}", data | button)

    assert "Those odds were for another army" in text_of(refusal)
    assert refusal.context["ours"].army == other
    assert not Battle.objects.exists()


def test_the_advice_prefers_a_bloodless_win_to_a_dearer_sure_one(owner, commander):
    marta = Army.objects.get(commander__ladder_rank=2)

    page = owner.get(f"/battles/attack/{marta.pk}/", {"army": commander.armies.first().pk})

    basic, _, tactical = (each.plan.outlook for each in page.context["options"])
    assert basic.chance < tactical.chance
    assert page.context["chosen_rules"] != "tactical"
    assert f"worth {tactical.cost:.0f} gold" in text_of(page)
