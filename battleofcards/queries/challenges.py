"""Who has answered a challenge."""

from battleofcards.models import CardGame, CardGameQuerySet

MOST_LISTED = 50


def own_answer(own_games: CardGameQuerySet, challenger: CardGame) -> CardGame | None:
    """Only the first game on that deck was blind. For a daily deal it may predate the link."""
    if challenger.daily_id:
        answers = own_games.filter(daily=challenger.daily_id)
    else:
        answers = own_games.filter(challenger=challenger)
    return answers.order_by("pk").first()


def answers_to(challenger: CardGame) -> list[CardGame]:
    """The latest that are over."""
    answers = CardGame.objects.over().filter(challenger=challenger)
    return list(answers.select_related("player").defer("review")[:MOST_LISTED])
