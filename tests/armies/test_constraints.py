"""The limits hold in the database too, whatever skips the forms."""

import pytest
from django.db import DatabaseError, transaction

from armies.models import Army, Commander, GameSettings, Troop, UnitType

pytestmark = pytest.mark.postgres


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (Troop, {"count": 0}),
        (Troop, {"count": 1_000_001}),
        (Army, {"size": 1_000_001}),
        (Army, {"slot": 51}),
        (Army, {"slot": 1}),
        (Army, {"name": ""}),
        (Army, {"name": "x" * 41}),
        (Commander, {"gold": -1}),
        (Commander, {"username": "x" * 31}),
        (Commander, {"username_key": "old scarecrow"}),
        (UnitType, {"hp": 0}),
        (UnitType, {"armor": 101}),
        (UnitType, {"min_damage": 6}),
        (UnitType, {"price": 0}),
        (GameSettings, {"loot_percent": 101}),
    ],
    ids=str,
)
def test_the_database_refuses(commander, model, values):
    row = model.objects.filter(pk=model.objects.latest("pk").pk)

    with pytest.raises(DatabaseError), transaction.atomic():
        row.update(**values)
