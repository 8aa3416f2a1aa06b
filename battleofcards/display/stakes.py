"""What a game can earn, what it has earned, and why not: gold, and a place on the leaderboard."""

from django.utils import timezone
from django.utils.translation import gettext as _

from armies.models import GameSettings
from armies.queries import paid_wins_today
from battleofcards.models import CardGame, LiveGame
from heroes_lib.moments import end_of
from rules.war.card_pay import Unpaid


def hint_costs(game: LiveGame, record: CardGame | None) -> str:
    """What the game could still earn, and a hint would give up: "place", "gold" or nothing."""
    if record is None or game.hinted:
        return ""
    if record.daily_id:
        return "" if why_unranked(record) else "place"
    return "gold" if _win_would_pay(record) else ""


def cost_of_giving_up(game: LiveGame, record: CardGame | None) -> str:
    if game.origin == CardGame.Origin.PRACTICE:
        return _("It is practice, so it doesn't count either way.")
    if game.origin == CardGame.Origin.ROUND:
        return _("It is your one attempt in a round with friends.")
    if hint_costs(game, record) == "place":
        return _("It is your ranked attempt: it will count as lost, and today brings no other.")
    return _("It will be stored as abandoned, and count as lost.")


def why_unranked(record: CardGame, *, hinted: bool = False) -> str:
    """For a daily deal; empty while it can take a place. A row learns of a hint only at the end."""
    if record.daily_id is None:
        return ""
    if record.struck_for:
        return _("A moderator struck this score: %(reason)s") % {"reason": record.struck_for}
    midnight = end_of(record.daily_id)
    if record.started_at >= midnight:
        return _("Unranked: this is a past day's deal.")
    if not record.first_attempt:
        return _(
            "Unranked: a place takes a first attempt, no other look at the deal, "
            "and signing in before the day ends."
        )
    if hinted or record.hinted:
        return _("Unranked: played with a hint.")
    if (record.finished_at or timezone.now()) >= midnight:
        return _("Unranked: the day ended, at midnight UTC, before this game did.")
    return ""


def why_unpaid(record: CardGame) -> str:
    """For a finished game. It promises nothing that a win, or an account, would not bring."""
    if record.origin == CardGame.Origin.ROUND:
        return ""
    if record.unpaid not in (Unpaid.NOT_WON, Unpaid.GUEST):
        return str(record.get_unpaid_display())
    if record.unpaid == Unpaid.NOT_WON:
        return str(record.get_unpaid_display()) if _win_would_pay(record) else ""
    if record.player_id:
        return _("No gold: this game ended before you signed in.")
    return str(CardGame.Unpaid(_why_no_gold(record) or Unpaid.GUEST).label)


def _win_would_pay(record: CardGame) -> bool:
    return record.player_id is not None and _why_no_gold(record) is None


def _why_no_gold(record: CardGame) -> Unpaid | None:
    """What would keep this game from paying if it were won now, signed in."""
    return GameSettings.load().card_pay.why_unpaid(
        won=True,
        fresh_deal=record.origin in CardGame.UNSEEN,
        hinted=record.hinted,
        guest=False,
        paid_today=paid_wins_today(record.player_id) if record.player_id else 0,
    )
