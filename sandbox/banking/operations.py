"""What a player does. Each operation reads a form from its page and fills it in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from armies.models import Army, Commander
from battleofcards.models import CardGame
from battleofcards.services import play
from battleofcards.services.deals import Deal
from battleofcards.sessions import SessionStore
from rules.war import BattleRules
from sandbox.banking.world import RECRUITS, World
from sandbox.harness.client import Response

#: One move wins it.
_SHORT_DEAL = Deal("battle", CardGame.Origin.RANDOM, "2D")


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

    def shuffled_armies(self, commander: Commander | None = None) -> list[int]:
        armies = Army.objects.filter(commander=commander or self.commander)
        ids = list(armies.values_list("pk", flat=True))
        return self.rng.sample(ids, len(ids))

    def stamped(self, path: str, fields: Mapping[str, object]) -> Form:
        return Form(path, {"stamp": self.open_page(path).field("stamp"), **fields})


def recruit(player: Player) -> Form:
    armies = player.shuffled_armies()
    path = f"/armies/{armies[0]}/recruit/" if len(armies) > 1 else "/armies/new/"
    key = player.rng.choice(list(player.world.prices))
    return player.stamped(path, {f"count_{key}": RECRUITS})


def split(player: Player) -> Form | None:
    if not (armies := player.shuffled_armies()):
        return None
    counts = Army(pk=armies[0]).counts()
    leaving = {f"count_{key}": count // 2 for key, count in counts.items()}
    # A name of its own lets the audit find the army in a report, should it fall.
    name = player.rng.randbytes(8).hex()
    return player.stamped(f"/armies/{armies[0]}/split/", {"name": name, **leaving})


def merge(player: Player) -> Form | None:
    if len(armies := player.shuffled_armies()) < 2:
        return None
    player.open_page(f"/armies/{armies[0]}/")
    return Form("/armies/merge/", {"into": armies[0], "armies": armies[1]})


def attack(player: Player) -> Form | None:
    """Goes for a neighbour, so that attacks often cross."""
    everyone = player.world.commanders
    place = everyone.index(player.commander) + player.rng.choice([-1, 1])
    targets = player.shuffled_armies(everyone[place % len(everyone)])
    return _attack(player, targets[0]) if targets else None


def claim_ladder_loot(player: Player) -> Form | None:
    return _attack(player, player.world.computer_army_id)


def claim_card_win(player: Player) -> Form:
    # No client can see a deck, so the game that it is sure to win is dealt from here.
    session = SessionStore(player.session_key)
    unfinished = session.game.token if session.game else ""
    play.start(session, player.commander, _SHORT_DEAL, abandon=unfinished)
    # The ledger page pays out the hourly income, which is a claim too.
    player.open_page("/armies/gold/")
    table = player.open_page("/cards/")
    return Form("/cards/", {name: table.field(name) for name in ("game", "step", "move")})


def _attack(player: Player, target_id: int) -> Form | None:
    if not (armies := player.shuffled_armies()):
        return None
    orders = {"army": armies[0], "rules": player.rng.choice(list(BattleRules))}
    return player.stamped(f"/battles/attack/{target_id}/", orders)


Operation = Callable[[Player], Form | None]

WEIGHTS: dict[Operation, int] = {
    recruit: 5,
    split: 4,
    merge: 4,
    attack: 5,
    claim_ladder_loot: 1,
    claim_card_win: 2,
}
