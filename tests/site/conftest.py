import pytest

from tests.site.world import build_world


@pytest.fixture
def world(commander, owner):
    return build_world(commander, owner)
