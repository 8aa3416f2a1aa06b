"""A member's one attempt at a round."""

from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from battleofcards.models import CardGame
from battleofcards.services.rounds import continue_round, deal_round
from battleofcards.sessions import SessionStore
from circles.models import Circle, Member, Round
from circles.services.locks import lock_seat
from circles.services.organising import refuse_if_off
from circles.services.rounds import close_if_all_played
from heroes_lib.refusals import RefusedError
from march.models import Run
from march.services.starting import start_round
from rules.circles.programmes import MAX_MEMBERS
from rules.war.fronts import Plan

AnyGame = TypeVar("AnyGame", CardGame, Run)

#: Members may come and go while a round is open.
_MOST_ATTEMPTS = 2 * MAX_MEMBERS


def play_cards(session: SessionStore, player: Player, member: Member, round: Round) -> None:
    """Deals the round's deck to the session, or brings back the game that was begun."""
    with session.locked():
        player.lock()
        if not (attempt := round.attempts.filter(member=member).first()):
            deck, address = round.setup["deck"], round.get_absolute_url()
            game = deal_round(session, player, round.variant, deck, address)
            return _begin(member, round, card_game=game)
    begun = CardGame.objects.played_by(player).filter(pk=attempt.card_game_id or 0)
    return continue_round(session, player, _to_go_on_with(begun))


@transaction.atomic
def play_march(player: Player, member: Member, round: Round) -> Run:
    player.lock()
    if attempt := round.attempts.filter(member=member).first():
        return _to_go_on_with(Run.objects.of(player).filter(pk=attempt.run_id or 0))
    run = start_round(player, round.setup, round.get_absolute_url(), round.closes_at)
    _begin(member, round, run=run)
    return run


@transaction.atomic
def seal_plan(member: Member, round: Round, plan: Plan) -> None:
    refuse_if_off(round.pick)
    _begin(member, round, plan=plan.record)
    close_if_all_played(round.circle_id)


def mark_seen(member: Member, round: Round) -> None:
    member.attempts.filter(is_seen=False, round__number__lte=round.number).update(is_seen=True)


def _begin(member: Member, round: Round, **game: object) -> None:
    """A refusal also undoes the game that the caller's transaction has just begun."""
    member = lock_seat(member)
    if round.attempts.filter(member=member).exists():
        raise _played_already()
    fresh = Round.objects.filter(pk=round.pk).first()
    if not (fresh and fresh.is_open) or round.attempts.count() >= _MOST_ATTEMPTS:
        raise RefusedError(_("That round has closed."))
    Circle.objects.filter(pk=round.circle_id).update(active_at=timezone.now())
    round.attempts.create(member=member, **game)


def _played_already() -> RefusedError:
    return RefusedError(_("You have played this round, and there is one attempt each."))


def _to_go_on_with(begun: QuerySet[AnyGame]) -> AnyGame:
    """A seat that has moved to another player has left its game behind."""
    if not (game := begun.first()):
        raise RefusedError(_("Finish this game on the device where you began it."))
    if game.finished_at:
        raise _played_already()
    return game
