"""The site's session engine: a locking session that holds the live card game."""

from django.http import HttpRequest

from battleofcards.models import CardGame, LiveGame
from heroes_lib.sessions import LockingSessionStore

GAME_KEY = "cards.game"
#: Names a guest's stored games. Unlike the session's own key, it survives signing in.
GUEST_KEY = "cards.guest"


# Django signs stored sessions with this class's name, so renaming it would end them all.
class SessionStore(LockingSessionStore):
    @property
    def game(self) -> LiveGame | None:
        return LiveGame.from_json(self.get(GAME_KEY))

    @game.setter
    def game(self, game: LiveGame) -> None:
        self[GAME_KEY] = game.to_json()

    def after_duplication(self) -> None:
        if game := self.game:
            CardGame.objects.mark_seen(game)

    def flush(self) -> None:
        """Signing out puts a player's game aside until they sign in again."""
        with self.locked():
            if game := self.game:
                CardGame.objects.park(game)
            super().flush()


def session_of(request: HttpRequest) -> SessionStore:
    assert isinstance(request.session, SessionStore)
    return request.session
