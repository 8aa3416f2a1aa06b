"""A game can answer many challenges, be a round with friends, and know where practice began."""

from itertools import takewhile
from typing import Any

from django.db import migrations, models

ORIGINS = [
    ("random", "Random deal"),
    ("winnable", "Winnable deal"),
    ("easy", "Easy deal"),
    ("normal", "Normal deal"),
    ("hard", "Hard deal"),
    ("daily", "Daily deal"),
    ("challenge", "Challenge"),
    ("round", "Round with friends"),
    ("shared", "Known deal"),
    ("practice", "Practice"),
]


def list_answers(apps: Any, schema_editor: Any) -> None:
    answer = apps.get_model("battleofcards", "Answer")
    games = apps.get_model("battleofcards", "CardGame").objects.exclude(challenger=None)
    answer.objects.bulk_create(
        answer(challenge_id=challenger, game_id=pk, is_seen=status != "playing")
        for pk, challenger, status in games.values_list("pk", "challenger", "status")
    )
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints(["battleofcards_answer"])


def moves_in_common(ours: list[str], theirs: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))))


def find_where_practice_began(apps: Any, schema_editor: Any) -> None:
    """It wasn't stored, so it is taken to be where the game left every earlier line."""
    games = apps.get_model("battleofcards", "CardGame").objects.order_by("pk")
    decks = games.filter(origin="practice").values("deck")
    rows = games.filter(deck__in=decks).values_list("pk", "origin", "deck", "moves", "review")
    lines: dict[str, list[list[str]]] = {}
    for pk, origin, deck, moves, review in list(rows):
        earlier = lines.setdefault(deck, [])
        if origin == "practice":
            given = max((moves_in_common(moves.split(), line) for line in earlier), default=0)
            games.filter(pk=pk).update(given_moves=given)
        earlier += [moves.split(), review["best"]["moves"].split() if review else []]


class Migration(migrations.Migration):
    dependencies = [("battleofcards", "0008_one_guest")]
    operations = [
        migrations.CreateModel(
            "Answer",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        "battleofcards.cardgame",
                        models.CASCADE,
                        related_name="answers",
                        db_index=False,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        "battleofcards.cardgame", models.CASCADE, related_name="answered"
                    ),
                ),
                ("is_seen", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        name="battleofcards_one_answer", fields=["challenge", "game"]
                    )
                ]
            },
        ),
        migrations.RunPython(list_answers),
        migrations.RemoveField("cardgame", "challenger"),
        migrations.AlterField(
            "cardgame", "origin", models.CharField(max_length=10, choices=ORIGINS)
        ),
        migrations.AddField("cardgame", "given_moves", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("cardgame", "is_sealed", models.BooleanField(default=False)),
        migrations.AddField(
            "cardgame", "round_url", models.CharField(max_length=200, blank=True, default="")
        ),
        migrations.RunPython(find_where_practice_began),
    ]
