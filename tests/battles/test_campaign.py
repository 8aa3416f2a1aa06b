"""The campaign's stars and prizes."""

from importlib import import_module

from django.apps import apps
from django.utils import translation

from armies.models import Army, Commander
from armies.services.campaign import delete_rungs
from battles.models import Battle
from battles.queries.campaign import campaign_of, next_stage
from tests.actions import attack
from tests.factories import ArmyFactory


def rung(rank):
    return Army.objects.get(commander__ladder_rank=rank)


def beat_the_baron(commander, spears):
    """He has 150 cavalry, which cost 2,700."""
    return attack(ArmyFactory(commander=commander, troops={"spear": spears}), rung(3), "armored")


def test_each_star_pays_once_and_the_best_result_is_kept(commander):
    battles = [beat_the_baron(commander, spears) for spears in (5, 200, 200, 50, 100)]

    assert [each.stars for each in battles] == [0, 1, 1, 3, 2]
    assert [each.prize for each in battles] == [0, 150, 0, 300, 0]
    assert [each.amount for each in commander.ledger.filter(reason="prize")] == [300, 150]
    assert [stage.stars for stage in campaign_of(commander)][:4] == [0, 0, 3, 0]


def test_its_commanders_recover_at_once_and_move_no_rating(commander):
    battle = beat_the_baron(commander, 50)

    assert (battle.defender_losses, rung(3).counts()) == (75, {"cavalry": 150})
    assert (battle.rating_change, battle.loot, battle.wounded) == (None, 0, 0)


def test_a_hidden_rung_takes_neither_a_place_nor_a_share_of_the_prizes(commander):
    Commander.objects.filter(ladder_rank=1).update(is_active=False)

    stages = campaign_of(commander)

    assert [stage.place for stage in stages] == list(range(1, 10))
    assert (stages[1].army, beat_the_baron(commander, 200).prize) == (rung(3), 100)


def test_the_next_stage_is_the_first_unbeaten_and_then_the_first_unfinished(commander):
    def place_after(*stars):
        stages = [
            each._replace(stars=n) for each, n in zip(campaign_of(commander), stars, strict=False)
        ]
        return (stage := next_stage(stages)) and stage.place

    assert [place_after(1, 0, 0), place_after(3, 2, 1), place_after(3, 3)] == [2, 2, None]


def test_a_report_and_the_ledger_keep_the_russian_of_a_deleted_rung(commander):
    battle = beat_the_baron(commander, 50)

    delete_rungs([battle.defender_id])

    battle, entry = Battle.objects.get(), commander.ledger.first()
    party = battle.read_report().parties["defender"]
    with translation.override("ru"):
        assert battle.shown_defender == party.name == entry.shown_note == "Барон Шпора"
        assert party.army_name == "Воскресная охота"


def test_past_wins_get_the_stars_that_their_reports_show(commander):
    stars = [beat_the_baron(commander, spears).stars for spears in (5, 159, 158, 80, 79)]
    Battle.objects.update(stars=0)

    import_module("battles.migrations.0008_stars_of_past_wins").give_stars(apps, None)

    assert [each.stars for each in Battle.objects.order_by("pk")] == stars == [0, 1, 2, 2, 3]


def test_battles_from_before_the_upgrade_are_marked_as_new_ones_are(army, target):
    attack(army, ArmyFactory(commander=target.commander, troops={"archer": 1}))
    attack(target, army)
    marks = Battle.objects.values_list("avenged", "attacker_destroyed", "defender_destroyed")
    written = list(marks.all())
    Battle.objects.update(avenged=False, defender_destroyed=False)

    import_module("battles.migrations.0004_mark_old_battles").mark(apps, None)

    assert list(marks.all()) == written == [(False, False, False), (True, False, True)]
