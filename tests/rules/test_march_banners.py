import pytest

from rules.march import BANNERS
from rules.war.grounds import Ground
from tests.march.positions import band, heart, play, position, recruits

WEAK, STRONG = band(4, axe=1), band(9, axe=30)


def met(banners, enemy, *sent, **changes):
    return position(enemy, banners=banners, **changes).meeting(enemy, sent)


def test_there_are_at_least_fifteen_and_none_undoes_another():
    bent = [rule for changes in BANNERS.values() for rule in changes]

    assert len(BANNERS) >= 15
    assert len(bent) == len(set(bent))


@pytest.mark.parametrize(
    ("banner", "ground", "company"), [("ram", "walls", "axe"), ("torch", "forest", "archer")]
)
def test_ram_and_torch_take_a_fight_to_the_field(banner, ground, company):
    assert met(banner, band(4, ground, axe=5), company, "sword").ground is Ground.FIELD
    assert met(banner, band(4, ground, axe=5), "sword").ground == ground


def test_a_ram_buries_a_quarter_of_a_band_behind_walls_alone():
    assert met("ram", band(4, "walls", axe=8), "axe").theirs[1] == 6
    assert met("ram", band(4, "walls", axe=8), "sword").theirs[1] == 8
    assert met("ram torch", band(4, "forest", axe=8), "axe", "archer").theirs[1] == 8


def test_ambush_fells_one_for_two_spearmen_but_never_the_last():
    assert met("ambush", STRONG, "spear", companies=(3, 3, 7, 3, 3)).theirs[1] == 27
    assert met("ambush", STRONG, "axe").theirs[1] == 30
    assert met("ambush", WEAK, "spear").theirs[1] == 1


def test_duel_thins_the_most_numerous_for_a_lone_company():
    enemy = band(9, archer=3, axe=9)

    assert met("duel", enemy, "axe").theirs == (3, 5, 0, 0, 0)
    assert met("duel", enemy, "axe", "spear").theirs == enemy.warriors


def test_terror_follows_a_win_and_not_a_defeat():
    march = position(WEAK, STRONG, banners="terror")

    assert play(march, "B4:axe").meeting(STRONG, ["spear"]).theirs[1] == 24
    assert play(march, "B4").meeting(STRONG, ["spear"]).theirs[1] == 30


def test_spurs_let_the_cavalry_fight_twice():
    march = play(position(WEAK, STRONG, banners="spurs"), "B4:cavalry,axe")

    assert march.fights_left == (1, 0, 1, 1, 1)
    assert "cavalry" not in play(march, "B9:cavalry").ready


def test_last_stand_begins_at_eight_health():
    assert position(banners="last_stand", health=9).fights_left == (1,) * 5
    assert position(banners="last_stand", health=8).fights_left == (2,) * 5


@pytest.mark.parametrize(
    ("move", "is_ready"), [("B9:axe", True), ("B9:axe,spear", False), ("B4:axe", False)]
)
def test_feint_spares_a_company_that_loses_alone(move, is_ready):
    assert ("axe" in play(position(WEAK, STRONG, banners="feint"), move).ready) is is_ready


def test_campfire_rests_everyone():
    march = play(position(WEAK, heart(5), banners="campfire", health=5), "B4:axe H5")

    assert (march.health, len(march.ready)) == (11, 5)


@pytest.mark.parametrize(
    ("banners", "moves", "health"),
    [
        ("shield_wall", "B9:sword", 7),
        ("shield_wall", "B9:axe", 1),
        ("ransom", "B9", 4),
        ("harvest", "B4:axe", 12),
        ("harvest", "B5:axe", 10),
        ("harvest ram", "B5:axe", 12),
        ("shield_wall feint", "B9:sword B8:sword", 4),
    ],
)
def test_banners_of_health(banners, moves, health):
    cards = WEAK, STRONG, band(5, "walls", axe=1), band(8, axe=30)

    assert play(position(*cards, banners=banners, health=10), moves).health == health


@pytest.mark.parametrize(
    ("banners", "moves", "companies"),
    [
        ("surgeon", "B5:axe", (2, 3, 4, 9, 5)),
        ("turncoats", "B4:axe", (2, 4, 4, 9, 5)),
        ("turncoats", "B4:axe,spear", (2, 3, 4, 9, 5)),
        ("turncoats", "B4:sword", (2, 3, 4, 9, 5)),
        ("vengeance", "B9:axe,spear", (2, 4, 4, 9, 5)),
        ("vengeance", "B9", (2, 3, 4, 9, 5)),
        ("levy", "R2", (2, 3, 4, 10, 5)),
        ("horn", "skip", (3, 3, 4, 9, 5)),
        ("reserve", "B4:archer B9:axe R2", (2, 3, 5, 9, 5)),
    ],
)
def test_banners_of_warriors(banners, moves, companies):
    cards = WEAK, STRONG, band(5, "forest", axe=1), recruits(2, "sword")
    march = position(*cards, banners=banners, companies=(2, 3, 4, 9, 5))

    assert play(march, moves).companies == companies


def test_alms_turn_wasted_healing_into_warriors():
    march = position(heart(5), heart(8), banners="alms", health=18)

    assert sum(play(march, "H5").companies) == 16
    assert sum(play(march, "H5 H8").companies) == 18
