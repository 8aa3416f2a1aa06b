"""The Tactical battle, rule by rule. Most units here always roll the same."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

from rules.war import Army, BattleRules, Side, Speciality, Unit, Verdict, fight
from rules.war.outcome import Phase, Standing, Strike
from tests.rules.units import army


def unit(key, damage=0, hp=100, **stats):
    """Harmless and too tough to die, unless told otherwise."""
    return Unit(key, damage, damage, hp, **stats)


def bow(key="bow", damage=0, hp=100):
    return unit(key, damage, hp, ranged=True)


A, B, C, D = map(unit, "abcd")


def battle(attacker, defender, seed=0):
    """The melee orders are as written."""
    armies = (Army.of(side, [each.key for each in side]) for side in (attacker, defender))
    return fight(BattleRules.TACTICAL, *armies, Random(seed))


def battles(attacker, defender, count):
    return [battle(attacker, defender, seed) for seed in range(count)]


def meetings(fought):
    """Who struck whom, round by round."""
    return [
        " ".join(f"{strike.striker}>{strike.target}" for strike in each.strikes)
        for each in fought.rounds
    ]


class TestBlows:
    def test_armor_and_specialities_count(self):
        pike = unit("pike", 4, armor=2, specialities=(Speciality("horse", 100, 50),))
        (clash,) = battle({pike: 1}, {unit("horse", 5, armor=2): 1}).rounds
        assert [strike.damage for strike in clash.strikes] == [8 - 2, 5 - 3]

    def test_damage_beyond_a_warriors_hit_points_is_lost(self):
        (clash,) = battle({unit("giant", 50): 1}, {unit("imp", hp=3): 9}).rounds
        assert clash.strikes[0] == Strike(Side.ATTACKER, "giant", "imp", 1, damage=3, kills=1)
        assert clash.defender == Standing(warriors=8, hp=24)

    def test_wounds_last_for_the_battle(self):
        fought = battle({bow(damage=2): 1, unit("club", 2): 1}, {unit("imp", hp=4): 1})
        assert [each.defender for each in fought.rounds] == [Standing(1, 2), Standing(0, 0)]

    def test_ruling_the_dead_are_gone_the_wounded_recover_and_nothing_is_halved(self):
        imp = unit("imp", 1, hp=3)
        fought = battle({unit("giant", 3): 2}, {imp: 9})
        assert fought.attacker.after == fought.attacker.before
        assert fought.defender.after.counts == {imp: 7}


class TestVolley:
    def test_it_is_round_1_if_either_army_has_archers(self):
        assert battle({bow(): 1}, {A: 1}).rounds[0].phase is Phase.VOLLEY
        assert battle({A: 1}, {bow(): 1}).rounds[0].phase is Phase.VOLLEY
        assert battle({A: 1}, {B: 1}).rounds[0].phase is Phase.CLASH

    def test_each_enemy_warrior_of_any_type_is_an_equally_likely_target(self):
        volley = battle({bow(): 4000}, {A: 3, bow("sling"): 1}).rounds[0]
        arrows = {each.target: each.blows for each in volley.strikes if each.striker == "bow"}
        assert arrows == pytest.approx({"a": 3000, "sling": 1000}, abs=100)

    def test_picks_are_independent_so_arrows_may_share_a_target(self):
        volley = battle({bow(damage=1): 2000}, {unit("imp", hp=1): 2000}).rounds[0]
        assert volley.defender.warriors == pytest.approx(2000 * (1 - 1 / 2000) ** 2000, abs=50)

    def test_an_archer_who_dies_has_still_shot(self):
        archer = bow(damage=1, hp=1)
        (volley,) = battle({archer: 1}, {archer: 1}).rounds
        assert volley.attacker == volley.defender == Standing(0, 0)

    def test_ruling_arrows_are_spread_and_not_multiplied(self):
        volley = battle({bow(damage=1): 20}, {A: 200, B: 300}).rounds[0]
        assert volley.defender.hp == 500 * 100 - 20

    def test_several_ranged_types_all_shoot_and_their_arrows_land_together(self):
        fought = battle({bow(damage=1): 2, bow("sling", 1): 3}, {unit("imp", hp=1): 1})
        assert [(each.blows, each.kills) for each in fought.rounds[0].strikes] == [(2, 1), (3, 0)]


class TestClashes:
    def test_ruling_types_meet_in_their_saved_orders_in_defence_too(self):
        assert meetings(battle({B: 1, A: 1}, {D: 1, C: 1})) == ["b>d d>b", "a>c c>a"]

    def test_a_type_that_the_volley_wiped_out_leaves_the_line(self):
        defender = {unit("imp", hp=1): 1, unit("knight", armor=1): 2}
        assert meetings(battle({bow(damage=1): 99, A: 1}, defender))[1:] == ["a>knight knight>a"]

    @pytest.mark.parametrize("strikers", [20, 70, 100])
    def test_warriors_pair_off_one_to_one(self, strikers):
        fought = battle({unit("club", 1): strikers}, {unit("imp", hp=1): 100})
        assert fought.defender.after.size == 100 - strikers

    @pytest.mark.parametrize("strikers", [1, 3])
    def test_pairs_form_at_random_so_the_wounded_are_as_likely_to_be_struck(self, strikers):
        # The one imp of four that the arrow wounds dies if it gets a partner.
        fought = battles({bow(damage=1): 1, unit("club", 1): strikers}, {unit("imp", hp=2): 4}, 200)
        dead = fmean(4 - each.defender.after.size for each in fought)
        assert dead == pytest.approx(strikers / 4, abs=0.1)

    def test_each_pair_exchanges_blows_at_the_same_moment(self):
        duellist = unit("duellist", 1, hp=1)
        (clash,) = battle({duellist: 5}, {duellist: 5}).rounds
        assert clash.attacker == clash.defender == Standing(0, 0)

    def test_example_of_20_against_10_the_other_10_strike_and_are_not_struck_back(self):
        assert battle({unit("horse", 1): 20}, {unit("axe", 1): 10}).rounds[0].strikes == (
            Strike(Side.ATTACKER, "horse", "axe", blows=20, damage=20),
            Strike(Side.DEFENDER, "axe", "horse", blows=10, damage=10),
        )

    def test_those_with_no_partner_strike_only_survivors(self):
        # The arrow and a partner kill one imp, so the spare club always finishes the other.
        fought = battles({bow(damage=1): 1, unit("club", 1): 3}, {unit("imp", hp=2): 2}, 20)
        assert {each.defender.after.size for each in fought} == {0}

    def test_those_with_no_partner_pick_independently(self):
        (clash,) = battle({unit("club", 1): 4000}, {unit("imp", hp=2): 2000}).rounds
        assert clash.defender.warriors == pytest.approx(2000 * (1 - 1 / 2000) ** 2000, abs=50)

    def test_with_no_survivors_their_blows_are_lost(self):
        fought = battle({unit("club", 1): 9}, {unit("imp", hp=1): 2, A: 9})
        assert fought.rounds[0].strikes[0] == Strike(Side.ATTACKER, "club", "imp", 2, 2, kills=2)
        assert fought.rounds[0].defender == Standing(9, 900)


class TestUnopposed:
    def test_ruling_a_remaining_type_pairs_off_with_no_blows_in_return(self):
        last = battle({unit("club", 1): 4}, {bow(hp=1): 9}).rounds[-1]
        assert last.phase is Phase.UNOPPOSED
        assert last.strikes == (Strike(Side.ATTACKER, "club", "bow", 4, 4, kills=4),)

    def test_ruling_its_spare_warriors_strike_the_survivors(self):
        assert battle({bow(): 2}, {unit("club", 1): 9}).rounds[-1].attacker == Standing(2, 191)

    def test_the_first_strikes_the_archers(self):
        fought = battles({A: 1, B: 1}, {bow(): 1, C: 50}, 20)
        assert {meetings(each)[2] for each in fought} == {"b>bow"}

    def test_each_later_one_strikes_a_random_type_each_equally_likely_archers_included(self):
        fought = battles({A: 1, B: 1, C: 1}, {bow(): 1, D: 9}, 200)
        picks = Counter(meetings(each)[3] for each in fought)
        assert picks == pytest.approx({"c>bow": 100, "c>d": 100}, abs=25)

    def test_with_no_archer_alive_the_first_too_strikes_a_random_living_type(self):
        knights = {unit(key, armor=1): 2 for key in "xy"}
        fought = battles({bow(damage=1): 99, A: 1, B: 1, C: 1}, {bow(hp=1): 1, **knights}, 20)
        assert {meetings(each)[3] for each in fought} == {"c>x", "c>y"}

    def test_several_ranged_types_are_struck_together_as_one_type(self):
        fought = battles({A: 1, B: 5, C: 5}, {bow(): 2, bow("sling"): 3, D: 1}, 200)
        first = {tuple(strike.blows for strike in each.rounds[2].strikes) for each in fought}
        later = Counter(meetings(each)[3] for each in fought)
        assert first == {(2, 3)}
        assert later == pytest.approx({"c>bow c>sling": 100, "c>d": 100}, abs=25)


class TestRounds:
    def test_a_full_battle_has_as_many_as_the_army_with_more_types_has_types(self):
        assert len(battle({A: 1, B: 1, C: 1}, {D: 1}).rounds) == 3
        assert len(battle({bow(): 1, A: 1, B: 1}, {D: 1}).rounds) == 3

    def test_ruling_one_more_where_that_army_has_no_archers_and_its_enemy_has(self):
        assert len(battle({A: 1, B: 1, C: 1}, {bow(): 1, D: 1}).rounds) == 4

    def test_example_archers_and_axemen_against_four_types(self):
        attacker, defender = army(archer=20, axe=40), army(archer=9, spear=9, sword=9, cavalry=9)
        fought = fight(BattleRules.TACTICAL, attacker, defender, Random(0))
        assert fought.rounds[0].phase is Phase.VOLLEY
        assert meetings(fought)[1:3] == ["axe>spear spear>axe", "sword>archer"]
        assert meetings(fought)[3:] in (["cavalry>archer"], ["cavalry>axe"])


class TestEnd:
    CLUB, IMP = unit("club", 1, hp=1), unit("imp", hp=1)

    def test_losing_more_than_half_is_flight_and_ends_the_battle(self):
        fought = battle({self.CLUB: 6, A: 1}, {self.IMP: 6, B: 5})
        assert (fought.defender.fled, fought.attacker.fled, len(fought.rounds)) == (True, False, 1)

    def test_exactly_half_is_not_enough(self):
        fought = battle({self.CLUB: 5, A: 1}, {self.IMP: 5, B: 5})
        assert (fought.defender.fled, len(fought.rounds)) == (False, 2)

    def test_ruling_losses_count_from_the_start_and_after_the_last_round_too(self):
        fought = battle({self.CLUB: 3, unit("mace", 1): 3}, {self.IMP: 5, unit("elf", hp=1): 5})
        assert [each.defender.warriors for each in fought.rounds] == [7, 4]
        assert fought.defender.fled

    @pytest.mark.parametrize("loser", Side)
    def test_an_army_that_flees_loses_whatever_its_hit_points(self, loser):
        armies = {loser: {self.IMP: 2, A: 1}, loser.enemy: {self.CLUB: 2}}
        fought = battle(armies[Side.ATTACKER], armies[Side.DEFENDER])
        assert (fought.winner, fought.verdict) == (loser.enemy, Verdict.FLIGHT)
        assert fought.fate(loser).fled

    def test_when_every_type_has_struck_more_hit_points_left_win(self):
        fought = battle({unit("giant", 20, hp=90): 1}, {unit("elf", hp=50): 2})
        assert (fought.winner, fought.verdict) == (Side.ATTACKER, Verdict.HIT_POINTS)

    def test_ruling_when_both_flee_hit_points_decide(self):
        fought = battle({self.CLUB: 2, self.IMP: 1}, {self.CLUB: 2, A: 1})
        assert (fought.attacker.fled, fought.defender.fled) == (True, True)
        assert (fought.winner, fought.verdict) == (Side.DEFENDER, Verdict.HIT_POINTS)

    def test_ruling_equal_hit_points_are_a_draw(self):
        assert battle({A: 1}, {unit("elf", hp=50): 2}).winner is None
        assert battle({self.CLUB: 2}, {self.CLUB: 2}).winner is None
