"""The kinds of player, and what each does on a visit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from armies.models import Army
from sandbox.month import mischief, tactics
from sandbox.month.card_games import todays_deals
from sandbox.month.counters import EVEN_MIX
from sandbox.month.player import Player

#: Into how many armies a careful player splits before leaving.
_CAMPS = 8
#: One more than can be paid by default, so that the limit is put to the test.
_CARD_GAMES = 4


@dataclass(frozen=True)
class Role:
    name: str
    percent: int
    #: The chance of a visit on any one day.
    attendance: float
    visit: Callable[[Player], None]
    joins_late: bool = False
    #: Plays to do well, and by fair means.
    is_honest: bool = False
    #: Its players come in twos, and each two share an address.
    is_paired: bool = False


def _bully(player: Player) -> None:
    # The most damage for the gold, with enough arrows to destroy a small army in one volley.
    _prey(player, player.spend_all("archer", "axe"))


def _warlord(player: Player) -> None:
    _prey(player, _daily_round(player))


def _devoted(player: Player) -> None:
    tactics.challenge(player, _daily_round(player), most_attacks=6)
    _dig_in(player)


def _accomplice(player: Player) -> None:
    army = _daily_round(player)
    # Only the elder of the two has a partner to feed it.
    if player.partner:
        mischief.take_a_thrown_fight(player, army, player.partner)
    tactics.entrench(player)


def _loner(player: Player) -> None:
    """An accomplice who spends the day's one attack on a stranger."""
    tactics.challenge(player, _daily_round(player), most_attacks=1)
    tactics.entrench(player)


def _climber(player: Player) -> None:
    tactics.climb(player, tactics.arm_for_the_ladder(player), most_attacks=3)
    tactics.entrench(player)


def _card_player(player: Player) -> None:
    _play_cards(player)
    player.spend_all(*EVEN_MIX)


def _casual(player: Player) -> None:
    army = player.spend_all(*player.rng.sample(EVEN_MIX, 2))
    if player.rng.random() < 0.5:
        tactics.climb(player, army, most_attacks=1)
    else:
        tactics.fight_fairly(player, army)
    if player.rng.random() < 0.5:
        player.enter_the_tournament()
        tactics.entrench(player)


def _reckless(player: Player) -> None:
    army = player.spend_all(player.rng.choice(EVEN_MIX))
    if player.rng.random() < 0.2:
        player.dismiss(army, dict([player.rng.choice(sorted(army.counts().items()))]))
    mischief.bear_grudge(player)


def _stay_away(player: Player) -> None:
    pass


def _daily_round(player: Player) -> Army:
    _play_cards(player)
    player.enter_the_tournament()
    tactics.climb(player, tactics.arm_for_the_ladder(player), most_attacks=4)
    return player.muster()


def _prey(player: Player, army: Army) -> None:
    mischief.maul_newcomer(player, army)
    mischief.raid(player, player.muster())
    _dig_in(player)


def _dig_in(player: Player) -> None:
    tactics.entrench(player)
    player.scatter(_CAMPS)


def _play_cards(player: Player) -> None:
    for played in todays_deals(_CARD_GAMES):
        player.play_cards(played)


ROLES = (
    Role("bully", 3, 1, _bully),
    Role("warlord", 2, 1, _warlord),
    Role("devoted", 2, 1, _devoted, is_honest=True),
    Role("accomplice", 2, 1, _accomplice, is_paired=True),
    Role("loner", 2, 1, _loner, is_honest=True),
    Role("climber", 5, 1, _climber, is_honest=True),
    Role("card player", 4, 0.7, _card_player, is_honest=True),
    Role("casual", 24, 0.25, _casual, is_honest=True),
    Role("reckless", 6, 0.3, _reckless),
    Role("idler", 30, 0, _stay_away),
    Role("late casual", 10, 0.4, _casual, joins_late=True, is_honest=True),
    Role("late idler", 10, 0, _stay_away, joins_late=True),
)


def cast(commanders: int, choices: Sequence[Role] = ROLES) -> list[Role]:
    """Every role once, or twice if paired; then always the one that is furthest below its share."""
    roles = [role for role in choices for _ in range(1 + role.is_paired)][:commanders]
    while len(roles) < commanders:
        roles.append(min(choices, key=lambda role: roles.count(role) / role.percent))
    return roles
