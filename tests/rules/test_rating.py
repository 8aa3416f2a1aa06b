import pytest

from rules.war import Side
from rules.war.rating import swing


@pytest.mark.parametrize(
    ("attacker", "defender", "winner", "change"),
    [
        (1000, 1000, Side.ATTACKER, 16),
        (1000, 1000, Side.DEFENDER, -16),
        (1000, 1000, None, 0),
        (1400, 1000, Side.ATTACKER, 3),
        (1000, 1400, Side.ATTACKER, 29),
        (1400, 1000, None, -13),
        (3000, 1000, Side.ATTACKER, 0),
    ],
)
def test_an_upset_moves_more_points_than_an_expected_win(attacker, defender, winner, change):
    assert swing(attacker, defender, k_factor=32).after(winner) == change
