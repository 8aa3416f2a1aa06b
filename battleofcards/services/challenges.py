from battleofcards.models import Answer, CardGame
from heroes_lib.database import if_writable


def note_visit(challenge: CardGame, own: CardGame) -> None:
    """The author has now seen the answers. Anyone else who has played the deck has given one."""
    with if_writable():
        if own == challenge:
            if (news := own.answers.filter(is_seen=False).exclude(game__finished_at=None)).exists():
                news.update(is_seen=True)
        else:
            # A challenge that is sent back brings its author nothing new.
            is_known = own.answers.filter(game=challenge).exists()
            Answer.objects.get_or_create(
                challenge=challenge, game=own, defaults={"is_seen": is_known}
            )
