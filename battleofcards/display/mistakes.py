"""Why a better move was better, in cards and numbers. The rules find the difference."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from battleofcards.display.cards import short_name
from heroes_lib.numbers import format_number
from rules.cards import Event, Move
from rules.cards.history import Step
from rules.cards.review.contrast import Contrast, Lesson, Turn


def explain_mistake(contrast: Contrast, *, is_own: bool) -> str:
    played, better = contrast.played, contrast.better
    words = {
        "who": pgettext("who played", "You") if is_own else pgettext("who played", "The player"),
        "first": _short_move(better.steps[0].move),
        "order": _moves_of(better),
    }
    match contrast.lesson:
        case Lesson.CHEAPER_FIGHT | Lesson.FULLER_HEALING if contrast.same_card:
            ours, theirs = contrast.same_card
            sentence = f"{_as_taken(ours)}; {_as_advised(ours, theirs, better)}."
            words["card"] = _short_move(Move(ours.move.card))
            words["amount"] = str(abs(ours.effect.health_change))
            words["better"] = str(abs(theirs.effect.health_change))
        case Lesson.SKIP if played.is_fatal:
            sentence = _("This table was fatal as played; a skip would have put it off.")
        case Lesson.SKIP if played.health_change < 0:
            sentence = _("This table cost %(amount)s health; a skip would have put it off.")
            words["amount"] = str(-played.health_change)
        case Lesson.SKIP:
            sentence = _("These cards were worth more later; a skip would have saved them.")
        case Lesson.PLAY:
            sentence = _("This table was worth playing, %(first)s first; the skip only put it off.")
        case _ if played.is_fatal and not better.is_fatal:
            sentence = _(
                "%(card)s hit for %(amount)s with %(health)s health left; "
                "%(first)s first would have ended the turn alive, on %(better)s."
            )
            blow = played.steps[-1]
            words["card"] = _short_move(blow.move)
            words["amount"] = str(-blow.effect.health_change)
            words["health"] = str(blow.before.health)
            words["better"] = str(better.steps[-1].after.health)
        case Lesson.OTHER_CARD_LEFT if played.left and better.left:
            sentence = _("%(card)s was left for the next turn; it was better to leave %(better)s.")
            words |= {"card": short_name(played.left), "better": short_name(better.left)}
        case Lesson.BETTER_WEAPON:
            sentence = _("%(first)s first would have ended the turn with a better weapon.")
        case _:
            sentence = _("%(first)s first would have left a better chance.")
    return sentence % words


def describe_turn(turn: Turn) -> str:
    """Its moves and its outcome."""
    moves = _moves_of(turn)
    change = format_number(turn.health_change, signed=True)
    if turn.is_fatal:
        return f"{moves} · {_('lethal, %(change)s') % {'change': change}}"
    parts = [moves, _("health %(change)s") % {"change": change} if turn.health_change else ""]
    if (weapon := turn.weapon) is None:
        parts.append(_("no weapon"))
    elif weapon.limit is None:
        parts.append(_("weapon %(value)s") % {"value": weapon.value})
    else:
        figures = {"value": weapon.value, "limit": weapon.limit}
        parts.append(_("weapon %(value)s, limit %(limit)s") % figures)
    return " · ".join(filter(None, parts))


def _as_taken(step: Step) -> str:
    match step.effect.event:
        case Event.BARE_HANDED:
            return _("%(who)s took %(card)s bare-handed for %(amount)s")
        case Event.WEAPON_BROKE:
            return _("%(who)s broke the weapon on %(card)s for %(amount)s")
        case Event.STRUCK:
            return _("%(who)s struck %(card)s for %(amount)s")
    return _("%(who)s gained %(amount)s from %(card)s")


def _as_advised(played: Step, advised: Step, turn: Turn) -> str:
    if advised.effect.event is Event.HEALED:
        if turn.first_move_explains(advised):
            return _("%(first)s first would have made that %(better)s")
        return _("the order %(order)s would have made that %(better)s")
    if played.move.bare and advised is turn.steps[0]:
        return _("with the weapon it would have cost %(better)s")
    if turn.first_move_explains(advised):
        return _("%(first)s first would have cost %(better)s")
    return _("in the order %(order)s it would have cost %(better)s")


def _moves_of(turn: Turn) -> str:
    return ", ".join(_short_move(step.move) for step in turn.steps)


def _short_move(move: Move) -> str:
    if move.card is None:
        return pgettext("move", "skip")
    name = short_name(move.card)
    return _("%(card)s bare-handed") % {"card": name} if move.bare else name
