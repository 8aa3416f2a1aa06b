import pickle
from dataclasses import replace
from random import Random

import pytest

from rules.cards import BATTLE, DONSOL, SCOUNDREL, SKIP, Status, parse_move, parse_moves, write
from rules.cards.coach import Advice, Reason, View, advise, autoplay, chance_before_deal
from rules.cards.coach.judge import judge_for
from rules.cards.coach.network import PRECISION, Network, probability
from rules.cards.coach.reasons import reason_to_skip, reason_to_take
from rules.cards.coach.weights import LAYERS
from rules.cards.history import History
from tests.rules.searching import deal, every_rule_set, position, random_play


def test_a_view_has_the_order_of_skipped_cards_only():
    view = View.of(position("2C 3C 4C 5C 6C 7C 8C 9C 2H 3H", "skip"))
    assert write(view.table) == "6C 7C 8C 9C"
    assert write(view.skipped) == "2C 3C 4C 5C"
    assert set(map(str, view.unseen)) == {"2H", "3H"}


@every_rule_set
def test_shuffling_the_unseen_cards_never_changes_the_advice(rules):
    rng = Random(0)
    for seed in range(3):
        for step in random_play(deal(rules, seed), seed).steps:
            game = step.before
            hidden = len(game.deck) - game.known_at_bottom
            other = replace(
                game, deck=(*rng.sample(game.deck[:hidden], hidden), *game.deck[hidden:])
            )
            advice = advise(View.of(game))
            judge_for(rules).log_odds.cache_clear()
            assert View.of(other) == View.of(game)
            assert advise(View.of(other)) == advice


@every_rule_set
def test_any_position_gets_a_legal_move_and_a_chance(rules):
    for seed in range(20):
        for step in random_play(deal(rules, seed, size=1 + seed), seed).steps:
            advice = advise(View.of(step.before))
            assert advice.move in step.before.legal_moves()
            assert 0 <= advice.chance <= 1


@every_rule_set
def test_the_coach_wins_most_deals(rules):
    games = [deal(rules, seed) for seed in range(8)]
    assert sum(game.play_all(autoplay(game)).status is Status.WON for game in games) > 4


@every_rule_set
def test_autoplay_follows_the_advice_whose_chance_holds_until_the_deal(rules):
    game = deal(rules, 0)
    for step in History(game).play_all(autoplay(game)).steps:
        view = View.of(step.before)
        advice = advise(view)
        assert advice.move == step.move
        if step.dealt and not view.knows_every_card:
            assert chance_before_deal(view, step.move) == advice.chance


def test_autoplay_ends_where_it_could_skip_for_ever():
    game = position("2H 3H 4H 5H 6H 7H 8H 9H 2D 3D 4D 5D", rules=DONSOL)
    assert game.play_all(autoplay(game)).status is Status.WON


def test_a_finished_game_has_no_moves_and_no_advice():
    game = position("5H", "5H")
    assert autoplay(game) == ()
    with pytest.raises(ValueError, match="View"):
        advise(View.of(game))


def test_with_every_card_known_the_coach_plays_for_the_best_score():
    game = position("9H 5C 7D 2H 3C")
    advice = advise(View.of(game))
    assert (advice.reason, advice.chance) == (Reason.SURE_WIN, 1)
    assert game.play_all(autoplay(game)).score.total == 29


@pytest.mark.parametrize("deck", ["X1 X2 AS", "2C 3C 4C 5C X1 X2 AS AC 2H 3H"])
def test_a_hopeless_position_is_called_so(deck):
    advice = advise(View.of(position(deck, "skip" if "2C" in deck else "")))
    assert (advice.reason, advice.chance) == (Reason.NO_WIN_FOUND, 0)


def test_a_deadly_table_is_skipped():
    advice = advise(View.of(position("X1 X2 AS AC AD 10H 9H 10D")))
    assert (advice.move, advice.reason) == (SKIP, Reason.SKIP_DEADLY)


