"""Who has answered a challenge."""

from django.db.models import F, Q

from battleofcards.models import CardGame, CardGameQuerySet

_UNBANNED = Q(player=None) | Q(player__is_active=True)


def challenges() -> CardGameQuerySet:
    games = CardGame.objects.scored().filter(_UNBANNED, is_sealed=False)
    return games.select_related("player").with_repeats()


def own_game_on(own_games: CardGameQuerySet, challenge: CardGame) -> CardGame | None:
    """The challenge, for its author. For others their first game on its deck, however dealt."""
    games = own_games.filter(rules=challenge.rules, deck=challenge.deck).with_repeats()
    return games.filter(pk=challenge.pk).first() or games.order_by("pk").first()


def standings(challenge: CardGame) -> CardGameQuerySet:
    """The challenge and every answer that is over, best first."""
    ids = [challenge.pk, *challenge.answers.values_list("game", flat=True)]
    games = CardGame.objects.over().filter(_UNBANNED, pk__in=ids).with_repeats()
    best_first = F("score").desc(nulls_last=True)
    return games.select_related("player").defer("review").order_by(best_first, "finished_at")


def challenge_answered_by(game: CardGame) -> CardGame | None:
    return challenges().filter(answers__game=game).first()
