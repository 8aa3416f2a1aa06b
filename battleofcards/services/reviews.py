"""A finished game's review: computed once, and stored.

Format 1 is a JSON object: `format`; `chances`, before each move and after the last; `mistakes`
(`index`, `better`, `cost`) and `bad_luck` (`index`, `cost`) among the first `judged_moves`;
`last_winnable` and `lost_for_certain`; and `best` (`moves`, `score`, `won`, `optimal`,
`unwinnable`).
"""

from dataclasses import asdict

from battleofcards.models import CardGame
from heroes_lib.workers import compute
from rules.cards import write
from rules.cards.review import review

FORMAT = 1
SECONDS = 1.8


def store_review(game: CardGame) -> None:
    result = compute(review, game.history, SECONDS, game.given_moves)
    data = {
        "format": FORMAT,
        "chances": [round(chance, 4) for chance in result.chances],
        "mistakes": [
            {"index": each.index, "better": str(each.better), "cost": round(each.cost, 4)}
            for each in result.mistakes
        ],
        "bad_luck": [
            {"index": each.index, "cost": round(each.cost, 4)} for each in result.bad_luck
        ],
        "judged_moves": result.judged_moves,
        "last_winnable": result.last_winnable,
        "lost_for_certain": result.lost_for_certain,
        "best": asdict(result.best) | {"moves": write(result.best.moves)},
    }
    CardGame.objects.filter(pk=game.pk, review__isnull=True).update(review=data)
