"""Two friends at the same moment."""

from functools import partial

import pytest

from accounts.models import Player
from fronts.models import War
from fronts.services.wars import open_rematch, seal_plan
from tests.fronts.test_friends import _quick_hindsight, fought  # noqa: F401
from tests.fronts.warring import all_on_basic
from tests.operations.writes import race

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


def test_two_who_ask_for_a_rematch_and_seal_it_at_once_fight_one_war(owner, outsider):
    war = fought(owner, outsider)
    players = [Player(war.first), Player(war.second)]

    assert race(*(partial(open_rematch, each, war) for each in players)) == ["done", "done"]
    plan = all_on_basic(war.army.warriors)
    seals = [partial(seal_plan, war.rematches.get(), each, plan) for each in players]
    assert race(*seals) == ["done", "done"]

    rematch = War.objects.fought().get(previous=war)
    assert {rematch.first, rematch.second} == {war.first, war.second}
