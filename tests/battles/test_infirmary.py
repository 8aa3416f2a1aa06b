from datetime import timedelta

import pytest

from armies.models import MAX_ARMIES, Army, Wounded
from armies.services.armies import merge
from armies.services.recruiting import call_militia
from rules.war import MAX_WARRIORS
from tests.actions import attack, hidden, text_of
from tests.downloads import downloaded
from tests.factories import PASSWORD, ArmyFactory, configure

HOUR = timedelta(hours=1)


@pytest.fixture
def victim(clock, client_of, army, target):
    """Signed in as the commander of `target`, which has 101 archers."""
    configure(infirmary_percent=90)
    return client_of(target.commander)


def warriors(commander):
    return [army.size for army in commander.armies.all()]


def destroy(army):
    attack(ArmyFactory(troops={"archer": 5000}), army, "tactical")
    assert not Army.objects.filter(pk=army.pk).exists()


def test_most_of_the_fallen_come_back_in_waves_that_the_home_page_shows(
    clock, victim, army, target
):
    battle = attack(army, target)

    assert (
        "Archer 16 back by 14 March, 16:00 UTC Archer 15 back by 14 March, 20:00 UTC "
        "Archer 15 back by 15 March, 00:00 UTC"
    ) in text_of(victim.get("/"))
    assert "Your wounded 46 / 51" in text_of(victim.get(battle.get_absolute_url()))
    sizes = []
    for _ in range(4):
        victim.get("/armies/")
        sizes += warriors(target.commander)
        clock.shift(4 * HOUR)
    assert sizes == [50, 66, 81, 96]
    assert "Infirmary" not in text_of(victim.get("/"))


def test_an_attackers_losses_are_final(victim, army, target):
    assert attack(target, army).attacker_losses == 51
    assert not Wounded.objects.exists()


def test_a_closed_infirmary_takes_nobody_in_but_lets_its_wounded_go(clock, victim, army, target):
    attack(army, target)
    configure(infirmary_percent=0)
    attack(army, target)
    clock.shift(12 * HOUR)

    victim.get("/")

    assert warriors(target.commander) == [25 + 46]


@pytest.mark.parametrize(
    "page", ["/battles/?q=olga", "/battles/attack/{0.pk}/", "/battles/commanders/{0.commander_id}/"]
)
def test_others_see_the_wounded_return_while_their_commander_is_away(
    clock, victim, owner, army, target, page
):
    attack(army, target)
    clock.shift(12 * HOUR)

    assert "Archer 96" in text_of(owner.get(page.format(target)))


def test_a_form_opened_before_the_wounded_were_due_still_works(clock, victim, army, target):
    attack(army, target)
    split = f"/armies/{target.pk}/split/"
    form = {"stamp": hidden(victim.get(split), "stamp"), "count_archer": 10}
    clock.shift(12 * HOUR)

    assert victim.post(split, form, follow=True).redirect_chain
    assert warriors(target.commander) == [86, 10]


def test_the_wounded_follow_a_merge(clock, victim, army, target):
    attack(army, target)
    heir = ArmyFactory(commander=target.commander)
    merge(target.commander, heir.pk, [target.pk])
    clock.shift(12 * HOUR)

    victim.get("/")

    assert [each.counts() for each in target.commander.armies.all()] == [{"archer": 96, "axe": 10}]


def test_the_waves_of_a_destroyed_army_form_one_new_army(clock, victim, target):
    destroy(target)

    for _ in range(3):
        clock.shift(4 * HOUR)
        victim.get("/")

    assert [(each.name, each.size) for each in target.commander.armies.all()] == [("Veterans", 91)]


def test_with_no_room_the_wounded_wait_and_then_join_any_army(clock, victim, target):
    destroy(target)
    for _ in range(MAX_ARMIES):
        last = ArmyFactory(commander=target.commander, troops={"axe": MAX_WARRIORS})
    clock.shift(12 * HOUR)

    assert "Infirmary" in text_of(victim.get("/armies/"))
    victim.post(
        f"/armies/{last.pk}/dismiss/", {"stamp": last.version, "count_axe": 91}, follow=True
    )
    assert last.counts() == {"archer": 91, "axe": MAX_WARRIORS - 91}


def test_a_militia_that_keeps_falling_does_not_multiply(clock, victim, target):
    configure(lost_defences_for_shield=0)
    target.delete()

    for _ in range(3):
        militia = call_militia(target.commander)
        assert militia.size == 20
        destroy(militia)
    clock.shift(12 * HOUR)
    victim.get("/")

    assert warriors(target.commander) == [18]


def test_the_download_holds_the_wounded_and_deletion_takes_them(victim, army, target):
    attack(army, target)
    victim.post(f"/armies/{target.pk}/station/", {"ground": "walls"})

    data = downloaded(victim)
    victim.post("/accounts/delete/", {"password": PASSWORD})

    assert [each["count"] for each in data["infirmary"]] == [16, 15, 15]
    assert (data["armies"][0]["ground"], data["battles"][0]["wounded"]) == ("walls", 46)
    assert not Wounded.objects.exists()
