from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from armies.lookups import NoSuchArmy, SignedInRequest, own_armies, refuse_foreign_armies
from armies.melee_order import save_melee_order
from armies.models import Army, Commander, GameSettings
from battles import opponents, services
from battles.fair_play import Umpire
from battles.forms import AttackForm, Filters, chosen_army
from battles.views.briefing import briefing
from heroes_lib.paging import paginate
from heroes_lib.throttle import throttle
from rules.war import BattleRules, Side

OPPONENTS_A_PAGE = 10
#: Buttons of the attack form that only look, or only save an order.
_NOT_AN_ATTACK = frozenset({"preview", "suggest", "order"})


@login_required
def opponent_list(request: SignedInRequest) -> HttpResponse:
    umpire = Umpire(request.user, GameSettings.load(), timezone.now())
    own = own_armies(request.user)
    army = chosen_army(own, request.GET.get("army"))
    filters = Filters.of(own, army, request.GET)
    if not filters.typed:
        found = opponents.everyone(army, umpire)
    elif (form := filters.form()).is_valid():
        found = opponents.find(form.cleaned_data, army, umpire)
    else:
        found = []
    page = paginate(request, found, OPPONENTS_A_PAGE)
    rows = opponents.size_up(page.items, army, umpire)
    context = {"army": army, "filters": filters, "page": page, "opponents": rows}
    return render(request, "battles/opponents.html", context)


@login_required
def ladder(request: SignedInRequest) -> HttpResponse:
    umpire = Umpire(request.user, GameSettings.load(), timezone.now())
    own = chosen_army(own_armies(request.user), None)
    computers = Commander.objects.computers().in_bulk()
    armies = Army.objects.in_play().filter(commander__in=computers)
    listed = opponents.listings(armies.order_by("commander__ladder_rank"))
    rows = opponents.size_up(listed, own, umpire)
    wins = request.user.attacks.filter(against_computer=True, winner=Side.ATTACKER)
    context = {
        "army": own,
        "rungs": [(computers[row.commander_id], row) for row in rows],
        "beaten": set(wins.order_by().values_list("defender", flat=True).distinct()),
        "game_settings": umpire.game_settings,
    }
    return render(request, "battles/ladder.html", context)


@login_required
def attack(request: SignedInRequest, target_id: int) -> HttpResponse:
    try:
        target = _target(target_id)
    except NoSuchArmy:
        # A second click, or the back button, after an attack that left nobody alive.
        if fought := request.user.attacks.just_fought().filter(defending_army_id=target_id).first():
            return render(request, "battles/already_fought.html", {"battle": fought}, status=404)
        raise
    refuse_foreign_armies(request.user, request.POST.getlist("army"))
    own = own_armies(request.user)
    army = chosen_army(own, (request.POST or request.GET).get("army"))
    form = AttackForm(own, request.POST or None, initial={"army": army and army.pk})
    if form.is_valid() and _NOT_AN_ATTACK.isdisjoint(request.POST):
        throttle(request, "attack")
        with form.showing_refusals():
            return redirect(services.attack(request.user, form.orders(target)))
        target = _target(target_id)
    elif form.is_valid() and "order" in request.POST:
        if save_melee_order(request, form.cleaned_data["army"]):
            messages.success(request, _("The melee order is saved."))
        query = {"army": form.cleaned_data["army"], "rules": BattleRules.TACTICAL}
        return redirect(reverse("battles:attack", args=[target.pk], query=query))
    if army and "army" in form.errors:
        form.select(army)
    return render(request, "battles/attack.html", briefing(request, form, army, target))


def _target(target_id: int) -> Army:
    try:
        return Army.objects.in_play().get(pk=target_id)
    except Army.DoesNotExist:
        raise NoSuchArmy from None
