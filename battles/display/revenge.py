"""The offer of revenge or, with no real chance, what would give one."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.translation import gettext as _

from battles.display.attack import RulesOption, show_option
from battles.models import RULES_NAMES
from battles.queries.matchups import Matchup, attack_stamp
from battles.queries.revenge import Answer, answer
from heroes_lib.moments import moment
from heroes_lib.numbers import format_number


class Revenge(NamedTuple):
    matchup: Matchup
    option: RulesOption
    #: For orders that are ready to send. Empty with no real chance.
    stamp: str
    #: What would give one, step by step.
    steps: list[str]
    needs_merge: bool = False
    needs_recruits: bool = False


def offer_revenge(matchup: Matchup) -> Revenge | None:
    if not (found := answer(matchup)):
        return None
    option = show_option(matchup, found.plan)
    if found.is_real:
        return Revenge(matchup, option, attack_stamp(matchup.attacker, matchup.target, matchup), [])
    if not (remedy := found.remedy):
        return Revenge(matchup, option, "", [])
    return Revenge(matchup, option, "", _steps(found), remedy.merge, bool(remedy.recruits))


def _steps(found: Answer) -> list[str]:
    remedy, steps = found.remedy, []
    assert remedy
    if remedy.merge:
        steps.append(
            _("Merge all your armies into “%(army)s”. It costs nothing.")
            % {"army": found.matchup.army}
        )
    if remedy.wait_for_wounded and found.healed_at:
        sentence = _("Wait for your wounded, who will all be back by {time}. It costs nothing.")
        steps.append(format_html(sentence, time=moment(found.healed_at)))
    if remedy.recruit:
        steps.append(
            _("Recruit %(count)s × “%(unit)s” for %(gold)s gold.")
            % {
                "count": format_number(remedy.recruits),
                "unit": found.matchup.unit_types[remedy.recruit.key].name,
                "gold": format_number(remedy.price),
            }
        )
    return [
        *steps,
        _("Attack under the rule set “%(rules)s”.") % {"rules": RULES_NAMES[remedy.rules]},
    ]