def test_bare_hands_above_the_limit_count_as_the_plain_move():
    view = View.of(position("5D 3C 9C 2C 4H 5H 6H", "5D 3C", SCOUNDREL))
    plain, bare = parse_moves("9C bare:9C")
    assert chance_before_deal(view, bare) == chance_before_deal(view, plain)


@pytest.mark.parametrize(
    ("endings", "reason"),
    [([], Reason.SKIP_DEADLY), ([3, 9], Reason.SKIP_COSTLY), ([3, 10], Reason.SKIP_TO_SAVE)],
)
def test_a_skip_is_explained_by_what_the_table_would_cost(endings, reason):
    assert reason_to_skip(10, endings) is reason


@pytest.mark.parametrize(
    ("rules", "past", "plan", "reason"),
    [
        (BATTLE, "", "5D", Reason.STRONGER_WEAPON),
        (BATTLE, "4D", "5D", Reason.STRONGER_WEAPON),
        (BATTLE, "9D 3C", "5D", Reason.FRESH_WEAPON),
        (BATTLE, "9D", "5D", Reason.LEAST_HARM),
        (BATTLE, "3C", "5H", Reason.HEAL),
        (BATTLE, "", "5H", Reason.LEAST_HARM),
        (BATTLE, "9C 2H", "5H", Reason.LEAST_HARM),
        (BATTLE, "5D", "9C 4C", Reason.STRONGEST_FIRST),
        (BATTLE, "5D", "9C 7D", Reason.STRIKE_BEFORE_SWAP),
        (BATTLE, "5D", "9C 4H", Reason.WEAPON_ABSORBS),
        (SCOUNDREL, "5D", "9C bare:4C", Reason.WEAPON_ABSORBS),
        (SCOUNDREL, "5D", "bare:4C", Reason.SPARE_WEAPON),
        (BATTLE, "", "2C 7D", Reason.SPARE_WEAPON),
        (BATTLE, "", "2C 7H", Reason.FIGHT_BEFORE_HEALING),
        (SCOUNDREL, "2H", "2C 7H", Reason.LEAST_HARM),
        (BATTLE, "9C", "2C 7H", Reason.LEAST_HARM),
        (BATTLE, "5D 3C", "9C", Reason.LEAST_HARM),
    ],
)
def test_a_card_is_explained_by_its_part_in_the_plan(rules, past, plan, reason):
    game = position(f"{past} {plan.replace('bare:', '')}", past, rules)
    move, *later = parse_moves(plan)
    assert reason_to_take(View.of(game), move.card, move.bare, later) is reason


@every_rule_set
def test_the_packed_network_matches_plain_arithmetic(rules):
    rng = Random(0)
    layers = [
        [[int(word) / 2**PRECISION for word in line.split()] for line in text.splitlines()]
        for text in LAYERS[rules.key]
    ]
    values = features = [rng.randrange(3) for _ in layers[0][1:]]
    for layer in layers:
        sums = [
            sum(weight * value for weight, value in zip(column, [1, *values], strict=True))
            for column in zip(*layer, strict=True)
        ]
        values = [max(total, 0) for total in sums]
    assert Network(LAYERS[rules.key]).log_odds(features) == pytest.approx(sums[0], abs=0.02)


@every_rule_set
def test_the_weights_were_fitted_to_these_features(rules):
    judge = judge_for(rules)
    features = judge.features.of(*judge.read(View.of(deal(rules, 0))))
    _, *rows = LAYERS[rules.key][0].splitlines()
    assert len(rows) == len(features)


def test_extreme_odds_are_still_probabilities():
    assert [probability(odds) for odds in (-1e6, 0, 1e6)] == [0, 0.5, 1]


def test_views_and_advice_survive_pickling():
    values = View.of(deal(BATTLE, 0)), Advice(parse_move("5H"), Reason.HEAL, 0.5)
    assert pickle.loads(pickle.dumps(values)) == values
