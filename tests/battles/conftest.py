import pytest

from tests.factories import ArmyFactory, configure


@pytest.fixture
def army(commander):
    """Sure to beat `target` under every rule set, at full stakes, with no infirmary or prize."""
    configure(stakes_follow_risk=False, infirmary_percent=0, first_win_prize=0)
    configure(loot_percent=50, computer_loot_percent=25, computer_loot_per_day=100, rating_step=32)
    commander.armies.all().delete()
    return ArmyFactory(commander=commander, name="Red host", troops={"axe": 5000})


@pytest.fixture
def target(db):
    return ArmyFactory(commander__username="Olga", name="Blue host", troops={"archer": 101})
