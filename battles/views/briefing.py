"""What the attack page shows: both armies, the odds, and what is at stake."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone

from armies.lookups import NoSuchArmy, SignedInRequest
from armies.models import Army, GameSettings, UnitType
from armies.muster import Muster, muster_all
from battles import odds, services, spoils
from battles.fair_play import Umpire, shield_ends
from battles.forms import AttackForm
from battles.prospects import Outlook
from battles.simulator import simulator_query
from battles.wording import RULES_NAMES, RULES_SUMMARIES
from heroes_lib.throttle import TooManyRequestsError, throttle
from heroes_lib.workers import WorkersBusyError
from rules.war import BattleRules


class RulesOption(NamedTuple):
    rules: BattleRules
    name: Any
    summary: Any
    outlook: Outlook | None
    most_loot: int


def briefing(
    request: SignedInRequest, form: AttackForm, army: Army | None, target: Army
) -> dict[str, Any]:
    commander, defender = request.user, target.commander
    umpire = Umpire(commander, GameSettings.load(), timezone.now())
    theirs, *own = muster_all([target, army] if army else [target], UnitType.objects.by_key())
    context: dict[str, Any] = {
        "form": form,
        "target": target,
        "theirs": theirs,
        "ours": own and own[0],
        "refusal": umpire.refusal(defender),
    }
    if not all(each.value.troops for each in (theirs, *own)):
        raise NoSuchArmy
    if not own or context["refusal"]:
        return context
    enabled = umpire.game_settings.enabled_rules
    asked = (request.POST or request.GET).get("rules", "")
    outlooks = weigh_rules(request, enabled, own[0], theirs)
    best = max(outlooks, key=lambda each: outlooks[each].promise, default=enabled[0])
    rules = BattleRules(asked) if asked in enabled else best
    terms = spoils.loot_terms(commander, defender, umpire.game_settings, umpire.now)
    context |= {
        "stamp": services.attack_stamp(commander, target),
        # The back button fetches this page anew, with a stamp that would work.
        "just_fought": commander.attacks.just_fought().filter(defender=defender).first(),
        "chosen_rules": rules,
        "loot_left": terms.cap,
        "options": [
            RulesOption(
                each,
                RULES_NAMES[each],
                RULES_SUMMARIES[each],
                outlooks.get(each),
                terms.most(each, theirs),
            )
            for each in enabled
        ],
        "can_suggest": BattleRules.TACTICAL in enabled and len(own[0].line) > 1,
        "simulator_url": reverse(
            "battles:simulator", query=simulator_query(rules, own[0].value, theirs.value)
        ),
    }
    if not defender.is_computer:
        context["attacks_left"] = umpire.attacks_left(defender)
        context["drops_shield"] = shield_ends(commander, umpire.game_settings, umpire.now)
    if "suggest" in request.POST and context["can_suggest"]:
        throttle(request, "search")
        suggestion = context["suggestion"] = odds.best_order(own[0].value, theirs.value)
        context["suggested_line"] = [theirs.unit_types[key] for key in suggestion.order]
    return context


def weigh_rules(
    request: SignedInRequest, enabled: list[BattleRules], ours: Muster, theirs: Muster
) -> dict[BattleRules, Outlook]:
    """Empty where the forecasts can't be had now; the attack is still open."""
    try:
        throttle(request, "forecast")
        return {
            rules: Outlook(odds.forecast(rules, ours.value, theirs.value), ours.unit_types)
            for rules in enabled
        }
    except (TooManyRequestsError, WorkersBusyError):
        return {}
