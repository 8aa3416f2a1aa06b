"""What a player does with armies and cards. Each operation fills in one form."""

from django.db import transaction
from django.utils import timezone

from armies.models import Army, Commander
from armies.queries import last_purchase
from battleofcards.models import CardGame
from battleofcards.services import play
from battleofcards.services.deals import Deal
from battleofcards.sessions import SessionStore
from battles.queries.matchups import Matchup
from rules.war import BattleRules
from sandbox.banking.forms import SHARE_READ_FROM_PAGES, Form, Player
from sandbox.banking.world import RECRUITS

#: Played in this order, it is won.
_SURE_DEAL = Deal("battle", CardGame.Origin.RANDOM, "5D 3S 4H 2C")


def recruit(player: Player) -> Form:
    armies = player.shuffled_armies()
    path = f"/armies/{armies[0].pk}/recruit/" if len(armies) > 1 else "/armies/new/"
    key = player.rng.choice(list(player.world.prices))
    order = {f"count_{key}": RECRUITS, "prices": " ".join(map(str, player.world.prices.values()))}
    return player.stamped(path, last_purchase(player.commander), order)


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


def attack_the_campaign(player: Player) -> Form | None:
    return _attack(player, player.world.computer_army)


def fetch_the_wounded(player: Player) -> Form | None:
    """Their hours of healing are cut short from here, and a page then brings them back."""
    if not player.commander.wounded.exists():
        return None
    with transaction.atomic():
        commander = Commander.objects.lock_one(player.commander)
        if commander.wounded.update(returns_at=(now := timezone.now())):
            commander.wounded_due_at = now
            commander.save(update_fields=["wounded_due_at"])
    return Form("/armies/gold/", method="GET")


def play_a_card(player: Player) -> Form:
    """Every fourth wins a game, and its gold."""
    session = SessionStore(player.session_key)
    if not (session.game and session.game.in_progress):
        if player.rng.random() < SHARE_READ_FROM_PAGES:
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
    orders |= {f"count_{key}": count for key, count in armies[0].counts().items()}
    stamp = Matchup.load(armies[0].commander, armies[0], target).stamp.dumps()
    return player.stamped(f"/battles/attack/{target.pk}/", stamp, orders)
