import re
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.staticfiles import finders
from django.urls import reverse

from armies.models import EarnedFeat
from rules.feats import Feat
from tests.actions import attack, deal, play, text_of
from tests.downloads import downloaded
from tests.factories import PASSWORD, ArmyFactory

pytestmark = pytest.mark.django_db


def feats(commander):
    return dict(commander.feats.values_list("feat", "source"))


def win(client):
    game = deal(client, "5D 3C 4C")
    page = play(client, "5D 3C 4C")
    return game, page


def hold_the_gate(commander):
    army = ArmyFactory(commander=commander, troops={"axe": 400})
    return attack(ArmyFactory(troops={"sword": 400}), army, "basic")


def test_a_card_feat_is_awarded_once_and_shown_by_the_game_that_earned_it(owner, commander):
    (first, ending), (_, next_ending) = win(owner), win(owner)
    assert feats(commander)[Feat.SURVIVOR] == first.token
    assert "Survivor" in text_of(ending)
    assert "Survivor" not in text_of(next_ending)


def test_a_guests_feats_come_with_their_games(client, commander):
    game, _ = win(client)
    assert not EarnedFeat.objects.exists()
    client.post("/accounts/login/", {"username": "Ivan", "password": PASSWORD, "guest": "mine"})
    assert feats(commander)[Feat.SURVIVOR] == game.token


def test_a_battle_feat_goes_to_the_winner_alone(commander):
    battle = hold_the_gate(commander)
    assert feats(commander) == {Feat.HELD_THE_GATE: battle.token}
    assert EarnedFeat.objects.count() == 1


def test_stored_games_and_battles_are_granted_what_they_would_have_earned(owner, commander):
    win(owner), win(owner), hold_the_gate(commander)
    rows = EarnedFeat.objects.values_list("commander", "feat", "earned_at", "source")
    awarded = set(rows.all())
    EarnedFeat.objects.all().delete()
    for name in "battleofcards.migrations.0005", "battles.migrations.0002":
        import_module(f"{name}_grant_feats").grant_feats(apps, None)
    assert set(rows.all()) == awarded
    assert {Feat.SURVIVOR, Feat.HELD_THE_GATE} <= feats(commander).keys()


def test_the_profile_and_the_download_show_feats_and_card_results(owner, commander, outsider):
    win(owner)
    earned, ahead = text_of(outsider.get(reverse("battles:profile", args=[commander.pk]))).split(
        "Still to be earned"
    )
    assert "Battle of Cards 1 won of 1 best score 16" in earned
    assert ("Survivor" in earned, "Unbroken" in ahead, "Survivor" in ahead) == (True, True, False)
    listed = downloaded(owner)["feats"]
    assert {each["feat"] for each in listed} == feats(commander).keys()


def test_every_feat_is_drawn():
    sprite = Path(finders.find("art/feats.svg")).read_text()
    assert re.findall('<symbol id="(.*?)"', sprite) == list(Feat)
