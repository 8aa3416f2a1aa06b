import pytest

from tests.factories import ArmyFactory


@pytest.fixture
def army(commander):
    """Sure to beat `target` under every rule set."""
    commander.armies.all().delete()
    return ArmyFactory(commander=commander, name="Red host", troops={"axe": 5000})


@pytest.fixture
def target(db):
    return ArmyFactory(commander__username="Olga", name="Blue host", troops={"archer": 101})
