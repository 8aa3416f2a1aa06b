"""The kinds of player, and what each does on a visit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sandbox.month import tactics
from sandbox.month.card_games import any_played_deal
from sandbox.month.counters import COUNTERS, EVEN_MIX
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

    @property
    def is_idle(self) -> bool:
        return not self.attendance


def _bully(player: Player) -> None:
    # The most damage for the gold, with enough arrows to destroy a small army in one volley.
    army = player.spend_all("archer", "axe")
    tactics.maul_newcomer(player, army)
    tactics.raid(player, player.muster())
    player.scatter(_CAMPS)


def _devoted(player: Player) -> None:
    _play_cards(player)
    army = player.spend_all(*COUNTERS[max(COUNTERS)].types)
    tactics.climb(player, army, most_attacks=4)
    player.scatter(_CAMPS)


def _climber(player: Player) -> None:
    tactics.climb(player, player.spend_all("axe"), most_attacks=3)


def _card_player(player: Player) -> None:
    _play_cards(player)
    player.spend_all(*EVEN_MIX)


def _casual(player: Player) -> None:
    army = player.spend_all(*player.rng.sample(EVEN_MIX, 2))
    if player.rng.random() < 0.5:
        tactics.climb(player, army, most_attacks=1)
    else:
        tactics.fight_fairly(player, army)


def _reckless(player: Player) -> None:
    army = player.spend_all(player.rng.choice(EVEN_MIX))
    if player.rng.random() < 0.2:
        player.dismiss(army, dict([player.rng.choice(sorted(army.counts().items()))]))
    tactics.bear_grudge(player)


def _stay_away(player: Player) -> None:
    pass


def _play_cards(player: Player) -> None:
    for _ in range(_CARD_GAMES):
        player.play_cards(any_played_deal(player.rng))


ROLES = (
    Role("bully", 3, 1, _bully),
    Role("devoted", 2, 1, _devoted),
    Role("climber", 5, 1, _climber),
    Role("card player", 4, 0.7, _card_player),
    Role("casual", 26, 0.25, _casual),
    Role("reckless", 6, 0.3, _reckless),
    Role("idler", 34, 0, _stay_away),
    Role("late casual", 10, 0.4, _casual, joins_late=True),
    Role("late idler", 10, 0, _stay_away, joins_late=True),
)
IDLE_ROLES = {role.name for role in ROLES if role.is_idle}


def cast(commanders: int, choices: Sequence[Role] = ROLES) -> list[Role]:
    """Every role once, then always the role that is furthest below its share."""
    roles = list(choices[:commanders])
    while len(roles) < commanders:
        roles.append(min(choices, key=lambda role: roles.count(role) / role.percent))
    return roles
