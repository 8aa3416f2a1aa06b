import json
from datetime import timedelta
from random import Random

import pytest

from armies.models import Commander, UnitType
from armies.services.armies import merge, rename
from battles.display.report import Story
from battles.models import Party, Report
from rules.war import Army, BattleRules, Side, Unit, fight
from tests.actions import attack, text_of
from tests.factories import PASSWORD, ArmyFactory
from tests.rules.units import UNITS
from tests.rules.units import army as army_of

PARTIES = {Side.ATTACKER: Party("Ann", "A"), Side.DEFENDER: Party("Bob", "B")}


def told(rules, attacker, defender):
    units = {unit for army in (attacker, defender) for unit, _ in army.troops}
    names = {unit.key: {"en": unit.key.title(), "ru": ""} for unit in units}
    return Report(rules, fight(rules, attacker, defender, Random(1)), PARTIES, names)


def fixed(count, damage, hp):
    return Army.of({Unit(f"d{damage}hp{hp}", damage, damage, hp): count})


@pytest.mark.parametrize("rules", BattleRules)
def test_a_report_survives_storage_exactly(rules):
    everyone = army_of(**dict.fromkeys(reversed(UNITS), 30))
    report = told(rules, everyone, army_of(archer=20, spear=60))

    stored = json.loads(json.dumps(report.to_json(), sort_keys=True))

    assert Report.from_json(stored) == report


@pytest.mark.parametrize(
    ("rules", "attacker", "defender", "fact"),
    [
        ("basic", fixed(2, 1, 1), fixed(3, 2, 1), "Bob dealt more damage: 6 against 2"),
        ("basic", fixed(2, 3, 1), fixed(3, 2, 1), "equal damage, 6 each"),
        ("tactical", fixed(4, 1, 9), fixed(5, 0, 1), "Bob lost more than half of the army, 4 of 5"),
        ("tactical", fixed(2, 1, 9), fixed(2, 2, 3), "Ann had more hit points left: 14 against 4"),
        ("tactical", fixed(2, 1, 3), fixed(2, 1, 3), "The hit points left were equal: 4 each"),
        ("tactical", fixed(4, 5, 1), fixed(3, 5, 1), "Both armies fled. Ann had more"),
    ],
)
def test_the_deciding_fact(rules, attacker, defender, fact):
    assert fact in Story(told(BattleRules(rules), attacker, defender)).deciding_fact


def test_each_round_has_its_line_and_its_point_on_the_chart():
    story = Story(
        told(
            BattleRules.TACTICAL, army_of(archer=40, axe=40), army_of(spear=9, sword=9, cavalry=60)
        )
    )

    openings = [each.sentence.split(".")[0] for each in story.rounds]
    assert openings[:3] == [
        "Arrows darken the sky",
        "The lines clash: “Axe” against “Spear”",
        "With nobody to oppose it, “Sword” falls on “Archer”",
    ]


def test_both_commanders_have_the_report_and_the_routed_one_is_told(
    owner, client_of, client, army, target
):
    url = attack(
        ArmyFactory(commander=army.commander, troops={"sword": 120}), target, "tactical"
    ).get_absolute_url()
    loser = client_of(target.commander)

    assert url.encode() in owner.get("/battles/reports/").content
    unwatched = text_of(loser.get("/battles/reports/"))
    assert ("Ivan attacked you" in unwatched.replace("\u2069", ""), "Defeat" in unwatched) == (
        True,
        False,
    )
    assert "Defeat Your army fled." in text_of(loser.get(url))
    assert "your army fled" in text_of(loser.get("/battles/reports/"))
    assert "Your army fled" not in text_of(owner.get(url))
    assert "Ivan wins" in text_of(client.get(url))


def test_a_report_never_changes(client, client_of, commander, army, target):
    url = attack(army, target).get_absolute_url()
    before = text_of(client.get(url))

    UnitType.objects.filter(key="axe").update(name_en="Woodsman", hp=50)
    rename(commander, army.pk, "Renamed")
    merge(commander, ArmyFactory(commander=commander).pk, [army.pk])
    client_of(target.commander).post("/accounts/delete/", {"password": PASSWORD})

    assert not Commander.objects.named("Olga").exists()
    assert text_of(client.get(url)) == before
    assert "Attack on Olga" in text_of(client_of(commander).get("/battles/reports/"))


def test_the_unread_badge_counts_until_the_defender_reads(owner, client_of, army, target):
    first, _second = (attack(army, target) for _ in range(2))
    defender = client_of(target.commander)
    owner.get(first.get_absolute_url())

    assert "Opponents Reports 2" in text_of(defender.get("/armies/"))
    assert "Opponents Reports 1" in text_of(defender.get(first.get_absolute_url()))
    assert "badge" not in defender.post("/battles/reports/read/", follow=True).text


def test_a_report_plays_first_until_its_reader_has_seen_it(
    clock, client, owner, client_of, army, target
):
    url = attack(army, target).get_absolute_url()
    readers = (owner, client_of(target.commander), client)

    assert [each.get(url).context["is_seen"] for each in readers] == [False, False, False]
    clock.shift(timedelta(minutes=2))
    assert [each.get(url).context["is_seen"] for each in readers] == [True, True, False]
    assert "<title>Ivan — Olga" in owner.get(url).text
