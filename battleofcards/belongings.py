from typing import Any

from django.utils.translation import ngettext

from accounts.belongings import Belongings
from accounts.models import Guest
from armies.models import Commander
from battleofcards.models import CardGame, PuzzleProgress
from battleofcards.services.accounts import claim_games
from battleofcards.services.expiry import clear_games
from heroes_lib.streaming import in_batches


class CardGames(Belongings):
    def describe(self, guest: Guest) -> list[str]:
        count = CardGame.objects.filter(guest=guest).count()
        text = ngettext("%(count)s card game", "%(count)s card games", count)
        return [text % {"count": count}] if count else []

    def claim(self, guest: Guest, commander: Commander) -> None:
        claim_games(guest, commander)

    def export(self, commander: Commander) -> dict[str, Any]:
        puzzles = PuzzleProgress.objects.filter(player=commander)
        return {
            "puzzles": puzzles.values("step", "tried", "solved").first(),
            "card_games": (
                {
                    "finished_at": game.finished_at,
                    "rules": game.rules,
                    "status": game.status,
                    "score": game.score,
                    "deck": None if game.is_secret else game.deck,
                    "moves": None if game.is_secret else game.moves,
                }
                for game in in_batches(commander.card_games.over().defer("review"))
            ),
        }

    def clear(self) -> None:
        clear_games()
