"""Where the two older games differ from Battle of Cards, and where they don't."""

from functools import partial

from rules.cards import BATTLE, DONSOL, SCOUNDREL, SKIP, Role, Score, parse_deck, write
from rules.cards.errors import Bar
from tests.rules.positions import played, refusal, table, weapon

scoundrel = partial(played, rules=SCOUNDREL)
donsol = partial(played, rules=DONSOL)


class TestScoundrel:
    def test_44_cards_with_no_jokers_and_no_red_card_above_10(self):
        dropped = parse_deck("X1 X2 AD JH")
        kept = {card: value for card, value in BATTLE.values.items() if card not in dropped}
        assert SCOUNDREL.values == kept
        assert len(kept) == 44

    def test_every_health_card_after_the_first_of_a_turn_is_wasted(self):
        assert scoundrel("AC 2D 3D 2H 4D 9H 2C", "AC 2D 3D 2H 4D 9H").health == 8

    def test_no_other_health_card_is_wasted(self):
        assert scoundrel("AC 2D 2H 3H 2C", "AC 2D 2H 3H").health == 11

    def test_the_limit_is_the_monsters_value(self):
        assert weapon(scoundrel("5D 7C 2H", "5D 7C")) == (5, 7)

    def test_a_monster_above_the_limit_is_fought_bare_handed_and_the_weapon_stays(self):
        game = scoundrel("5D 4C 9S 2H", "5D 4C 9S")
        assert (game.health, weapon(game)) == (11, (5, 4))

    def test_bare_hands_by_choice_keep_the_weapon_and_its_limit(self):
        game = scoundrel("9D 8C 3S 2H", "9D 8C bare:3S")
        assert (game.health, weapon(game)) == (17, (9, 8))

    def test_bare_hands_are_a_choice_against_any_monster(self):
        assert write(scoundrel("5D 4C 9S 2H", "5D 4C").legal_moves()) == "9S bare:9S 2H"

    def test_bare_hands_need_a_monster_and_a_weapon(self):
        assert refusal(scoundrel("5D 4C 2H", "5D"), "bare:2H") is Bar.BARE_NEEDS_MONSTER
        assert refusal(scoundrel("5D 4C 2H"), "bare:4C") is Bar.BARE_NEEDS_WEAPON

    def test_skips_and_scoring_are_those_of_battle_of_cards(self):
        assert refusal(scoundrel("2H 3H 4H 5H 6H", "skip"), "skip") is Bar.JUST_SKIPPED
        assert refusal(scoundrel("2H 3H 4H 5H 6H", "2H"), "skip") is Bar.TURN_BEGUN
        assert scoundrel("3C 7H", "3C 7H").score == Score(health=20, bonus=7)


class TestDonsol:
    def test_all_54_cards_with_their_own_values(self):
        def values(cards):
            return [DONSOL.values[card] for card in parse_deck(cards)]

        assert len(DONSOL.values) == 54
        assert values("JC QC KC AC X1") == values("JS QS KS AS X2") == [11, 13, 15, 17, 21]
        assert values("JD QD KD AD JH QH KH AH") == [11] * 8

    def test_health_is_21_at_the_start_and_at_most(self):
        assert donsol("2C 9H 2S").health == donsol("2C 9H 2S", "2C 9H").health == 21

    def test_all_four_cards_are_taken_in_a_turn(self):
        assert table(donsol("2D 3D 4D 5D 6D 7D", "2D 3D 4D")) == "5D"
        assert table(donsol("2D 3D 4D 5D 6D 7D", "2D 3D 4D 5D")) == "6D 7D"

    def test_a_health_card_straight_after_another_is_wasted_across_turns(self):
        assert donsol("10C 2D 3D 2H 5H 2C", "10C 2D 3D 2H 5H").health == 13

    def test_a_skip_between_two_health_cards_saves_the_second(self):
        assert donsol("10C 2H 2D 3D 5H 2C", "10C 2H skip 5H").health == 18

    def test_a_skip_in_mid_turn_puts_the_cards_left_under_the_deck_unshuffled(self):
        game = donsol("2D 3C 4C 5C 6C 7C 8C 9C 10C", "2D skip")
        assert (table(game), write(game.deck)) == ("6C 7C 8C 9C", "10C 3C 4C 5C")
        assert game.left_to_take == 4

    def test_there_is_no_skip_when_the_deck_is_empty(self):
        assert refusal(donsol("2D 3C 4C 5C", "2D"), "skip") is Bar.DECK_EMPTY

    def test_a_turn_that_a_skip_started_is_skipped_only_with_no_monster_on_the_table(self):
        deck = "AC KC QC JC 2C 2H 3H 4H"
        assert refusal(donsol(deck, "skip"), "skip") is Bar.MONSTER_AFTER_SKIP
        assert SKIP in donsol(deck, "skip 2C").legal_moves()

    def test_a_player_with_no_monsters_left_can_skip_for_ever(self):
        assert SKIP in donsol("2H 3H 4H 2D 3D", "skip " * 100).legal_moves()

    def test_the_first_table_is_not_arranged(self):
        assert {card.role for card in donsol("X1 X2 AC AS 2D 2H").table} == {Role.MONSTER}

    def test_weapons_and_scoring_are_those_of_battle_of_cards(self):
        assert weapon(donsol("5D 7C 7S 2H", "5D 7C")) == (5, 6)
        assert weapon(donsol("5D 7C 7S 2H", "5D 7C 7S")) is None
        assert refusal(donsol("5D 7C", "5D"), "bare:7C") is Bar.NO_BARE_HANDS_RULE
        assert donsol("3C AH", "3C AH").score == Score(health=21, bonus=11)
