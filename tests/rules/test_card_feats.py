import pytest

from rules.cards import BATTLE, DONSOL, SCOUNDREL, parse_moves
from rules.cards.history import History
from rules.feats import Feat
from rules.feats.cards import of_game, of_puzzle
from tests.rules.searching import position


def earned(deck, moves=None, rules=BATTLE, blind=True, hinted=False):
    history = History(position(deck, rules=rules)).play_all(parse_moves(moves or deck))
    return of_game(history, blind=blind, hinted=hinted)


@pytest.mark.parametrize(
    ("feat", "enough", "not_quite"),
    [
        (Feat.LAST_BREATH, "10C 9C 5H", "10C 8C 5H"),
        (Feat.LONG_BLADE, "AD X1 KC JC 9C 7C 5C 3C 2C", "AD X1 KC JC 9C 7C 5C 3C 5D 2C"),
        (Feat.STAIRCASE, "AD KC 9C 8C 7C 6C 5C", "AD 10C 8C 7C 6C 5C 3C"),
        (Feat.UNBROKEN, "5D 4C 3C", "5D 3C 4C"),
        (Feat.NOT_A_DROP, "5C 5H", "4C 5H"),
        (Feat.NOT_A_DROP, "9C 2H 2C 3H", "9C 2H 3H"),
        (Feat.STEADY_HEART, "AC 9H", "X1 9H"),
        (Feat.WHOLE_AGAIN, "5C 5H", "6C 5H"),
        (Feat.PERFECT_GAME, "5C JH", "5C 10H"),
    ],
)
def test_each_feat_has_its_threshold(feat, enough, not_quite):
    assert feat in earned(enough)
    assert feat not in earned(not_quite)
    assert Feat.SURVIVOR in earned(not_quite)


def test_a_fourth_skip_is_a_retreat():
    deck = "2H 3H 4H 5H 6H"
    assert Feat.NO_RETREAT in earned(deck, "skip skip skip 4H 5H 6H 2H 3H", DONSOL)
    assert Feat.NO_RETREAT not in earned(deck, "skip skip skip skip 3H 4H 5H 6H 2H", DONSOL)


def test_each_rule_set_has_a_feat_and_its_own_best_score():
    own = {BATTLE: Feat.SURVIVOR, SCOUNDREL: Feat.SCOUNDREL, DONSOL: Feat.DONSOL}
    for rules, feat in own.items():
        feats = earned("10H", rules=rules)
        assert feats & set(own.values()) == {feat}
        assert (Feat.PERFECT_GAME in feats) == (rules is SCOUNDREL)
        assert (Feat.UNBROKEN in feats) == (rules is not SCOUNDREL)


def test_a_loss_a_hint_or_a_known_deal_earns_nothing():
    assert earned("X1 X2") == earned("5H", hinted=True) == earned("5H", blind=False) == set()


def test_puzzles_earn_by_grade():
    assert [len(of_puzzle(grade)) for grade in range(1, 6)] == [0, 0, 1, 1, 2]
