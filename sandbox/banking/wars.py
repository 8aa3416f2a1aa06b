"""What a player does in three fronts."""

from datetime import date, timedelta
from itertools import count

from django.db import transaction
from django.db.models import Q

from armies.models import UnitType
from fronts.models.tournament import Entry, Tournament
from fronts.models.wars import War, WarArmy
from fronts.queries.tournament import tournament_of
from fronts.services.lords import store_army
from heroes_lib.moments import today
from sandbox.banking.forms import Form, Player
from sandbox.plans import as_fields, random_plan

_LONG_AGO, _days_used = date(2000, 1, 1), count()


def open_a_war(player: Player) -> Form:
    return Form("/battles/wars/new/", {"opponent": player.rng.choice(["friend", "friend", "even"])})


def seal_a_plan(player: Player) -> Form | None:
    """In the oldest war that is open to the player, so that rivals race for one seat."""
    rivals = [each for each in player.world.commanders if each != player.commander]
    own = Q(first=player.commander, sealed_at=None)
    challenges = Q(first__in=rivals, sealed_at__isnull=False, fought_at=None)
    if not (war := War.objects.filter(own | challenges).select_related("army").last()):
        return None
    return _plan_for(war.get_absolute_url(), war.army, player)


def enter_the_tournament(player: Player) -> Form | None:
    tournament = tournament_of(today())
    if not tournament or player.commander.entries.filter(tournament_id=today()).exists():
        return None
    return _plan_for(tournament.get_absolute_url(), tournament.army, player)


def collect_prizes(player: Player) -> Form:
    """No client can wait for midnight, so a day that is over is entered from here."""
    with transaction.atomic():
        army = store_army(WarArmy.numbered(0, UnitType.objects.by_key()))
        day = _LONG_AGO + timedelta(days=next(_days_used))
        tournament = Tournament.objects.create(day=day, army=army)
        Entry.objects.bulk_create(
            Entry(
                tournament=tournament,
                commander=commander,
                plan=random_plan(army.warriors, player.rng).record,
            )
            for commander in player.world.entrants
        )
    return Form("/battles/wars/", method="GET")


def _plan_for(address: str, army: WarArmy, player: Player) -> Form:
    fields = as_fields(random_plan(army.warriors, player.rng).record)
    return Form(f"{address}seal/", fields, is_refused_by_message=True)
