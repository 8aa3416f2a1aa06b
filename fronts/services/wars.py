"""Opening, sealing and fighting wars of three fronts."""

from dataclasses import asdict
from datetime import timedelta
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Guest, Player
from armies.models import Commander, GameSettings, UnitType
from battles.models import Party, Report
from fronts.forecast.hindsight import hindsight
from fronts.forecast.lords import Lord
from fronts.models.wars import War, WarHost, in_seat
from fronts.queries.wars import is_newcomer
from fronts.services.lords import begin_study, lords_plan, queens_choice, store_host
from heroes_lib.refusals import RefusedError
from heroes_lib.workers import compute
from rules.war import Side
from rules.war.fronts import Front, Plan, fight_war, war_winner
from rules.war.hosts import FIRST_HOST, next_host_number

#: How long a war is kept that was never fought, or in which no commander has a seat.
KEPT_FOR = timedelta(days=30)
MAX_GUEST_WARS = 100_000


def refuse_if_off() -> None:
    if not GameSettings.load().wars_enabled:
        raise RefusedError(_("Three fronts is switched off for now."))


@transaction.atomic
def open_war(player: Player, lord: Lord | None, previous: War | None = None) -> War:
    """A rematch has the same warriors, with today's stats. A plan left unsealed is resumed."""
    refuse_if_off()
    player.lock()
    wars = War.objects.of(player)
    war = wars.filter(sealed_at=None, lord=lord or "", previous=previous).first()
    if war is None:
        if not (unit_types := UnitType.objects.by_key()):
            raise RefusedError(_("There are no unit types to fight with."))
        host = store_host(WarHost.numbered(_host_number(player, lord, previous), unit_types))
        war = War.objects.create(
            host=host, lord=lord or "", previous=previous, **in_seat(player, "first")
        )
    if lord is Lord.QUEEN:
        begin_study(war.host)
    return war


def seal_plan(war: War, player: Player, plan: Plan) -> None:
    """Fights the war if the plan is its last. Of two that are sent at once, one is refused."""
    refuse_if_off()
    now, wars = timezone.now(), War.objects.filter(pk=war.pk)
    if not war.awaits_plan_of(player):
        raise _too_late(war, player)
    changes: dict[str, Any]
    if war.sealed_at:
        wars = wars.awaiting_answer()
        changes = in_seat(player, "second") | _fought(war.host, war.plan(Side.ATTACKER), plan)
    else:
        wars = wars.filter(sealed_at=None)
        changes = {"sealed_at": now, "first_plan": plan.record}
        if war.lord:
            changes |= _fought(war.host, plan, lords_plan(Lord(war.lord), war.host))
    with transaction.atomic():
        player.lock()
        if not wars.update(**changes):
            raise _too_late(War.objects.filter(pk=war.pk).first() or war, player)


def claim_wars(guest: Guest, commander: Commander) -> None:
    War.objects.filter(first_guest=guest).update(first=commander, first_guest=None)
    War.objects.filter(second_guest=guest).update(second=commander, second_guest=None)


def forget_wars_of(commander: Commander) -> None:
    """Only a war fought with a friend outlives the account, and it keeps no name."""
    wars = War.objects.of(Player(commander))
    # In id order, or two old friends who left at the same moment would deadlock.
    list(wars.select_for_update().order_by("pk").values_list("pk"))
    wars.filter(Q(fought_at=None) | ~Q(lord="")).only("pk").delete()


def clear_old_wars() -> None:
    cutoff = timezone.now() - KEPT_FOR
    old = War.objects.filter(opened_at__lt=cutoff).exclude(sealed_at__gte=cutoff)
    old.filter(Q(fought_at=None) | Q(first=None, second=None)).only("pk").delete()
    of_guests = War.objects.filter(first=None, second=None).order_by("-pk")
    for newest_in_excess in of_guests.values_list("pk", flat=True)[MAX_GUEST_WARS:][:1]:
        of_guests.filter(pk__lte=newest_in_excess).only("pk").delete()


def _host_number(player: Player, lord: Lord | None, previous: War | None) -> int:
    if previous:
        return previous.host.number
    if lord is Lord.EVEN and is_newcomer(player):
        return FIRST_HOST
    last = War.objects.of(player).values_list("host__number", flat=True).first()
    if lord is Lord.QUEEN:
        return SystemRandom().choice(list(set(queens_choice(UnitType.objects.by_key())) - {last}))
    return next_host_number(last, SystemRandom())


def _fought(host: WarHost, first: Plan, second: Plan) -> dict[str, Any]:
    fronts = fight_war(first, second, SystemRandom())
    winner = war_winner(front.winner for front in fronts)
    looking_back = {}
    for side, plans in zip(Side, ((first, second), (second, first)), strict=True):
        if side is not winner:
            not_won = [front.rules for front in fronts if front.winner is not side]
            looking_back[side] = asdict(compute(hindsight, *plans, not_won))
    return {
        "fought_at": timezone.now(),
        "second_plan": second.record,
        "winner": winner or "",
        "fronts": [{"winner": front.winner, "report": _report(host, front)} for front in fronts],
        "hindsight": looking_back,
    }


def _report(host: WarHost, front: Front) -> dict[str, Any] | None:
    """Without names, which are looked up when it is read and so follow a rename or a deletion."""
    nameless = dict.fromkeys(Side, Party("", ""))
    if front.battle is None:
        return None
    return Report(front.rules, front.battle, nameless, host.unit_names).to_json()


def _too_late(war: War, player: Player) -> RefusedError:
    if war.side_of(player):
        return RefusedError(_("Your plan was sealed already, and a sealed plan can't be changed."))
    if war.fought_at:
        return RefusedError(_("Somebody else answered this challenge first."))
    return RefusedError(_("This challenge has expired."))
