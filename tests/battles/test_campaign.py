"""The ladder's prizes and pay, and what pages say of loot and of rule sets that are off."""

import re
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.staticfiles.finders import find

from armies.models import Army, Commander
from battles.models import Battle
from tests.actions import attack, text_of
from tests.factories import ArmyFactory, configure


def rung(rank):
    return Army.objects.get(commander__ladder_rank=rank)


def report_of(client, battle):
    return text_of(client.get(battle.get_absolute_url()))


def test_a_first_win_brings_its_prize_once_and_outside_the_cap(clock, owner, commander, army):
    before_prizes = attack(army, rung(3))
    configure(first_win_prize=50)
    assert "a prize of 150 gold" in text_of(owner.get(f"/battles/attack/{rung(3).pk}/"))

    first = attack(army, rung(3))
    clock.shift(timedelta(days=1))
    second, lost = attack(army, rung(3)), attack(ArmyFactory(commander=commander), rung(4))

    assert [each.prize for each in (before_prizes, first, second, lost)] == [0, 150, 0, 0]
    assert commander.ledger.get(reason="prize").amount == 150
    assert "Prize for a first win +150" in report_of(owner, first)
    assert first.get_absolute_url() in owner.get("/armies/gold/").text


def test_the_ladder_shows_what_each_rung_pays_and_which_have_paid(clock, owner, army):
    configure(first_win_prize=50)
    paid = attack(army, rung(1)).loot

    page = text_of(owner.get("/battles/ladder/"))

    assert f"Beaten 1 / 10 Loot left today {100 - paid} / 100" in page
    assert re.search(
        f"Old Scarecrow beaten .* Paid today: {paid} 2 Marta the Woodcutter next", page
    )
    assert f"Loot: {attack(army, rung(2)).loot} First win: +100" in page
    assert f"Loot: {100 - paid}, all that is left today First win: +150" in page
    clock.shift(timedelta(hours=12))
    assert "Paid today" not in text_of(owner.get("/battles/ladder/"))


def test_every_rung_has_its_own_portrait_and_a_renamed_one_a_plain_one(owner):
    Commander.objects.filter(ladder_rank=10).update(username="Somebody")
    drawn = Path(find("art/portraits.svg")).read_text("utf-8")

    portraits = [each.portrait for each in owner.get("/battles/ladder/").context["rungs"]]

    assert (len(set(portraits)), portraits[-1]) == (10, "commander-other")
    assert all(f'id="{each}"' in drawn for each in (*portraits, "commander-the-ashen-empress"))


def test_a_won_report_leads_to_the_next_rung(owner, commander, army):
    won, lost = attack(army, rung(1)), attack(ArmyFactory(commander=commander), rung(9))
    last = attack(ArmyFactory(commander=commander, troops={"axe": 9000}), rung(10))

    assert f"/battles/attack/{rung(2).pk}/" in owner.get(won.get_absolute_url()).text
    assert "Next on the ladder" not in report_of(owner, lost)
    assert "the top of the ladder" in report_of(owner, last)


def test_loot_that_was_cut_gives_its_true_reason(clock, owner, army):
    full, again, capped = (attack(army, rung(rank)) for rank in (1, 1, 4))
    configure(computer_loot_percent=0)
    off = attack(army, rung(2))

    assert "Loot +18 Rating" in report_of(owner, full)
    assert "Loot 0 this commander has paid already" in report_of(owner, again)
    assert "Loot +82 cut by the ladder's daily limit" in report_of(owner, capped)
    assert "Loot 0 this loot is switched off" in report_of(owner, off)


@pytest.mark.parametrize("rules", ["Basic", "Armored", "Tactical"])
def test_no_page_teaches_a_rule_set_that_is_off(owner, rules):
    teacher = Commander.objects.filter(lesson__contains=rules).first()
    pages = ["rules", "ladder", f"commanders/{teacher.pk}", f"attack/{teacher.armies.get().pk}"]
    assert all(rules in text_of(owner.get(f"/battles/{page}/")) for page in pages)

    configure(**{f"{rules.lower()}_enabled": False})

    assert [page for page in pages if rules in text_of(owner.get(f"/battles/{page}/"))] == []


@pytest.mark.parametrize(
    ("switch", "words"),
    [
        ("infirmary_percent", "only wounded"),
        ("stationing_enabled", "Open field"),
        ("stakes_follow_risk", "a real contest"),
        ("shields_follow_harm", "follows the harm"),
        ("sidelines_enabled", "come last"),
        ("revenge_chance_percent", "Revenge is offered"),
        ("first_win_prize", "brings a prize"),
    ],
)
def test_the_rules_page_explains_what_is_on(client, db, switch, words):
    assert words in text_of(client.get("/battles/rules/"))
    configure(**{switch: 0})
    assert words not in text_of(client.get("/battles/rules/"))


def test_an_army_with_nobody_left_did_not_flee(client_of, target):
    battle = attack(ArmyFactory(troops={"archer": 5000}), target, "tactical")
    client = client_of(target.commander)

    reports = text_of(client.get("/battles/reports/?page=99"))

    assert ("your army was destroyed" in reports, "fled" in reports) == (True, False)
    assert "Your army fled" not in report_of(client, battle)


def test_battles_from_before_the_upgrade_are_marked_as_new_ones_are(army, target):
    attack(army, ArmyFactory(commander=target.commander, troops={"archer": 1}))
    attack(target, army)
    marks = Battle.objects.values_list("avenged", "attacker_destroyed", "defender_destroyed")
    written = list(marks.all())
    Battle.objects.update(avenged=False, defender_destroyed=False)

    import_module("battles.migrations.0004_mark_old_battles").mark(apps, None)

    assert list(marks.all()) == written == [(False, False, False), (True, False, True)]
