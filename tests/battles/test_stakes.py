"""Stakes, and who stands aside in the lists, with the default settings."""

from datetime import timedelta

import pytest

from armies.models import Commander
from armies.services.armies import merge
from tests.actions import attack, text_of
from tests.factories import ArmyFactory, CommanderFactory, configure

pytestmark = pytest.mark.django_db


def whole_host(commander):
    first, second = commander.armies.all()
    return merge(commander, first.pk, [second.pk])


def test_killing_one_archer_is_worth_nothing_and_the_report_says_why(owner, commander):
    battle = attack(commander.armies.first(), ArmyFactory(troops={"archer": 1}))

    commander.refresh_from_db()
    assert (commander.rating, commander.victories, battle.loot) == (1000, 0, 0)
    assert "no change too little at stake" in text_of(owner.get(battle.get_absolute_url()))


def test_an_even_fight_is_worth_about_the_full_step():
    battle = attack(ArmyFactory(troops={"axe": 200}), ArmyFactory(troops={"axe": 200}))

    assert abs(battle.rating_change) in (15, 16)
    assert battle.loot >= 0.95 * 100 * 12 * 5 / 100


@pytest.mark.parametrize(("underdog_percent", "most"), [(75, 1004), (0, 1032)])
def test_eight_throwaway_accounts_hardly_lift_a_rating(underdog_percent, most):
    """Each offers the best victim that it can: all its warriors in one army."""
    configure(underdog_percent=underdog_percent)
    main = ArmyFactory(troops={"axe": 130})

    for _ in range(8):
        attack(main, whole_host(CommanderFactory()))

    assert most - 8 < Commander.objects.get(pk=main.commander_id).rating <= most


def test_beating_off_an_underdog_is_worth_nothing_either():
    defender = ArmyFactory(troops={"axe": 200})
    Commander.objects.filter(pk=defender.commander_id).update(rating=1001)

    assert attack(ArmyFactory(troops={"axe": 120}), defender).stakes == 0


def test_each_earlier_win_over_a_player_halves_the_stakes_for_a_month(clock):
    ours, victim = ArmyFactory(troops={"axe": 900}), CommanderFactory(armies=[])
    stakes = []

    for days in (0, 1, 1, 31):
        clock.shift(timedelta(days=days))
        stakes.append(attack(ours, ArmyFactory(commander=victim, troops={"sword": 700})).stakes)

    assert stakes == [25, 12, 6, 25]


def test_a_win_brings_the_loot_and_rating_that_the_page_promised(owner, commander):
    ours = ArmyFactory(commander=commander, troops={"axe": 150})
    theirs = ArmyFactory(troops={"spear": 180})
    page = text_of(owner.get(f"/battles/attack/{theirs.pk}/"))

    battle = attack(ours, theirs)

    assert (battle.winner, 25 < battle.stakes < 100) == ("attacker", True)
    assert (
        f"Loot for a win {battle.loot} at stakes of {battle.stakes}% "
        f"Rating, win / defeat +{battle.rating_change} / −16"
    ) in page


@pytest.fixture
def crowd(clock):
    """The better a player's rating and match, the more reason they have to stand aside."""
    players = [CommanderFactory(username="Away", armies=[{"axe": 55}])]
    clock.shift(timedelta(days=14))
    players += [
        CommanderFactory(username="Boss", is_staff=True, armies=[{"axe": 60}]),
        CommanderFactory(username="Empty", armies=[]),
        CommanderFactory(username="Keen", armies=[{"axe": 500}]),
    ]
    for place, player in enumerate(players):
        Commander.objects.filter(pk=player.pk).update(rating=1400 - place)
    return players


def listed(client):
    rows = client.get("/battles/rankings/").context["rows"]
    opponents = client.get("/battles/?who=players").context["opponents"]
    return [f"{place} {each}" for place, each in rows], [
        str(each.army.commander) for each in opponents
    ]


def test_the_admin_the_armyless_and_the_absent_come_last(crowd, owner):
    assert listed(owner) == (
        ["1 Keen", "2 Ivan", "None Away", "None Boss", "None Empty"],
        ["Keen", "Away", "Boss"],
    )
    profiles = [text_of(owner.get(f"/battles/commanders/{each.pk}/")) for each in crowd]
    for page, place in zip(
        profiles, ("— long away", "— the site's admin", "— no army", "1"), strict=True
    ):
        assert f"Place {place}" in page
    assert owner.get(f"/battles/attack/{crowd[1].armies.get().pk}/").context["options"]


def test_a_visit_brings_a_player_back_and_the_switch_brings_all(crowd, owner, client_of):
    client_of(crowd[0]).get("/cards/")
    assert listed(owner)[0][0] == "1 Away"

    configure(sidelines_enabled=False)
    assert listed(owner) == (
        ["1 Away", "2 Boss", "3 Empty", "4 Keen", "5 Ivan"],
        ["Away", "Boss", "Keen"],
    )


def test_pages_run_on_from_the_field_to_the_sidelines(monkeypatch, crowd, owner, client_of):
    for module in ("queries", "views"):
        monkeypatch.setattr(f"battles.{module}.rankings.PAGE_SIZE", 1)
    pages = [owner.get("/battles/rankings/", {"page": page}) for page in range(1, 6)]

    assert [str(each.context["rows"][0][1]) for each in pages] == [
        "Keen",
        "Ivan",
        "Away",
        "Boss",
        "Empty",
    ]
    assert "page=4#" in client_of(crowd[1]).get("/battles/rankings/?me").url
