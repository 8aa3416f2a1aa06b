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
from fronts.models.wars import War, WarArmy, in_seat
from fronts.queries.wars import is_newcomer, rematch_of
from fronts.services.lords import begin_study, lords_plan, queens_choice, store_army
from heroes_lib.database import if_writable
from heroes_lib.refusals import RefusedError
from heroes_lib.workers import compute
from rules.war import Side
from rules.war.fronts import Front, Plan, fight_war, war_winner
from rules.war.war_armies import FIRST_ARMY, next_army_number

#: How long a war is kept that was never fought, or in which no commander has a seat.
KEPT_FOR = timedelta(days=30)
MAX_GUEST_WARS = 100_000


def refuse_if_off() -> None:
    if not GameSettings.load().wars_enabled:
        raise RefusedError(_("Three fronts is switched off for now."))


@transaction.atomic
def open_war(player: Player, lord: Lord | None, previous: War | None = None) -> War:
    """A plan left unsealed is resumed."""
    refuse_if_off()
    player.lock()
    unsealed = War.objects.of(player).filter(sealed_at=None, invited=None)
    war = unsealed.filter(lord=lord or "", previous=previous).first()
    war = war or _new_war(player, lord, previous)
    if lord is Lord.QUEEN:
        begin_study(war.army)
    return war


@transaction.atomic
def open_rematch(player: Player, previous: War) -> War:
    """The same warriors, with today's stats. Two friends get one war, whoever asks and whenever."""
    if previous.lord:
        return open_war(player, Lord(previous.lord), previous)
    refuse_if_off()
    player.lock()
    list(War.objects.select_for_update(no_key=True).filter(pk=previous.pk).values("pk"))
    return rematch_of(previous, player) or _new_war(player, None, previous)


@transaction.atomic
def open_challenge(commander: Commander, invited: Commander) -> War:
    """If a challenge already waits between the two, either way round, it is that one."""
    refuse_if_off()
    Commander.objects.lock(commander.pk, invited.pk)
    ours, theirs = Q(first=commander, invited=invited), Q(first=invited, invited=commander)
    return (
        War.objects.filter(ours | theirs).awaiting_answer().first()
        or War.objects.filter(ours, sealed_at=None).first()
        or _new_war(Player(commander), None, None, invited)
    )


def seal_plan(war: War, player: Player, plan: Plan) -> None:
    """Fights the war if the plan is its last. The same plan sent again changes nothing."""
    refuse_if_off()
    # Two friends may seal a rematch at once. Then the later plan answers the earlier.
    while war.awaits_plan_of(player):
        wars = War.objects.filter(pk=war.pk, fought_at=None, sealed_at=war.sealed_at)
        changes = _answered(war, player, plan) if war.sealed_at else _sealed(war, player, plan)
        with transaction.atomic():
            player.lock()
            if wars.update(**changes):
                return
        if not (fresh := War.objects.filter(pk=war.pk).first()):
            raise RefusedError(_("This challenge has expired."))
        war = fresh
    side = war.side_of(player)
    if not side or war.plan(side).record != plan.record:
        raise _too_late(war, player)


def note_visit(war: War, player: Player) -> None:
    if war.is_news_for(player):
        with if_writable():
            news = War.objects.filter(pk=war.pk, **in_seat(player, "news_for"))
            news.update(news_for=None, news_for_guest=None)


def claim_wars(guest: Guest, commander: Commander) -> None:
    """Those in which the commander is the guest's opponent, or is awaited as that, stay behind."""
    theirs = War.objects.of(Player(commander)).values("pk")
    wars = War.objects.of(Player(guest_id=guest.pk)).exclude(pk__in=theirs)
    ids = wars.exclude(previous__in=theirs, fought_at=None).values_list("pk", flat=True)
    wars = War.objects.filter(pk__in=list(ids))
    news = War.objects.filter(news_for_guest=guest).exclude(pk__in=theirs)
    news.update(news_for=commander, news_for_guest=None)
    wars.filter(fought_at=None).exclude(sealed_at=None).update(hides_plan=True)
    wars.filter(first_guest=guest).update(first=commander, first_guest=None)
    wars.filter(second_guest=guest).update(second=commander, second_guest=None)


def forget_wars_of(commander: Commander) -> None:
    """Only a war fought with a friend outlives the account, and it keeps no name."""
    wars = War.objects.of(Player(commander)) | War.objects.filter(invited=commander)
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


def _new_war(
    player: Player, lord: Lord | None, previous: War | None, invited: Commander | None = None
) -> War:
    if not (unit_types := UnitType.objects.by_key()):
        raise RefusedError(_("There are no unit types to fight with."))
    army = store_army(WarArmy.numbered(_army_number(player, lord, previous), unit_types))
    return War.objects.create(
        army=army, lord=lord or "", previous=previous, invited=invited, **in_seat(player, "first")
    )


def _sealed(war: War, player: Player, plan: Plan) -> dict[str, Any]:
    changes = {"first": None, "first_guest_id": None, **in_seat(player, "first")}
    changes |= {"sealed_at": timezone.now(), "first_plan": plan.record}
    if war.lord:
        return changes | _fought(war.army, plan, lords_plan(Lord(war.lord), war.army))
    if war.previous:
        was_second = war.earlier_side_of(player) is Side.DEFENDER
        changes["is_swapped"] = was_second != war.previous.is_swapped
        return changes | _news_for(war.previous, Side.ATTACKER if was_second else Side.DEFENDER)
    return changes | {"news_for": war.invited_id}


def _answered(war: War, player: Player, plan: Plan) -> dict[str, Any]:
    fought = _fought(war.army, war.plan(Side.ATTACKER), plan)
    return in_seat(player, "second") | fought | _news_for(war, Side.ATTACKER)


def _news_for(war: War, side: Side) -> dict[str, Any]:
    if side is Side.ATTACKER:
        return {"news_for": war.first_id, "news_for_guest": war.first_guest_id}
    return {"news_for": war.second_id, "news_for_guest": war.second_guest_id}


def _army_number(player: Player, lord: Lord | None, previous: War | None) -> int:
    if previous:
        return previous.army.number
    if lord is Lord.EVEN and is_newcomer(player):
        return FIRST_ARMY
    last = War.objects.of(player).values_list("army__number", flat=True).first()
    if lord is Lord.QUEEN:
        return SystemRandom().choice(list(set(queens_choice(UnitType.objects.by_key())) - {last}))
    return next_army_number(last, SystemRandom())


def _fought(army: WarArmy, first: Plan, second: Plan) -> dict[str, Any]:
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
        "fronts": [{"winner": front.winner, "report": _report(army, front)} for front in fronts],
        "hindsight": looking_back,
    }


def _report(army: WarArmy, front: Front) -> dict[str, Any] | None:
    """Without names, which are looked up when it is read and so follow a rename or a deletion."""
    nameless = dict.fromkeys(Side, Party("", ""))
    if front.battle is None:
        return None
    return Report(front.rules, front.battle, nameless, army.unit_names).to_json()


def _too_late(war: War, player: Player) -> RefusedError:
    if war.side_of(player):
        return RefusedError(_("Your plan was sealed already, and a sealed plan can't be changed."))
    if war.fought_at:
        return RefusedError(_("Somebody else answered this challenge first."))
    if war.has_expired:
        return RefusedError(_("This challenge has expired."))
    return RefusedError(_("This challenge is for somebody else."))
