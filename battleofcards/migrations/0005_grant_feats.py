"""Grants the feats of the card games already stored, each for the first game that earned it."""

from typing import Any

from django.db import migrations

from rules.cards import RULE_SETS, Game, parse_deck, parse_moves
from rules.cards.history import History
from rules.feats.cards import of_game


def grant_feats(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("armies", "EarnedFeat")
    wins = apps.get_model("battleofcards", "CardGame").objects.filter(status="won")
    wins = wins.exclude(player=None).defer("review").order_by("finished_at", "pk")
    first = {}
    for game in wins.iterator():
        start = Game.start(RULE_SETS[game.rules], parse_deck(game.deck))
        history = History(start).play_all(parse_moves(game.moves))
        blind = game.first_attempt or game.origin in {"random", "winnable"}
        for feat in of_game(history, blind=blind, hinted=game.hinted):
            if (game.player_id, feat) not in first:
                first[game.player_id, feat] = model(
                    commander_id=game.player_id,
                    feat=feat,
                    earned_at=game.finished_at,
                    source=game.token,
                )
    model.objects.bulk_create(first.values(), batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("armies", "0007_feats"), ("battleofcards", "0004_puzzles")]
    operations = [migrations.RunPython(grant_feats, migrations.RunPython.noop)]
