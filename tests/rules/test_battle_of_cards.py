"""Battle of Cards, rule by rule."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules.cards import BATTLE, SKIP, Game, Role, Score, Status, parse_deck, parse_move, write
from rules.cards.effects import Event
from rules.cards.errors import Bar
from tests.rules.positions import played, refusal, table, weapon


def values(cards):
    return [BATTLE.values[card] for card in parse_deck(cards)]


def test_the_player_starts_with_20_health_and_no_weapon():
    game = played("2C 3C 4C 5C")
    assert (game.health, game.weapon, game.status, game.score) == (20, None, Status.PLAYING, None)


class TestDeck:
    def test_it_has_28_monsters_10_weapons_and_10_health_cards(self):
        roles = Counter(card.role for card in BATTLE.values)
        assert roles == {Role.MONSTER: 28, Role.WEAPON: 10, Role.HEALTH: 10}

    @pytest.mark.parametrize("suit", "CSDH")
    def test_number_cards_count_at_face_value(self, suit):
        assert values(" ".join(f"{rank}{suit}" for rank in range(2, 11))) == list(range(2, 11))

    def test_ruling_court_cards_count_as_in_scoundrel(self):
        assert values("JC QC KC AC") == values("JS QS KS AS") == [11, 12, 13, 14]
        assert values("AD JH") == [14, 11]

    def test_ruling_a_joker_is_a_monster_one_above_the_ace(self):
        assert played("X1", "X1").health == played("X2", "X2").health == 20 - 15

    def test_48_cards_make_16_turns_of_three(self):
        game = Game.start(replace(BATTLE, max_health=1000), list(BATTLE.values))
        turns = []
        while game.status is Status.PLAYING:
            if game.taken_this_turn == 0:
                turns.append(game.left_to_take)
            game = game.play(game.legal_moves()[0])
        assert turns == [3] * 16

    def test_a_shuffle_keeps_every_card_and_follows_its_seed(self):
        deck = BATTLE.shuffled(Random(1))
        assert sorted(deck) == sorted(BATTLE.values)
        assert deck == BATTLE.shuffled(Random(1)) != BATTLE.shuffled(Random(2))


class TestTurn:
    def test_four_cards_are_dealt_from_the_top(self):
        game = played("2D 3D 4D 5D 6D 7D")
        assert (table(game), write(game.deck)) == ("2D 3D 4D 5D", "6D 7D")

    def test_nothing_is_dealt_in_mid_turn(self):
        game = played("2D 3D 4D 5D 6D 7D", "5D 2D")
        assert (table(game), game.left_to_take) == ("3D 4D", 1)

    def test_the_fourth_card_stays_and_keeps_first_place_in_the_next_turn(self):
        assert table(played("2D 3D 4D 5D 6D 7D 8D 9D", "5D 2D 4D")) == "3D 6D 7D 8D"

    def test_a_table_of_fewer_than_three_is_taken_whole(self):
        assert played("2D 3D 4D 5D 6D", "2D 3D 4D").left_to_take == 2
        assert played("2D 3D 4D 5D 6D", "2D 3D 4D 5D 6D").status is Status.WON

    def test_only_a_card_on_the_table_can_be_taken(self):
        assert refusal(played("2D 3D 4D 5D 6D"), "6D") is Bar.NOT_ON_TABLE

    def test_no_turn_is_dealt_to_a_dead_player(self):
        game = played("2C 5C AC 2H 3H 4H", "2C 5C AC")
        assert (game.status, table(game), write(game.deck)) == (Status.DEAD, "2H", "3H 4H")


class TestSkip:
    DECK = "2D 3D 4D 5D 6D 7D 8D 9D 10D"

    def test_ruling_the_whole_table_goes_under_the_deck_in_table_order(self):
        game = played(self.DECK, "skip")
        assert (table(game), write(game.deck)) == ("6D 7D 8D 9D", "10D 2D 3D 4D 5D")

    def test_only_before_the_first_card_of_a_turn(self):
        assert refusal(played(self.DECK, "2D"), "skip") is Bar.TURN_BEGUN

    def test_not_two_turns_in_a_row(self):
        assert refusal(played(self.DECK, "skip"), "skip") is Bar.JUST_SKIPPED

    def test_again_after_a_turn_is_played(self):
        assert SKIP in played(self.DECK, "skip 6D 7D 8D").legal_moves()

    def test_ruling_there_is_none_when_the_deck_is_empty(self):
        assert refusal(played("2D 3D 4D 5D"), "skip") is Bar.DECK_EMPTY

    def test_skipped_cards_are_known_until_they_are_dealt_again(self):
        assert played(self.DECK).known_at_bottom == 0
        assert played(self.DECK, "skip 6D").known_at_bottom == 4
        assert played(self.DECK, "skip 6D 7D 8D").known_at_bottom == 2


class TestHealthCard:
    def test_it_adds_its_value(self):
        assert played("10C 4H 2C", "10C 4H").health == 14

    def test_it_stops_at_the_maximum(self):
        assert played("3C 9H 2C", "3C 9H").health == 20

    def test_ruling_straight_after_another_it_is_taken_and_wasted(self):
        game = played("10C 2H 3H 2C", "10C 2H 3H")
        assert (game.health, table(game)) == (12, "2C")

    def test_ruling_a_wasted_one_wastes_the_next_across_turns(self):
        assert played("10C 2H 3H 4H 2C", "10C 2H 3H 4H").health == 12

    def test_ruling_a_skip_does_not_end_the_run(self):
        assert played("10C 2C 2H 3C 4C 5C 6C 9H", "10C 2C 2H skip 9H").health == 10

    def test_any_other_card_ends_the_run(self):
        assert played("10C 2H 2D 3H 2C", "10C 2H 2D 3H").health == 15


class TestWeapon:
    def test_it_replaces_the_one_in_hand_always_and_has_no_limit(self):
        assert weapon(played("10D 5C 2D 2H", "10D 5C 2D")) == (2, None)

    def test_without_one_a_monster_takes_its_value(self):
        assert played("QS 2H", "QS").health == 8

    @pytest.mark.parametrize(("monster", "health"), [("9C", 16), ("5C", 20), ("3C", 20)])
    def test_a_monster_takes_its_value_minus_the_weapons_if_positive(self, monster, health):
        assert played(f"5D {monster} 2H", f"5D {monster}").health == health

    def test_after_a_7_the_limit_is_6(self):
        game = played("5D 7C 2H", "5D 7C")
        assert (weapon(game), str(game.weapon.last_victim)) == ((5, 6), "7C")

    def test_a_monster_above_the_limit_breaks_it_and_takes_its_full_value(self):
        game = played("9D 3C 8S 2H", "9D 3C 8S")
        assert (game.health, game.weapon) == (12, None)

    def test_ruling_one_in_hand_is_always_used(self):
        assert refusal(played("5D 2C 2H", "5D"), "bare:2C") is Bar.NO_BARE_HANDS_RULE


class TestEnd:
    def test_at_health_0_the_player_is_dead_at_once_and_at_1_plays_on(self):
        assert played("10C 10S 9H 2H", "10C 10S").status is Status.DEAD
        assert played("10C 9S 9H 2H", "10C 9S").status is Status.PLAYING

    def test_ruling_monsters_on_the_table_and_in_the_deck_count_but_not_the_killer(self):
        score = played("AC 9C 3S 9D 5S 9H", "AC 9C").score
        assert (score, score.total) == (Score(health=-3, monsters_left=3 + 5), -11)

    def test_a_winner_scores_their_health(self):
        game = played("7C 2H", "7C 2H")
        assert (game.status, game.score.total) == (Status.WON, 15)

    def test_a_last_health_card_that_ends_at_the_maximum_adds_its_value(self):
        assert played("3C 7H", "3C 7H").score == Score(health=20, bonus=7)

    def test_there_is_no_bonus_for_any_other_last_card(self):
        assert played("7H 9D", "7H 9D").score == Score(health=20)

    def test_ruling_a_wasted_health_card_earns_the_bonus_too(self):
        assert played("2H 9H", "2H 9H").score.total == 29

    @pytest.mark.parametrize(("deck", "moves"), [("AC KC 2H", "AC KC"), ("2H", "2H")])
    def test_a_finished_game_takes_no_move(self, deck, moves):
        assert played(deck, moves).legal_moves() == ()
        assert refusal(played(deck, moves), "2H") is Bar.GAME_OVER


@pytest.mark.parametrize(
    ("before", "move", "event", "health_change"),
    [
        ("", "skip", Event.SKIPPED, 0),
        ("", "5D", Event.ARMED, 0),
        ("", "7C", Event.BARE_HANDED, -7),
        ("5D", "7C", Event.STRUCK, -2),
        ("5D 7C", "9H", Event.HEALED, 2),
        ("5D 7C 9H", "2H", Event.WASTED, 0),
        ("5D 7C 9H", "8S", Event.WEAPON_BROKE, -8),
    ],
)
def test_a_moves_effect_is_known_before_it_is_played(before, move, event, health_change):
    effect = played("5D 7C 9H 2H 8S", before).effect(parse_move(move))
    assert (effect.event, effect.health_change) == (event, health_change)
