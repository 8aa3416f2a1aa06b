"""What a player does. Each operation fills in one form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from armies.models import Army, Commander
from armies.queries import last_purchase
from battleofcards.models import CardGame
from battleofcards.services import play
from battleofcards.services.deals import Deal
from battleofcards.sessions import SessionStore
from battles.queries.matchups import attack_stamp
from rules.war import BattleRules
from sandbox.banking.world import RECRUITS, World
from sandbox.harness.client import Response

#: Played in this order, it is won.
_SURE_DEAL = Deal("battle", CardGame.Origin.RANDOM, "5D 3S 4H 2C")
#: Drawing a page costs more than the operation, so most stamps are read from the database.
_SHARE_READ_FROM_PAGES = 0.05


@dataclass(frozen=True)
class Form:
    path: str
    fields: Mapping[str, object]


@dataclass(frozen=True)
class Player:
    world: World
    commander: Commander
    session_key: str
    open_page: Callable[[str], Response]
    rng: Random

    def shuffled_armies(self, commander: Commander | None = None) -> list[Army]:
        armies = list(Army.objects.filter(commander=commander or self.commander))
        return self.rng.sample(armies, len(armies))

    def stamped(self, path: str, stamp: object, fields: Mapping[str, object]) -> Form:
        if self.rng.random() < _SHARE_READ_FROM_PAGES:
            stamp = self.open_page(path).field("stamp")
        return Form(path, {"stamp": stamp, **fields})


def recruit(player: Player) -> Form:
    armies = player.shuffled_armies()
    path = f"/armies/{armies[0].pk}/recruit/" if len(armies) > 1 else "/armies/new/"
    key = player.rng.choice(list(player.world.prices))
    return player.stamped(path, last_purchase(player.commander), {f"count_{key}": RECRUITS})


def split(player: Player) -> Form | None:
    if not (armies := player.shuffled_armies()):
        return None
    army = armies[0]
    leaving = {f"count_{key}": count // 2 for key, count in army.counts().items()}
    # A name of its own lets the audit find the army in a report, should it fall.
    name = player.rng.randbytes(8).hex()
    return player.stamped(f"/armies/{army.pk}/split/", army.version, {"name": name, **leaving})


def merge(player: Player) -> Form | None:
    if len(armies := player.shuffled_armies()) < 2:
        return None
    return Form("/armies/merge/", {"into": armies[0].pk, "armies": armies[1].pk})


def attack(player: Player) -> Form | None:
    """Goes for a neighbour, so that attacks often cross."""
    everyone = player.world.commanders
    place = everyone.index(player.commander) + player.rng.choice([-1, 1])
    targets = player.shuffled_armies(everyone[place % len(everyone)])
    return _attack(player, targets[0]) if targets else None


def claim_ladder_loot(player: Player) -> Form | None:
    return _attack(player, player.world.computer_army)


def play_a_card(player: Player) -> Form:
    """Every fourth wins a game, and its gold."""
    session = SessionStore(player.session_key)
    if not (session.game and session.game.in_progress):
        if player.rng.random() < _SHARE_READ_FROM_PAGES:
            # The ledger page pays out the hourly income, which is a claim too.
            player.open_page("/armies/gold/")
        # No client can see a deck, so the game that it is sure to win is dealt from here.
        play.start(session, player.commander, _SURE_DEAL)
    assert session.game
    token, step = session.game.token, session.game.step
    return Form("/cards/", {"game": token, "step": step, "move": _SURE_DEAL.deck.split()[step]})


def _attack(player: Player, target: Army) -> Form | None:
    if not (armies := player.shuffled_armies()):
        return None
    orders = {"army": armies[0].pk, "rules": player.rng.choice(list(BattleRules))}
    stamp = attack_stamp(player.commander, target)
    return player.stamped(f"/battles/attack/{target.pk}/", stamp, orders)


Operation = Callable[[Player], Form | None]

#: These lead to the same page whether or not the form counted.
ALWAYS_REDIRECT = {play_a_card}


@dataclass(frozen=True)
class Mix:
    weights: Mapping[Operation, int]
    share_sent_twice: float


#: As on a real site, card moves are the most common by far. They are the cheapest, too.
LONG_RUN = Mix(
    {play_a_card: 56, recruit: 12, split: 10, merge: 10, attack: 6, claim_ladder_loot: 1}, 1 / 5
)
#: Gets to everything, and to every race, soon.
SHORT_RUN = Mix(dict.fromkeys(LONG_RUN.weights, 1) | {play_a_card: 2}, 1 / 2)
