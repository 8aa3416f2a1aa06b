from battleofcards.models import CardGame


def strike_score(game: CardGame, reason: str) -> None:
    """Takes it off the daily leaderboard. The attempt stays used."""
    CardGame.objects.filter(pk=game.pk).update(struck_for=reason)


def restore_score(game: CardGame) -> None:
    CardGame.objects.filter(pk=game.pk).update(struck_for="")
