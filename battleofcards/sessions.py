"""The site's session engine: a locking session that holds the live card game."""

from django.http import HttpRequest

from battleofcards.models import CardGame, LiveGame
from heroes_lib.sessions import LockingSessionStore

GAME_KEY = "cards.game"


# Django signs stored sessions with this class's name, so renaming it would end them all.
class SessionStore(LockingSessionStore):
    @property
    def game(self) -> LiveGame | None:
        return LiveGame.from_json(self.get(GAME_KEY))

    @game.setter
    def game(self, game: LiveGame) -> None:
        self[GAME_KEY] = game.to_json()

    def put_aside(self, token: str) -> None:
        """If this session holds that game in progress, moves it to its row."""
        with self.locked():
            if (game := self.game) and game.token == token and game.in_progress:
                CardGame.objects.park(game)
                del self[GAME_KEY]

    def cycle_key(self) -> None:
        with self.locked():
            super().cycle_key()
            if game := self.game:
                CardGame.objects.playing(game).update(session_key=self.session_key)

    def after_duplication(self) -> None:
        """A game in two sessions could be scouted in one, so both let go of it.

        Signing in then takes it up here, as far as it has been played.
        """
        if (game := self.game) and game.in_progress:
            del self[GAME_KEY]
            for key in CardGame.objects.playing(game).values_list("session_key", flat=True):
                SessionStore(key).put_aside(game.token)

    def flush(self) -> None:
        """Signing out puts a player's game aside until they sign in again."""
        with self.locked():
            if game := self.game:
                CardGame.objects.park(game)
            super().flush()


def session_of(request: HttpRequest) -> SessionStore:
    assert isinstance(request.session, SessionStore)
    return request.session
