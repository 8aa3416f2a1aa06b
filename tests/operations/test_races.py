"""Two requests that want the same thing at the same moment."""

from functools import partial

import pytest

from armies.models import LedgerEntry
from armies.services import armies as army_services
from armies.services import recruiting
from battleofcards.services import play as cards
from battleofcards.sessions import SessionStore
from sandbox.banking.unlocked import without_locking
from tests.actions import attack, deal
from tests.factories import ArmyFactory, CommanderFactory, configure
from tests.operations.writes import race

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]

DECK = "5D 7C 6S 7S 2H 3H"


def move(client, notation):
    """The move as a request of its own would make it, from a form drawn now."""
    session = SessionStore(client.session.session_key)
    stamp = cards.Stamp(session.game.token, session.game.step)
    return partial(cards.move, session, stamp, notation)


def test_of_two_moves_for_one_step_exactly_one_counts(client):
    deal(client, DECK)
    assert race(move(client, "5D"), move(client, "7C")) == ["done", "refused"]
    assert (client.session.game.step, client.session.game.moves) in [(1, "5D"), (1, "7C")]


def test_without_locking_the_second_move_is_not_refused(client):
    deal(client, DECK)
    with without_locking():
        outcomes = race(move(client, "5D"), move(client, "7C"), patience=30)
    assert outcomes == ["done", "done"]


def test_a_split_sent_twice_happens_once():
    army = ArmyFactory(troops={"axe": 10})
    split = partial(army_services.split, army.commander, army.pk, army.version, {"axe": 4})
    assert race(split, split) == ["done", "refused"]
    assert [each.size for each in army.commander.armies.all()] == [6, 4]


def test_an_army_joins_only_one_of_two_merges():
    commander = CommanderFactory(armies=[{"axe": 1}, {"axe": 10}, {"axe": 100}])
    first, second, joining = commander.armies.values_list("pk", flat=True)
    merges = [partial(army_services.merge, commander, into, [joining]) for into in (first, second)]
    assert race(*merges) == ["done", "refused"]
    assert sum(army.size for army in commander.armies.all()) == 111


def test_the_militia_comes_once():
    commander = CommanderFactory(armies=[])
    call = partial(recruiting.call_militia, commander)
    assert race(call, call) == ["done", "refused"]
    assert commander.armies.count() == 1


def test_mutual_attacks_do_not_deadlock():
    ours, theirs = ArmyFactory.create_batch(2, troops={"axe": 100})
    attacks = [partial(attack, *pair, "tactical") for pair in [(ours, theirs), (theirs, ours)]]
    assert race(*attacks) == ["done", "refused"]


def test_wins_on_two_devices_share_the_daily_limit(commander, client_of):
    configure(paid_card_wins_per_day=1)
    devices = [client_of(commander), client_of(commander)]
    for device in devices:
        deal(device, "2D")
    assert race(*(move(device, "2D") for device in devices)) == ["done", "done"]
    assert commander.ledger.filter(reason=LedgerEntry.Reason.CARDS).count() == 1


def test_old_enemies_can_leave_at_the_same_moment():
    ours, theirs = ArmyFactory.create_batch(2, troops={"axe": 100})
    attack(ours, theirs)
    attack(theirs, ours)

    leaving = [army.commander.delete for army in (ours, theirs)]

    assert race(*leaving, waits_before=lambda sql: 'SET "defender_id"' in sql) == ["done", "done"]
